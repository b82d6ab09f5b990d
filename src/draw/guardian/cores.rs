//! Drawing a guardian that is made of core bricks. Cores that touch are drawn as one body.

use macroquad::math::{Rect, Vec2, vec2};

use super::{armour_return_progress, armour_tint, death_progress, death_shake, draw_cracks, mood};
use crate::draw::colours::{GOLD, face_colour};
use crate::draw::figure::{Mood, draw_eye};
use crate::draw::{Art, Canvas, Rgba, Vfx, centred, grown, normals};
use crate::game::{Game, Phase};
use crate::level::Face;

/// Cores this close, in field pixels, count as touching, because a ripple moves them a little.
const TOUCH_TOLERANCE: f32 = 3.0;
const STEEL: Rgba = Rgba::hex(0xdbe3f7);
/// The size of the largest plate of armour: along the side that it protects, and into the body.
const PLATE_SIZE: Vec2 = vec2(28.0, 15.0);
/// The distance between the centres of two plates, which is short enough for them to overlap.
const PLATE_SPACING: f32 = 22.0;
/// How far the point of the middle plate stands out from the box, to break its straight edge.
const PLATE_OVERHANG: f32 = 2.5;

/// `opacity` is less than 1 during the entrance animation.
pub(in crate::draw) fn draw(
    canvas: &mut Canvas,
    game: &Game,
    cores: &[Rect],
    opacity: f32,
    vfx: &Vfx,
) {
    let Some(guardian) = game.level().guardian.as_ref().filter(|_| !cores.is_empty()) else {
        return;
    };
    let death_progress = death_progress(game);
    let shake = death_shake(game, vfx);
    let cores: Vec<Rect> = cores.iter().map(|core| core.offset(shake)).collect();
    let colour = face_colour(guardian.face);
    let groups = touching_groups(&cores);
    let (done, all) = game.objective_progress();
    canvas.tinted(Rgba::WHITE.faded(opacity), |canvas| {
        for &group in &groups {
            let strength = 0.4 + 0.1 * (vfx.time() * 3.0).sin() + death_progress;
            canvas.glow(
                group.center(),
                group.size() + 60.0 + 160.0 * death_progress,
                colour.additive(strength),
            );
            draw_limbs(
                canvas,
                guardian.face,
                group,
                vfx.time() * (1.0 + 3.0 * death_progress.ceil()),
            );
        }
        draw_body(
            canvas,
            &cores,
            colour,
            (0.6 * vfx.guardian_hit_pulse()).max(0.7 * death_progress * death_progress),
        );
        for &group in &groups {
            let is_attacking = game.hazards().iter().any(|hazard| hazard.wait > 0);
            let mood = mood(game, vfx, group.center(), is_attacking);
            draw_cracks(canvas, group, done as f32 / all as f32);
            draw_face(canvas, guardian.face, mood, group);
        }
        if game.phase() != Phase::Dying {
            draw_armour(canvas, game, &cores);
        }
        if let Some(progress) = armour_return_progress(game) {
            for &group in &groups {
                canvas.outline(grown(group, 24.0 * (1.0 - progress)), 4.0, 2.0, STEEL.faded(0.6));
            }
        }
    });
}

pub fn portrait(canvas: &mut Canvas, which: Face, mood: Mood, area: Rect, time: f32) {
    draw_limbs(canvas, which, area, time);
    canvas.rounded(grown(area, area.h / 30.0), area.h / 6.0, face_colour(which).paler(0.45));
    canvas.rounded(area, area.h / 7.0, face_colour(which).with_brightness(0.75));
    draw_face(canvas, which, mood, area);
}

fn draw_body(canvas: &mut Canvas, cores: &[Rect], colour: Rgba, whiteness: f32) {
    // Draw all the rims before any of the interiors, so that only the outer rim stays visible.
    for &core in cores {
        canvas.rounded(grown(core, 0.6), 2.0, colour.paler(0.45));
    }
    for &core in cores {
        let [left, top, right, bottom] = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y]
            .map(|direction| if has_neighbour(cores, core, direction) { 1.0 } else { -1.0 });
        let inside =
            Rect::new(core.x - left, core.y - top, core.w + left + right, core.h + top + bottom);
        canvas.fill(inside, colour.with_brightness(0.75).paler(whiteness));
    }
}

/// Draws plates on the armoured sides, and a highlight on the unprotected sides.
fn draw_armour(canvas: &mut Canvas, game: &Game, cores: &[Rect]) {
    let armour = game.armour();
    if normals(armour).next().is_none() {
        return;
    }
    for direction in [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X] {
        for &core in cores.iter().filter(|&&core| !has_neighbour(cores, core, direction)) {
            if normals(armour).any(|side| side == direction) {
                draw_armour_plates(canvas, core, direction, armour_tint(game));
            } else {
                draw_weak_edge(canvas, core, direction);
            }
        }
    }
}

