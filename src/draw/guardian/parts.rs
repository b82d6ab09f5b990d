//! Drawing a guardian that is made of parts.

use super::animation::Animation;
use super::joints::draw_joints;
use super::placement::{PartBoxes, Placement};
use super::{
    armour_return_progress, armour_tint, death_progress, death_shake, draw_cracks, draw_death_rays,
    mood, size_of_part,
};
use crate::collision::Sides;
use crate::draw::art::{Figure, Rim};
use crate::draw::colours::{BAD, GOLD};
use crate::draw::figure::{figure_of_look, ping_pong_frame};
use crate::draw::{
    Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred, ease_out_back, in_pixels, motion_in_pixels,
};
use crate::game::units::millis;
use crate::game::{Game, LivePart, Phase};
use crate::level::{Guardian, Level, Part};

/// How long a part takes to grow to its full size.
const GROWTH_STEPS: u32 = millis(200);
const HIT_FLASH_STEPS: u32 = millis(200);
const HIT_FLASH_STRENGTH: f32 = 0.7;
/// The fraction of the entrance during which the guardian fades in.
const FADE_IN_FRACTION: f32 = 0.3;

pub(in crate::draw) fn draw(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    let boxes = boxes_to_draw(game, vfx, step_lag);
    let draw_body = |canvas: &mut Canvas| {
        draw_joints(canvas, game.level(), &boxes);
        if let Some(body) = boxes[0] {
            draw_death_rays(canvas, game, vfx, body.center());
        }
        for (index, live) in game.parts() {
            if let Some(placement) = Placement::of(game.level(), index, &boxes) {
                draw_part(canvas, game, vfx, index, live, placement);
            }
        }
    };
    if vfx.is_guardian_waking() {
        // An entrance may start outside the field.
        let field = centred(FIELD_SIZE / 2.0, FIELD_SIZE);
        let fade_in = Rgba::WHITE.faded(vfx.entrance_progress() / FADE_IN_FRACTION);
        canvas.clipped(field, |canvas| canvas.tinted(fade_in, draw_body));
    } else {
        draw_body(canvas);
    }
}

/// Returns each part's box in this frame, as moved by the entrance or the death.
fn boxes_to_draw(game: &Game, vfx: &Vfx, step_lag: f32) -> PartBoxes {
    let level = game.level();
    let entrance = &Animation::of(level).entrance;
    // With reduced motion, the guardian only fades in.
    let progress = vfx.entrance_progress().max(1.0 - vfx.motion_scale());
    let mut boxes = [None; Part::MAX];
    let mut first_centre = None;
    for (index, live) in game.parts() {
        let offset = death_shake(game, vfx) - motion_in_pixels(live.moved) * step_lag;
        let rect = in_pixels(live.rect).offset(offset);
        let centre = *first_centre.get_or_insert(rect.center());
        let order = index as f32 / level.parts.len() as f32;
        boxes[index] = Some(entrance.place(rect, centre, progress, order));
    }
    boxes
}

fn draw_part(
    canvas: &mut Canvas,
    game: &Game,
    vfx: &Vfx,
    index: usize,
    live: &LivePart,
    placement: Placement,
) {
    let rect = placement.rect;
    let part = &game.level().parts[index];
    let name = figure_of_look(part.look);
    let has_face = Figure::named(name).has_face();
    let is_attacking = live.windup > 0;
    let frame = match (has_face, is_attacking || game.phase() == Phase::Dying) {
        (_, true) => Figure::LAST_FRAME,
        (true, false) => ping_pong_frame(vfx.time() * 0.4) / 3,
        (false, false) => ping_pong_frame(vfx.time() * 0.8 + index as f32 * 0.3),
    };
    if is_attacking {
        canvas.glow(
            rect.center(),
            rect.size() + 70.0,
            BAD.additive(0.9 + 0.2 * (vfx.time() * 16.0).sin()),
        );
    } else if is_weak_spot(game.level(), part) {
        canvas.glow(rect.center(), rect.size() + 44.0, GOLD.additive(0.55));
    }

    let is_there_from_the_start = live.appeared_at == game.level_start().step;
    let age = (game.steps() - live.appeared_at) as f32 / GROWTH_STEPS as f32;
    let growth = if is_there_from_the_start { 1.0 } else { 0.6 + 0.4 * ease_out_back(age) };
    let area = centred(rect.center(), rect.size() * growth);
    let sprite = canvas.sprite(Art::Figure(name, frame), size_of_part(part));
    let placement = Placement { rect: area, ..placement };
    placement.draw(canvas, sprite, Rgba::WHITE);

    let since_hit =
        live.hit_at.map_or(1.0, |step| (game.steps() - step) as f32 / HIT_FLASH_STEPS as f32);
    let flash = (1.0 - since_hit).max(death_progress(game).powi(2)) * vfx.flash_strength();
    if flash > 0.0 {
        placement.draw(canvas, sprite, Rgba::WHITE.additive(HIT_FLASH_STRENGTH * flash));
    }
    if let Some(health) = part.health {
        // The cracks keep away from the box's corners, which a figure may not fill.
        let inside = centred(area.center(), area.size() * 0.62);
        draw_cracks(canvas, inside, f32::from(live.wear) / f32::from(health));
    }
    if game.phase() != Phase::Dying && part.is_target() {
        draw_armour(canvas, game, index, live, placement);
    }
    placement.draw_eyes(canvas, name, mood(game, vfx, rect.center(), is_attacking));
}

/// Returns whether this is one of the parts that deal the most damage to the guardian when hit.
fn is_weak_spot(level: &Level, part: &Part) -> bool {
    part.damage > 0 && level.parts.iter().all(|other| other.damage <= part.damage)
}

/// Draws steel along the armoured sides. A weak spot's other sides are highlighted.
fn draw_armour(
    canvas: &mut Canvas,
    game: &Game,
    index: usize,
    live: &LivePart,
    placement: Placement,
) {
    let part = &game.level().parts[index];
    let mut draw_rim = |rim: Rim, sides: Sides, colour: Rgba| {
        if sides == Sides::NONE {
            return;
        }
        let art = Art::Rim(rim, figure_of_look(part.look), placement.sides_of_figure(sides));
        let sprite = canvas.sprite(art, size_of_part(part));
        placement.draw(canvas, sprite, colour);
    };
    let armour = game.armour_of_part(index);
    if armour != Sides::NONE {
        if is_weak_spot(game.level(), part) {
            draw_rim(Rim::Highlight, Guardian::ALL_SIDES.without(armour), GOLD);
        }
        draw_rim(Rim::Armour, armour, armour_tint(game));
    } else if let Some(progress) = armour_return_progress(game) {
        let returning = part.armour_after(live.hits, game.phase_number());
        draw_rim(Rim::Armour, returning, Rgba::WHITE.faded(0.7 * progress));
    }
}
