//! Drawing bricks: in play, one at a time, and as thumbnails.

use macroquad::math::{Rect, Vec2, vec2};

use super::atlas::Sprite;
use super::colours::brick_colour;
use super::{
    Art, Canvas, Mood, Quality, RenderStyle, Rgba, Vfx, centred, grown, guardian, in_pixels,
    motion_in_pixels,
};
use crate::game::{Game, LiveBrick, Style};
use crate::level::{BRICK_DEPTH, Brick, Effect, FIELD_WIDTH, Level};

/// During the Darkness effect, bricks are visible within about this many field pixels of a ball.
const LIGHT_RADIUS: f32 = 85.0;
/// If there are more bricks than this, no halos are drawn.
const MAX_BRICKS_WITH_HALOS: u32 = 1200;
/// In a thumbnail, bricks with fewer screen pixels than this are drawn in flat colours.
const MIN_DETAILED_THUMBNAIL_PIXELS: f32 = 6.0;

pub fn brick(canvas: &mut Canvas, live_brick: LiveBrick, rect: Rect, colour: Rgba) {
    canvas.art(art_of(live_brick, canvas.style), rect, colour);
}

fn art_of(live_brick: LiveBrick, style: RenderStyle) -> Art {
    Art::Brick(live_brick, style.material, style.options.high_contrast || style.has_bright_field)
}

/// A brick with its position and opacity for this frame.
struct VisibleBrick {
    live_brick: LiveBrick,
    rect: Rect,
    opacity: f32,
    /// Whether the brick is aligned to whole pixels, because no patrol or effect is moving it.
    is_still: bool,
}

/// Draws all the bricks, and a guardian that is made of cores.
pub(super) fn draw_bricks(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    let only_plain = || game.level().bricks().all(|brick| matches!(brick, Brick::Plain(_)));
    if canvas.style.game_style == Style::Classic && only_plain() {
        let flat = game.bricks().iter().map(|(rect, live_brick, _)| {
            (grown(in_pixels(rect), -1.5), brick_colour(live_brick.brick).with_brightness(0.85))
        });
        return canvas.blocks(flat);
    }
    let mut shown = visible_bricks(game, vfx, step_lag);
    if canvas.style.quality == Quality::High
        && !canvas.style.has_black_backdrop()
        && game.bricks().left() <= MAX_BRICKS_WITH_HALOS
    {
        draw_halos(canvas, &shown);
    }
    let (cores, opacities): (Vec<Rect>, Vec<f32>) = shown
        .extract_if(.., |brick| brick.live_brick.brick == Brick::Core)
        .map(|core| (core.rect, core.opacity))
        .unzip();
    // The guardian is drawn first, so that its limbs do not hide any bricks.
    guardian::cores::draw(canvas, game, &cores, opacities.into_iter().fold(0.0, f32::max), vfx);

    let cell = game.level().scale;
    if canvas.is_tiny(cell.cell_width.max(cell.cell_height) as f32) {
        let gap = canvas.view.scale.recip() / 2.0;
        let unmarked = shown.extract_if(.., |brick| {
            brick.opacity == 1.0
                && brick.live_brick.hits == 1
                && matches!(brick.live_brick.brick, Brick::Plain(_) | Brick::Steel)
        });
        canvas.blocks(unmarked.map(|brick| {
            let kind = brick.live_brick.brick;
            // Steel has no gaps, so that a maze's walls look solid.
            let rect = if kind == Brick::Steel { brick.rect } else { grown(brick.rect, -gap) };
            (rect, brick_colour(kind).with_brightness(0.9))
        }));
    }
    canvas.unfiltered(|canvas| draw_sprites(canvas, shown.iter().filter(|brick| brick.is_still)));
    draw_sprites(canvas, shown.iter().filter(|brick| !brick.is_still));
}

