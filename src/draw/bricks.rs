//! Drawing bricks: in play, one at a time, and as thumbnails.

use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Sprite;
use super::eyes::eyes;
use super::theme::brick_ink;
use super::{Art, Canvas, Effects, Ink, grown, in_pixels, motion_in_pixels};
use crate::game::{Block, Game, Style};
use crate::level::{BRICK_DEPTH, Brick, Effect, FIELD_WIDTH, Level};
use crate::store::Quality;

/// In darkness, bricks show within this many field pixels of a ball.
const LAMP: f32 = 85.0;
/// With more bricks than this, none has a halo.
const HALOS_UP_TO: u32 = 1200;

pub fn brick(canvas: &mut Canvas, block: Block, rect: Rect, ink: Ink) {
    canvas.art(Art::Brick(block, canvas.look.high_contrast), rect, ink);
}

/// `behind` is how much of the last step is still to be shown, from 1 to 0.
pub(super) fn bricks(canvas: &mut Canvas, game: &Game, effects: &Effects, behind: f32) {
    let shown = || {
        let seen = game.bricks.iter().filter(|(_, block, _)| *block != Block::from(Brick::Hidden));
        seen.map(|(rect, block, moved)| {
            (
                in_pixels(rect).offset(-motion_in_pixels(moved) * behind),
                block,
                moved != Default::default(),
            )
        })
    };
    if canvas.look.style == Style::Classic {
        return shown().for_each(|(rect, block, _)| {
            canvas.fill(grown(rect, -1.5), brick_ink(block.brick).lit(0.85))
        });
    }
    let dark = game.effects.is_on(Effect::Darkness);
    let light_at = |rect: Rect| {
        let lamps = game
            .balls
            .iter()
            .chain(&game.held)
            .take(16)
            .map(|ball| in_pixels(ball.rect).center().distance(rect.center()));
        if dark { (1.3 - lamps.fold(f32::MAX, f32::min) / LAMP).clamp(0.04, 1.0) } else { 1.0 }
    };
    if canvas.look.quality == Quality::High
        && !canvas.look.is_stark()
        && game.bricks.left() <= HALOS_UP_TO
    {
        let halo = canvas.sprite_in_pixels(Art::Halo, Vec2::splat(48.0));
        for (rect, block, _) in shown().filter(|(_, block, _)| block.brick.must_break()) {
            let (offset, opacity) = effects.displacement(rect.center());
            canvas.stretch(
                halo,
                grown(rect.offset(offset), rect.h.min(rect.w) * 0.9),
                brick_ink(block.brick).light(0.26 * opacity * light_at(rect)),
            );
        }
    }

    let cell = game.level().scale;
    let specks = canvas.is_speck(cell.cell_width.max(cell.cell_height) as f32) && !dark;
    let is_block = |block: Block| specks && matches!(block.brick, Brick::Plain(_) | Brick::Steel);
    if specks {
        let gap = canvas.view.scale.recip() / 2.0;
        canvas.blocks(shown().filter(|&(_, block, _)| is_block(block)).filter_map(
            |(rect, block, _)| {
                let (offset, opacity) = effects.displacement(rect.center());
                (opacity > 0.3).then(|| {
                    (grown(rect.offset(offset), -gap), brick_ink(block.brick).lit(0.9 * opacity))
                })
            },
        ));
    }

    // Neighbours are mostly alike, so remembering the last sprite saves most look-ups.
    let mut last: Option<(Block, Sprite)> = None;
    let mut cores = Vec::new();
    for (rect, block, moving) in shown().filter(|&(_, block, _)| !is_block(block)) {
        let (offset, opacity) = effects.displacement(rect.center());
        if block.brick == Brick::Core {
            cores.push(rect.offset(offset));
            continue;
        }
        let sprite = match last {
            Some((known, sprite)) if known == block => sprite,
            _ => {
                last.insert((
                    block,
                    canvas.sprite(Art::Brick(block, canvas.look.high_contrast), rect.size()),
                ))
                .1
            }
        };
        let ink = Ink::WHITE.faded(opacity * light_at(rect));
        if moving || offset != Vec2::ZERO {
            canvas.stretch(sprite, rect.offset(offset), ink)
        } else {
            canvas.place(sprite, rect.point(), ink)
        }
    }
    let watched =
        game.balls.first().or(game.held.first()).map_or(game.paddle.rect, |ball| ball.rect);
    eyes(canvas, &cores, in_pixels(watched).center(), effects);
}

/// A level's bricks as flat colour, stretched over `area`.
pub fn thumbnail(canvas: &mut Canvas, level: &Level, area: Rect) {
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
            canvas
                .fill(Rect::new(corner.x, corner.y, cell.x - gap, cell.y - gap), brick_ink(brick));
        }
    }
}
