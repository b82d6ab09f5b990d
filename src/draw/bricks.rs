//! Drawing bricks: in play, one at a time, and as thumbnails.

use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Sprite;
use super::colours::brick_colour;
use super::guardian::guardian;
use super::{Art, Canvas, Look, Rgba, Vfx, centred, grown, in_pixels, motion_in_pixels};
use crate::game::{Game, LiveBrick, Style};
use crate::level::{BRICK_DEPTH, Brick, Effect, FIELD_WIDTH, Level};
use crate::store::Quality;

/// In darkness, bricks show within this many field pixels of a ball.
const LAMP: f32 = 85.0;
/// With more bricks than this, none has a halo.
const HALOS_UP_TO: u32 = 1200;

pub fn brick(canvas: &mut Canvas, block: LiveBrick, rect: Rect, colour: Rgba) {
    canvas.art(art_of(block, canvas.look), rect, colour);
}

fn art_of(block: LiveBrick, look: Look) -> Art {
    Art::Brick(block, look.material, look.high_contrast)
}

/// A brick as it is to be drawn in this frame.
struct Shown {
    block: LiveBrick,
    rect: Rect,
    opacity: f32,
    /// Whether it stands on whole pixels, not moved by a patrol or an effect.
    still: bool,
}

/// `behind` is how much of the last step is still to be shown, from 1 to 0.
pub(super) fn bricks(canvas: &mut Canvas, game: &Game, vfx: &Vfx, behind: f32) {
    let only_plain = || game.level().bricks().all(|brick| matches!(brick, Brick::Plain(_)));
    if canvas.look.style == Style::Classic && only_plain() {
        let flat = game.bricks().iter().map(|(rect, block, _)| {
            (grown(in_pixels(rect), -1.5), brick_colour(block.brick).lit(0.85))
        });
        return canvas.blocks(flat);
    }
    let mut shown = seen(game, vfx, behind);
    if canvas.look.quality == Quality::High
        && !canvas.look.is_stark()
        && game.bricks().left() <= HALOS_UP_TO
    {
        halos(canvas, &shown);
    }
    let (cores, opacities): (Vec<Rect>, Vec<f32>) = shown
        .extract_if(.., |brick| brick.block.brick == Brick::Core)
        .map(|core| (core.rect, core.opacity))
        .unzip();
    // Under the bricks, which its limbs must not hide.
    guardian(canvas, game, &cores, opacities.into_iter().fold(0.0, f32::max), vfx);

    let cell = game.level().scale;
    if canvas.is_speck(cell.cell_width.max(cell.cell_height) as f32) {
        let gap = canvas.view.scale.recip() / 2.0;
        let unmarked = shown.extract_if(.., |brick| {
            brick.opacity == 1.0
                && brick.block.hits == 1
                && matches!(brick.block.brick, Brick::Plain(_) | Brick::Steel)
        });
        canvas.blocks(
            unmarked
                .map(|brick| (grown(brick.rect, -gap), brick_colour(brick.block.brick).lit(0.9))),
        );
    }
    canvas.unfiltered(|canvas| sprites(canvas, shown.iter().filter(|brick| brick.still)));
    sprites(canvas, shown.iter().filter(|brick| !brick.still));
}

fn seen(game: &Game, vfx: &Vfx, behind: f32) -> Vec<Shown> {
    let dark = game.is_on(Effect::Darkness);
    let light_at = |at: Vec2| {
        let lamps =
            game.all_balls().take(16).map(|ball| in_pixels(ball.rect).center().distance(at));
        if dark { (1.3 - lamps.fold(f32::MAX, f32::min) / LAMP).clamp(0.04, 1.0) } else { 1.0 }
    };
    let unhidden =
        game.bricks().iter().filter(|(_, block, _)| *block != LiveBrick::from(Brick::Hidden));
    let shown = unhidden.map(|(rect, block, moved)| {
        let rect = in_pixels(rect);
        let (push, opacity) = vfx.displacement(rect.center());
        let rect = rect.offset(push - motion_in_pixels(moved) * behind);
        Shown {
            block,
            rect,
            opacity: opacity * light_at(rect.center()),
            still: push == Vec2::ZERO && moved == Default::default(),
        }
    });
    shown.collect()
}

fn halos(canvas: &mut Canvas, shown: &[Shown]) {
    let halo = canvas.sprite_in_pixels(Art::Halo, Vec2::splat(48.0));
    for &Shown { block, rect, opacity, .. } in
        shown.iter().filter(|brick| brick.block.brick.must_break())
    {
        canvas.stretch(
            halo,
            grown(rect, rect.h.min(rect.w) * 0.9),
            brick_colour(block.brick).light(0.26 * opacity),
        );
    }
}

fn sprites<'a>(canvas: &mut Canvas, shown: impl Iterator<Item = &'a Shown>) {
    // Neighbours are mostly alike, so remembering the last sprite saves most look-ups.
    let mut last: Option<(LiveBrick, Sprite)> = None;
    for &Shown { block, rect, opacity, still } in shown {
        let sprite = match last {
            Some((known, sprite)) if known == block => sprite,
            _ => canvas.sprite(art_of(block, canvas.look), rect.size()),
        };
        last = Some((block, sprite));
        let colour = Rgba::WHITE.faded(opacity);
        if still {
            canvas.place(sprite, rect.point(), colour)
        } else {
            canvas.stretch(sprite, rect, colour)
        }
    }
}

/// A level's bricks as flat colour, as large as fits in `room`.
pub fn thumbnail(canvas: &mut Canvas, level: &Level, room: Rect) {
    let shape = vec2(FIELD_WIDTH as f32, BRICK_DEPTH as f32);
    let area = centred(room.center(), shape * ((room.size() - 4.0) / shape).min_element());
    let cell = area.size()
        * vec2(
            level.scale.cell_width as f32 / FIELD_WIDTH as f32,
            level.scale.cell_height as f32 / BRICK_DEPTH as f32,
        );
    let gap =
        if cell.min_element() * canvas.view.scale >= 4.0 { canvas.view.scale.recip() } else { 0.0 };
    let first_figure =
        level.patrols.iter().filter(|patrol| patrol.phase.is_none_or(|phase| phase == 1));
    for (place, tile) in level.tiles.iter().chain(first_figure.flat_map(|patrol| &patrol.tiles)) {
        if let Some(brick) = tile.brick.filter(|&brick| brick != Brick::Hidden) {
            let corner = area.point() + cell * vec2(place.column.into(), place.row.into());
            canvas.fill(
                Rect::new(corner.x, corner.y, cell.x - gap, cell.y - gap),
                brick_colour(brick),
            );
        }
    }
}