/// Draws a row of plates along the side of `rect` that faces `direction`.
fn draw_armour_plates(canvas: &mut Canvas, rect: Rect, direction: Vec2, tint: Rgba) {
    let sprite = canvas.sprite(Art::Figure("armour", 0), PLATE_SIZE);
    let along = direction.perp();
    let length = (along * rect.size()).length();
    let edge = rect.center() + direction * rect.size() / 2.0;
    // There is one plate in the middle, and pairs of plates on either side of it.
    let pairs = ((length / PLATE_SPACING - 1.0) / 2.0).round().max(0.0);
    let width = (1.15 * length / (2.0 * pairs + 1.0)).min(length);
    let max_depth = (rect.size().min_element() / 5.5).clamp(7.0, PLATE_SIZE.y);
    // Each plate is deeper than the one outside it and overlaps it, so the row bulges like a shell.
    for pair in (0..=pairs as u32).rev() {
        let outward = pair as f32 / pairs.max(1.0);
        let depth = max_depth * (1.0 - 0.25 * outward);
        let overhang = PLATE_OVERHANG * (1.0 - outward * outward);
        let sides: &[f32] = if pair == 0 { &[0.0] } else { &[-1.0, 1.0] };
        for &side in sides {
            let offset = along * side * outward * (length - width) / 2.0;
            let centre = edge + offset + direction * (overhang - depth / 2.0);
            canvas.draw_rotated(sprite, centre, along * width / 2.0, depth, tint);
        }
    }
}

/// Highlights the side of `rect` that faces `direction`, as a place to hit.
fn draw_weak_edge(canvas: &mut Canvas, rect: Rect, direction: Vec2) {
    let middle = rect.center() + direction * rect.size() / 2.0;
    let half = direction.perp() * rect.size() / 2.0;
    canvas.streak(middle - half, middle + half, 16.0, GOLD.additive(0.7));
    canvas.streak(middle - half, middle + half, 6.0, GOLD);
}

/// Draws a face as large as fits in `area`.
fn draw_face(canvas: &mut Canvas, face: Face, mood: Mood, area: Rect) {
    // The picture is 40 units by 20.
    let centre = area.center();
    let unit = ((area.w / 40.0).min(area.h / 20.0) * 20.0).round() / 20.0;
    let picture = centred(centre, vec2(40.0, 20.0) * unit);
    // The position and size of each eye on the right. The left eyes are their mirror image.
    let eyes: &[(Vec2, Vec2)] = match face {
        Face::Eye => &[(Vec2::ZERO, vec2(25.0, 14.0))],
        Face::Crab => &[(vec2(7.5, -2.5), vec2(9.0, 8.5))],
        Face::Smith => &[(vec2(8.0, -1.6), vec2(10.0, 5.4))],
        Face::Spider => &[
            (vec2(4.2, -2.0), vec2(7.0, 7.0)),
            (vec2(11.0, -4.6), vec2(4.6, 4.6)),
            (vec2(15.0, 0.6), vec2(3.8, 3.8)),
        ],
    };
    for (at, size) in eyes.iter().flat_map(|&(at, size)| [(at, size), (at * vec2(-1.0, 1.0), size)])
    {
        draw_eye(canvas, centred(centre + at * unit, size * unit), mood, face_colour(face));
    }
    let sprite = canvas.sprite(Art::Face(face, matches!(mood, Mood::Attacking(_))), picture.size());
    canvas.stretch(sprite, picture, Rgba::WHITE);
}

/// Draws the limbs and the decoration around the body. They are dim, because balls pass through
/// them.
fn draw_limbs(canvas: &mut Canvas, face: Face, body: Rect, time: f32) {
    // The joints of the right-hand limbs, measured in body heights from the middle of the right
    // side.
    let (limbs, width): (&[&[(f32, f32)]], f32) = match face {
        Face::Eye | Face::Smith => (&[], 0.0),
        Face::Crab => (
            &[
                &[(0.0, 0.2), (0.4, 0.3), (0.55, 0.75)],
                &[(-0.1, 0.4), (0.2, 0.6), (0.28, 0.95)],
                &[(-0.4, 0.5), (-0.15, 0.75), (-0.12, 1.05)],
            ],
            0.1,
        ),
        Face::Spider => (
            &[
                &[(0.0, -0.35), (0.45, -0.95), (1.0, -0.8)],
                &[(0.0, -0.1), (0.65, -0.5), (1.2, -0.05)],
                &[(0.0, 0.15), (0.65, 0.0), (1.05, 0.65)],
                &[(0.0, 0.4), (0.4, 0.5), (0.6, 1.1)],
            ],
            0.06,
        ),
    };
    let size = body.h.min(body.w / 2.0);
    let colour = face_colour(face).with_brightness(0.55);
    for side in [-1.0, 1.0] {
        let place = |&(x, y): &(f32, f32)| {
            let sway = 0.14 * x * (time * 2.6 + 2.0 * y + side).sin();
            body.center() + vec2(side * (body.w / 2.0 + x * size), (y + sway) * size)
        };
        for bone in limbs.iter().flat_map(|limb| limb.windows(2)) {
            canvas.line(place(&bone[0]), place(&bone[1]), width * size, colour);
            canvas.dot(place(&bone[1]), width * size * 1.2, colour);
        }
    }
    let whole = vec2(4.0, 2.0) * size.round();
    let sprite = canvas.sprite(Art::Decoration(face), whole);
    canvas.stretch(
        sprite,
        centred(body.center(), whole * (1.0 + 0.03 * (time * 2.6).sin())),
        Rgba::WHITE,
    );
}

fn has_neighbour(cores: &[Rect], core: Rect, direction: Vec2) -> bool {
    cores.iter().any(|other| other.contains(core.center() + direction * core.size()))
}

/// Returns the bounding box of each group of cores that touch.
fn touching_groups(cores: &[Rect]) -> Vec<Rect> {
    let mut groups: Vec<Rect> = Vec::new();
    for &core in cores {
        let touching =
            groups.extract_if(.., |group| grown(*group, TOUCH_TOLERANCE).overlaps(&core));
        let joined = touching.fold(core, Rect::combine_with);
        groups.push(joined);
    }
    groups
}
