//! The collision lens and the aim line, which both show the future by playing it.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::{way_ahead, way_back};
use super::colours::{GOLD, GOOD};
use super::{Canvas, FIELD_SIZE, Rgba, TextStyle, centred, grown, in_pixels, normals};
use crate::collision::{self, Sides};
use crate::game::units::{PADDLE_TOP, millis};
use crate::game::{Event, Game, Phase};
use crate::language::tr;

const FOLLOWED: usize = 3;
const POINTED_OUT: usize = 8;
const LOOK_AHEAD: u32 = millis(1600);
const HIT: Rgba = Rgba::hex(0xff5fd2);

/// Plays on with the paddle still, showing `watch` each step until it has seen enough.
pub(super) fn foresee(game: &Game, steps: u32, mut watch: impl FnMut(&Game) -> bool) {
    let mut future = game.lookahead(FOLLOWED);
    for _ in 0..steps {
        if !matches!(future.phase(), Phase::Serve | Phase::Play) {
            break;
        }
        future.step_serving();
        if !watch(&future) {
            break;
        }
    }
}

/// Dots along the ball's true path.
pub fn aim_line(canvas: &mut Canvas, game: &Game) {
    let colour = canvas.look.accent().paler(0.5);
    foresee(game, LOOK_AHEAD, |future| {
        let ahead = future.steps() - game.steps();
        // Counted from the game's start while it flies, so that the dots stand still.
        let count = if game.player().held.is_empty() { future.steps() } else { ahead };
        if count.is_multiple_of(5) {
            let colour = colour.faded(1.1 - ahead as f32 / LOOK_AHEAD as f32);
            for ball in future.balls() {
                let dot = centred(in_pixels(ball.rect).center(), Vec2::splat(3.0));
                canvas.rounded(dot, 1.5, colour);
            }
        }
        future.balls().iter().any(|ball| ball.rect.y < PADDLE_TOP)
    });
}

/// A ring round each ball, `closing` from 1 to 0, and the way that it is going.
pub fn point_out_balls(canvas: &mut Canvas, game: &Game, closing: f32) {
    for ball in game.balls().iter().take(POINTED_OUT) {
        let (rect, way) = (in_pixels(ball.rect), way_ahead(ball));
        // Whole sizes, since each is a picture of its own.
        let ring = grown(rect, (7.0 + 9.0 * closing).round());
        canvas.outline(ring, ring.w / 2.0, 1.8, GOLD.faded(1.0 - 0.6 * closing));
        for dot in 1..=4 {
            let at = rect.center() + way * (rect.w / 2.0 + 8.0 + 8.0 * dot as f32);
            canvas.rounded(centred(at, Vec2::splat(3.5)), 1.75, GOLD.faded(1.1 - 0.2 * dot as f32));
        }
    }
}

/// Each rectangle as collision has it, the ball's coming path, and the side and axis of each hit.
pub fn lens(canvas: &mut Canvas, game: &Game) {
    show_boxes(canvas, game);
    let mut labels = Vec::new();
    show_hits(canvas, game, &mut labels);
    foresee(game, LOOK_AHEAD, |future| {
        for ball in future.balls() {
            let centre = in_pixels(ball.rect).center();
            canvas.line(centre + way_back(ball), centre, 1.0, GOLD);
        }
        show_hits(canvas, future, &mut labels);
        labels.len() < 6
    });
    show_labels(canvas, labels);
}

fn show_boxes(canvas: &mut Canvas, game: &Game) {
    let mut frame = |rect: collision::Rect, colour: Rgba| frame(canvas, in_pixels(rect), colour);
    game.bricks().iter().for_each(|(rect, ..)| frame(rect, GOOD.faded(0.75)));
    game.enemies().iter().for_each(|enemy| frame(enemy.rect, GOOD.faded(0.75)));
    game.falling()
        .iter()
        .map(|falling| falling.rect)
        .chain(game.bullets().iter().map(|bullet| bullet.rect))
        .chain(game.hazards().iter().map(|hazard| hazard.rect))
        .for_each(|rect| frame(rect, Rgba::WHITE.faded(0.6)));
    game.all_balls()
        .take(500)
        .map(|ball| ball.rect)
        .chain(game.players().iter().map(|player| player.paddle.rect))
        .for_each(|rect| frame(rect, GOLD));
}

/// Each near its place, but clear of those before it.
fn show_labels(canvas: &mut Canvas, labels: Vec<(Vec2, String)>) {
    let mut taken: Vec<Rect> = Vec::new();
    for (at, text) in labels {
        let style = TextStyle::bold(10.5).centred();
        let size = vec2(canvas.measure(&text, style) + 12.0, 17.0);
        let mut tag = centred(
            (at + vec2(0.0, 22.0)).clamp(size / 2.0, (FIELD_SIZE - size / 2.0).max(size / 2.0)),
            size,
        );
        while taken.iter().any(|other| other.overlaps(&tag)) {
            tag.y += if at.y > FIELD_SIZE.y * 0.7 { -19.0 } else { 19.0 };
        }
        taken.push(tag);
        canvas.rounded(tag, 4.0, Rgba::hex(0x2b0a24).faded(0.92));
        canvas.text(&text, tag.center(), style);
    }
}

fn show_hits(canvas: &mut Canvas, game: &Game, labels: &mut Vec<(Vec2, String)>) {
    for &event in game.events().iter().take(12) {
        if let Event::Hit { mover, sides, .. } = event {
            let rect = in_pixels(mover);
            frame(canvas, rect, Rgba::WHITE);
            for normal in normals(sides) {
                let (middle, reach) = (
                    rect.center() + normal * rect.size() / 2.0,
                    normal.perp() * (rect.size() / 2.0 + 3.0),
                );
                canvas.line(middle - reach, middle + reach, 2.5, HIT);
            }
            if labels.last().is_none_or(|(at, _)| *at != rect.center()) {
                labels.push((rect.center(), format!("{}  {}", labels.len() + 1, describe(sides))));
            }
        }
    }
}

fn describe(sides: Sides) -> String {
    let names = [
        (sides.top, tr("top")),
        (sides.bottom, tr("bottom")),
        (sides.left, tr("left")),
        (sides.right, tr("right")),
    ];
    let names: Vec<&str> =
        names.into_iter().filter_map(|(hit, name)| hit.then_some(name)).collect();
    let axis = if sides.is_corner() {
        tr("x and y")
    } else if sides.stop_x() {
        "x"
    } else {
        "y"
    };
    tr!("{0} · axis {1}", names.join(" + "), axis)
}

/// A sharp outline, one screen pixel wide.
fn frame(canvas: &mut Canvas, rect: Rect, colour: Rgba) {
    let hair = canvas.view.scale.recip();
    for edge in [
        Rect { h: hair, ..rect },
        Rect { w: hair, ..rect },
        Rect { y: rect.bottom() - hair, h: hair, ..rect },
        Rect { x: rect.right() - hair, w: hair, ..rect },
    ] {
        canvas.fill(edge, colour);
    }
}