fn visible_bricks(game: &Game, vfx: &Vfx, step_lag: f32) -> Vec<VisibleBrick> {
    let dark = game.is_on(Effect::Darkness);
    let light_at = |at: Vec2| {
        let distances =
            game.all_balls().take(16).map(|ball| in_pixels(ball.rect).center().distance(at));
        if dark {
            (1.3 - distances.fold(f32::MAX, f32::min) / LIGHT_RADIUS).clamp(0.04, 1.0)
        } else {
            1.0
        }
    };
    let unhidden = game
        .bricks()
        .iter()
        .filter(|(_, live_brick, _)| *live_brick != LiveBrick::from(Brick::Hidden));
    let shown = unhidden.map(|(rect, live_brick, moved)| {
        let rect = in_pixels(rect);
        let (push, opacity) = vfx.displacement(rect.center());
        let rect = rect.offset(push - motion_in_pixels(moved) * step_lag);
        VisibleBrick {
            live_brick,
            rect,
            opacity: opacity * light_at(rect.center()),
            is_still: push == Vec2::ZERO && moved == Default::default(),
        }
    });
    shown.collect()
}

fn draw_halos(canvas: &mut Canvas, shown: &[VisibleBrick]) {
    let halo = canvas.sprite_in_pixels(Art::Halo, Vec2::splat(48.0));
    for &VisibleBrick { live_brick, rect, opacity, .. } in
        shown.iter().filter(|brick| brick.live_brick.brick.must_break())
    {
        canvas.stretch(
            halo,
            grown(rect, rect.h.min(rect.w) * 0.9),
            brick_colour(live_brick.brick).additive(0.26 * opacity),
        );
    }
}

fn draw_sprites<'a>(canvas: &mut Canvas, shown: impl Iterator<Item = &'a VisibleBrick>) {
    // Neighbouring bricks are usually alike, so caching the last sprite saves most lookups.
    let mut last: Option<(LiveBrick, Sprite)> = None;
    for &VisibleBrick { live_brick, rect, opacity, is_still } in shown {
        let sprite = match last {
            Some((known, sprite)) if known == live_brick => sprite,
            _ => canvas.sprite(art_of(live_brick, canvas.style), rect.size()),
        };
        last = Some((live_brick, sprite));
        let colour = Rgba::WHITE.faded(opacity);
        if is_still {
            canvas.blit(sprite, rect.point(), colour)
        } else {
            canvas.stretch(sprite, rect, colour)
        }
    }
}

/// Draws a level's bricks, as large as fits in `room`.
pub fn thumbnail(canvas: &mut Canvas, level: &Level, room: Rect) {
    let shape = vec2(FIELD_WIDTH as f32, BRICK_DEPTH as f32);
    let area = centred(room.center(), shape * ((room.size() - 4.0) / shape).min_element());
    let cell = area.size()
        * vec2(
            level.scale.cell_width as f32 / FIELD_WIDTH as f32,
            level.scale.cell_height as f32 / BRICK_DEPTH as f32,
        );
    let cell_pixels = cell.min_element() * canvas.view.scale;
    let gap = if cell_pixels >= 4.0 { canvas.view.scale.recip() } else { 0.0 };
    let initial_patrols =
        level.patrols.iter().filter(|patrol| patrol.phase.is_none_or(|phase| phase == 1));
    for (place, tile) in level.tiles.iter().chain(initial_patrols.flat_map(|patrol| &patrol.tiles))
    {
        if let Some(brick) = tile.brick.filter(|&brick| brick != Brick::Hidden) {
            let corner = area.point() + cell * vec2(place.column.into(), place.row.into());
            let rect = Rect::new(corner.x, corner.y, cell.x, cell.y);
            if cell_pixels >= MIN_DETAILED_THUMBNAIL_PIXELS {
                let sprite =
                    canvas.sprite(Art::Brick(brick.into(), canvas.style.material, false), cell);
                canvas.stretch(sprite, rect, Rgba::WHITE);
            } else {
                canvas.fill(Rect { w: cell.x - gap, h: cell.y - gap, ..rect }, brick_colour(brick));
            }
        }
    }
    let view = canvas.view.fitting(centred(shape / 2.0, shape), area);
    canvas.within(view, |canvas| {
        guardian::pose::starting_pose(canvas, level, 1, Mood::Watching(Vec2::Y))
    });
}
