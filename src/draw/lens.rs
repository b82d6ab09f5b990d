//! The collision lens and the aim line. Both predict the ball's path by simulating a copy of the
//! game.

use macroquad::math::{Rect, Vec2, vec2};

use super::balls::{heading_vector, offset_to_previous};
use super::colours::{GOLD, GOOD};
use super::{Canvas, FIELD_SIZE, Rgba, TextStyle, centred, grown, in_pixels, normals};
use crate::collision::{self, Sides};
use crate::game::units::{PADDLE_TOP, millis};
use crate::game::{Event, Game, Phase};
use crate::language::tr;

const MAX_PREDICTED_BALLS: usize = 3;
const MAX_HIGHLIGHTED_BALLS: usize = 8;
const LOOK_AHEAD_STEPS: u32 = millis(1600);
const HIT_COLOUR: Rgba = Rgba::hex(0xff5fd2);

/// Simulates up to `steps` steps with the paddle still, and calls `watch` after each one.
/// Stops early if `watch` returns false or play ends.
pub(super) fn simulate_ahead(game: &Game, steps: u32, mut watch: impl FnMut(&Game) -> bool) {
    let mut future = game.lookahead(MAX_PREDICTED_BALLS);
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

/// Draws dots along the path that the ball will take.
pub fn aim_line(canvas: &mut Canvas, game: &Game) {
    let colour = canvas.style.accent().paler(0.5);
    simulate_ahead(game, LOOK_AHEAD_STEPS, |future| {
        let ahead = future.steps() - game.steps();
        // While the ball is in flight, count from the start of the game so that the dots do not
        // move.
        let count = if game.player().held.is_empty() { future.steps() } else { ahead };
        if count.is_multiple_of(5) {
            let colour = colour.faded(1.1 - ahead as f32 / LOOK_AHEAD_STEPS as f32);
            for ball in future.main_balls() {
                let dot = centred(in_pixels(ball.rect).center(), Vec2::splat(3.0));
                canvas.rounded(dot, 1.5, colour);
            }
        }
        future.main_balls().any(|ball| ball.rect.y < PADDLE_TOP)
    });
}

/// Draws a ring around each ball, and dots in its direction. The ring shrinks as `closing` goes
/// from 1 to 0.
pub fn highlight_balls(canvas: &mut Canvas, game: &Game, closing: f32) {
    for ball in game.main_balls().take(MAX_HIGHLIGHTED_BALLS) {
        let rect = in_pixels(ball.rect);
        let direction = heading_vector(ball);
        // Round the size, because each different size is a separate picture in the atlas.
        let ring = grown(rect, (7.0 + 9.0 * closing).round());
        canvas.outline(ring, ring.w / 2.0, 1.8, GOLD.faded(1.0 - 0.6 * closing));
        for dot in 1..=4 {
            let at = rect.center() + direction * (rect.w / 2.0 + 8.0 + 8.0 * dot as f32);
            canvas.rounded(centred(at, Vec2::splat(3.5)), 1.75, GOLD.faded(1.1 - 0.2 * dot as f32));
        }
    }
}

/// Draws every collision box, the ball's predicted path, and the side and axis of each hit.
pub fn lens(canvas: &mut Canvas, game: &Game) {
    show_boxes(canvas, game);
    let mut labels = Vec::new();
    show_hits(canvas, game, &mut labels);
    simulate_ahead(game, LOOK_AHEAD_STEPS, |future| {
        for ball in future.main_balls() {
            let centre = in_pixels(ball.rect).center();
            canvas.line(centre + offset_to_previous(ball), centre, 1.0, GOLD);
        }
        show_hits(canvas, future, &mut labels);
        labels.len() < 6
    });
    show_labels(canvas, labels);
}

fn show_boxes(canvas: &mut Canvas, game: &Game) {
    let mut thin_outline =
        |rect: collision::Rect, colour: Rgba| thin_outline(canvas, in_pixels(rect), colour);
    for (rect, ..) in game.bricks().iter() {
        thin_outline(rect, GOOD.faded(0.75));
    }
    for enemy in game.enemies() {
        thin_outline(enemy.rect, GOOD.faded(0.75));
    }
    let bonuses = game.pickups().iter().map(|falling| falling.rect);
    let bullets = game.bullets().iter().map(|bullet| bullet.rect);
    let hazards = game.hazards().iter().map(|hazard| hazard.rect);
    for rect in bonuses.chain(bullets).chain(hazards) {
        thin_outline(rect, Rgba::WHITE.faded(0.6));
    }
    let balls = game.all_balls().take(500).map(|ball| ball.rect);
    let paddles = game.players().iter().map(|player| player.paddle.rect);
    for rect in balls.chain(paddles) {
        thin_outline(rect, GOLD);
    }
}

/// Draws each label near its position, moved so that it does not overlap earlier labels.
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
            thin_outline(canvas, rect, Rgba::WHITE);
            for normal in normals(sides) {
                let middle = rect.center() + normal * rect.size() / 2.0;
                let reach = normal.perp() * (rect.size() / 2.0 + 3.0);
                canvas.line(middle - reach, middle + reach, 2.5, HIT_COLOUR);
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

/// Draws a sharp outline, one screen pixel wide.
fn thin_outline(canvas: &mut Canvas, rect: Rect, colour: Rgba) {
    let one_pixel = canvas.view.scale.recip();
    for edge in [
        Rect { h: one_pixel, ..rect },
        Rect { w: one_pixel, ..rect },
        Rect { y: rect.bottom() - one_pixel, h: one_pixel, ..rect },
        Rect { x: rect.right() - one_pixel, w: one_pixel, ..rect },
    ] {
        canvas.fill(edge, colour);
    }
}
