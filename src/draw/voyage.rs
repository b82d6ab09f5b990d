//! What a voyage adds to the field: the danger line, the bricks' statuses and the look of each kind of ball.

use std::f32::consts::TAU;

use macroquad::math::{Rect, Vec2, vec2};

use super::art::{Art, PictureMotion, UpgradeIcon};
use super::balls::{ball_rect, heading_vector};
use super::colours::{BAD, ENERGY, GOLD};
use super::{Canvas, FIELD_SIZE, Rgba, Vfx, centred, grown, in_pixels};
use crate::game::units::UNITS_PER_PIXEL;
use crate::game::voyage::{DANGER_LINE, Status};
use crate::game::{Ball, Game};

/// The danger line starts to brighten when the lowest brick is this many field pixels above it.
const WARNING_DISTANCE: f32 = 70.0;
const DASH_LENGTH: f32 = 14.0;
/// The size of the picture around the main ball, relative to the ball.
const PICTURE_SCALE: f32 = 2.4;
const TURNS_PER_SECOND: f32 = 1.1;

/// Returns the icon of the kind of ball that gives a status.
pub(super) fn status_icon(status: Status) -> UpgradeIcon {
    UpgradeIcon::of(match status {
        Status::Burning => "fire",
        Status::Frozen => "frost",
        Status::Corroded => "acid",
        Status::Linked => "silk",
        Status::Gilded => "gold",
    })
}

/// Returns the icon of each kind of ball that the player has.
pub(super) fn ball_icons(game: &Game) -> impl Iterator<Item = UpgradeIcon> {
    game.voyage()
        .into_iter()
        .flat_map(|voyage| voyage.balls())
        .map(|ball| UpgradeIcon::of(&ball.id))
}

pub(super) fn draw_danger_line(canvas: &mut Canvas, game: &Game) {
    if !game.has_descent() {
        return;
    }
    let y = (DANGER_LINE / UNITS_PER_PIXEL) as f32;
    let breakable = game.bricks().iter().filter(|(_, live_brick, _)| live_brick.brick.must_break());
    let lowest = breakable.map(|(rect, ..)| in_pixels(rect).bottom()).fold(0.0, f32::max);
    let danger = (1.0 - (y - lowest) / WARNING_DISTANCE).clamp(0.0, 1.0);
    let colour = if game.is_descent_halted() { ENERGY } else { BAD };
    canvas.gradient(
        Rect::new(0.0, y, FIELD_SIZE.x, 22.0),
        colour.faded(0.35 * danger),
        colour.faded(0.0),
    );
    for dash in 0..(FIELD_SIZE.x / DASH_LENGTH / 2.0) as usize {
        let x = (2.0 * dash as f32 + 0.5) * DASH_LENGTH;
        canvas.fill(Rect::new(x, y, DASH_LENGTH, 2.0 + danger), colour.faded(0.8 + 0.2 * danger));
    }
}

pub(super) fn draw_statuses(canvas: &mut Canvas, game: &Game) {
    let mut previous_link: Option<Vec2> = None;
    for (rect, status) in game.marked_bricks() {
        let rect = in_pixels(rect);
        let icon = status_icon(status);
        if status == Status::Linked {
            if let Some(previous) = previous_link.replace(rect.center()) {
                canvas.line(previous, rect.center(), 1.2, icon.colour().faded(0.7));
            }
        } else {
            canvas.rounded(grown(rect, -0.5), 3.0, icon.colour().with_brightness(0.55).faded(0.55));
            canvas.outline(grown(rect, -0.5), 3.0, 1.5, icon.colour());
        }
        let symbol = centred(rect.center(), Vec2::splat(rect.size().min_element() * 0.9));
        let sprite = canvas.sprite(Art::UpgradeSymbol(icon), symbol.size());
        canvas.stretch(sprite, symbol, Rgba::WHITE);
    }
}

/// Draws what surrounds a main ball: a dark disc and a ring that set it apart from everything else,
/// the picture of its first kind, and that of its second kind in orbit.
pub(super) fn draw_ball_pictures(
    canvas: &mut Canvas,
    game: &Game,
    ball: &Ball,
    vfx: &Vfx,
    step_lag: f32,
) {
    let mut icons = ball_icons(game);
    let Some(first) = icons.next() else { return };
    let rect = ball_rect(ball, step_lag);
    let size = rect.w * PICTURE_SCALE;
    let spin = Vec2::from_angle(vfx.time() * TURNS_PER_SECOND * TAU);
    let top = match first.motion() {
        PictureMotion::Spins => spin,
        PictureMotion::Leads => heading_vector(ball),
        PictureMotion::Trails => -heading_vector(ball),
    };
    let disc = centred(rect.center(), Vec2::splat(size * 0.92));
    canvas.dot(disc.center(), disc.w, Rgba::BLACK.faded(0.6));
    let (ring_width, ring_colour) =
        if ball.is_boosted() { (3.0, GOLD) } else { (1.5, Rgba::WHITE) };
    canvas.outline(disc, disc.w / 2.0, ring_width, ring_colour);
    let sprite = canvas.sprite(Art::UpgradeSymbol(first), Vec2::splat(size));
    canvas.draw_rotated(sprite, rect.center(), top.perp() * size / 2.0, size, Rgba::WHITE);
    for icon in icons {
        let orbiting =
            centred(rect.center() + spin * vec2(1.0, -1.0) * disc.w * 0.7, Vec2::splat(size * 0.6));
        let sprite = canvas.sprite(Art::UpgradeSymbol(icon), orbiting.size());
        canvas.stretch(sprite, orbiting, Rgba::WHITE);
    }
}

pub(super) fn draw_helpers(canvas: &mut Canvas, game: &Game, step_lag: f32) {
    let colour = ball_icons(game).next().map_or(canvas.style.accent(), UpgradeIcon::colour);
    for helper in game.balls().iter().filter(|ball| ball.is_helper()) {
        let rect = ball_rect(helper, step_lag);
        let centre = rect.center();
        let tail = centre - heading_vector(helper) * rect.w * 2.5;
        canvas.streak(centre, tail, rect.w * 1.8, colour.additive(0.8));
        canvas.dot(centre, rect.w + 1.5, Rgba::BLACK.faded(0.5));
        canvas.dot(centre, rect.w, colour);
        canvas.dot(centre - rect.w * 0.15, rect.w * 0.4, colour.paler(0.75));
    }
}
