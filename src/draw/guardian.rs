//! A guardian's cores. Those that touch are drawn as one body, whose eyes watch the ball.

use macroquad::math::{Rect, Vec2, vec2};

use super::colours::{GOLD, face_colour};
use super::{Art, Canvas, Rgba, Vfx, centred, grown, in_pixels, normals, point_in};
use crate::game::units::seconds;
use crate::game::{DYING, Game, Phase};
use crate::level::Face;

/// Cores this near, in field pixels, count as touching, since a ripple moves them a little.
const SLACK: f32 = 3.0;
const PLATE: f32 = 6.0;
const STEEL: Rgba = Rgba::hex(0xdbe3f7);
const PUPIL: Rgba = Rgba::hex(0x1c0618);
/// Armour that is about to come back shows for this long before it does.
const ARMOUR_WARNING: u32 = seconds(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    /// With the way that it is looking.
    Watching(Vec2),
    Attacking(Vec2),
    Dazed,
    Beaten,
    Asleep,
}

/// `opacity` is less than 1 while it makes its entrance.
pub(super) fn guardian(canvas: &mut Canvas, game: &Game, cores: &[Rect], opacity: f32, vfx: &Vfx) {
    let (Some(guardian), Some(fight)) = (&game.level().guardian, game.fight()) else { return };
    let death =
        if game.phase() == Phase::Dying { game.phase_steps() as f32 / DYING as f32 } else { 0.0 };
    let shudder = vec2((vfx.time() * 57.0).sin(), (vfx.time() * 43.0).cos()) * 4.0 * death;
    let cores = Vec::from_iter(cores.iter().map(|core| core.offset(shudder)));
    let (colour, groups) = (face_colour(guardian.face), groups(&cores));
    let (done, all) = game.goal_progress();
    let watched = game.all_balls().next().map_or(game.player().paddle.rect, |ball| ball.rect);
    canvas.tinted(Rgba::WHITE.faded(opacity), |canvas| {
        for &group in &groups {
            let strength = 0.4 + 0.1 * (vfx.time() * 3.0).sin() + death;
            canvas.glow(
                group.center(),
                group.size() + 60.0 + 160.0 * death,
                colour.light(strength),
            );
            limbs(canvas, guardian.face, group, vfx.time() * (1.0 + 3.0 * death.ceil()));
        }
        body(canvas, &cores, colour, (0.6 * vfx.guardian_pain()).max(0.7 * death * death));
        for &group in &groups {
            let way = (in_pixels(watched).center() - group.center()).normalize_or_zero();
            let mood = match game.phase() {
                Phase::Dying => Mood::Beaten,
                _ if fight.bare_for > 0 => Mood::Dazed,
                _ if vfx.is_guardian_waking() => Mood::Asleep,
                _ if game.hazards().iter().any(|hazard| hazard.wait > 0) => Mood::Attacking(way),
                _ => Mood::Watching(way),
            };
            cracks(canvas, group, done as f32 / all as f32);
            face(canvas, guardian.face, mood, group);
        }
        if game.phase() != Phase::Dying {
            armour(canvas, game, &cores);
        }
        if (1..ARMOUR_WARNING).contains(&fight.bare_for) {
            let closing = (24 * fight.bare_for / ARMOUR_WARNING) as f32;
            groups.iter().for_each(|&group| {
                canvas.outline(grown(group, closing), 4.0, 2.0, STEEL.faded(0.6))
            });
        }
    });
}

/// A guardian on its own, for a menu.
pub fn portrait(canvas: &mut Canvas, which: Face, mood: Mood, area: Rect, time: f32) {
    limbs(canvas, which, area, time);
    canvas.rounded(grown(area, area.h / 30.0), area.h / 6.0, face_colour(which).paler(0.45));
    canvas.rounded(area, area.h / 7.0, face_colour(which).lit(0.75));
    face(canvas, which, mood, area);
}

fn body(canvas: &mut Canvas, cores: &[Rect], colour: Rgba, pallor: f32) {
    // All the rims and then all the bodies, so that only the outer rim is left showing.
    cores.iter().for_each(|&core| canvas.rounded(grown(core, 0.6), 2.0, colour.paler(0.45)));
    for &core in cores {
        let [left, top, right, bottom] = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y]
            .map(|way| if has_neighbour(cores, core, way) { 1.0 } else { -1.0 });
        let inside =
            Rect::new(core.x - left, core.y - top, core.w + left + right, core.h + top + bottom);
        canvas.fill(inside, colour.lit(0.75).paler(pallor));
    }
}

/// More of them for more `damage`, from 0 to 1.
fn cracks(canvas: &mut Canvas, body: Rect, damage: f32) {
    const CRACKS: [[(f32, f32); 3]; 6] = [
        [(0.0, 0.25), (0.1, 0.38), (0.07, 0.55)],
        [(0.85, 1.0), (0.88, 0.72), (0.97, 0.62)],
        [(0.3, 1.0), (0.22, 0.78), (0.12, 0.82)],
        [(0.92, 0.0), (0.84, 0.22), (0.9, 0.4)],
        [(0.48, 0.0), (0.53, 0.16), (0.47, 0.3)],
        [(0.14, 0.0), (0.2, 0.18), (0.13, 0.3)],
    ];
    for crack in CRACKS.iter().take((damage * 7.0) as usize) {
        let [start, bend, end] = crack.map(|point| point_in(body, point));
        canvas.line(start, bend, 2.4, PUPIL);
        canvas.line(bend, end, 1.4, PUPIL);
    }
}

/// Plates on the armoured sides, and a gleam on the sides that they leave open.
fn armour(canvas: &mut Canvas, game: &Game, cores: &[Rect]) {
    let (armour, dents) = (game.armour(), game.fight().map_or(0, |fight| fight.dents));
    let steel = STEEL.mix(Rgba::hex(0xff6330), 0.3 * f32::from(dents));
    if normals(armour).next().is_none() {
        return;
    }
    for way in [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X] {
        for &core in cores.iter().filter(|&&core| !has_neighbour(cores, core, way)) {
            let (edge, along) =
                (core.center() + way * core.size() / 2.0, way.perp().abs() * core.size());
            if normals(armour).any(|side| side == way) {
                let plate = centred(edge - way * (PLATE / 2.0 - 1.0), along + way.abs() * PLATE);
                canvas.rounded(grown(plate, 0.8), 2.0, PUPIL);
                canvas.gradient(grown(plate, -0.4), steel, steel.lit(0.65));
            } else {
                canvas.streak(edge - along / 2.0, edge + along / 2.0, 16.0, GOLD.light(0.7));
                canvas.line(edge - along / 2.0, edge + along / 2.0, 2.0, GOLD);
            }
        }
    }
}

/// As large as fits in `area`.
fn face(canvas: &mut Canvas, face: Face, mood: Mood, area: Rect) {
    // The picture is 40 units by 20.
    let (centre, unit) =
        (area.center(), ((area.w / 40.0).min(area.h / 20.0) * 20.0).round() / 20.0);
    let picture = centred(centre, vec2(40.0, 20.0) * unit);
    // The place and size of each eye on the right. The left mirrors them.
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
        eye(canvas, centred(centre + at * unit, size * unit), mood);
    }
    let sprite = canvas.sprite(Art::Face(face, matches!(mood, Mood::Attacking(_))), picture.size());
    canvas.stretch(sprite, picture, Rgba::WHITE);
}

fn eye(canvas: &mut Canvas, area: Rect, mood: Mood) {
    let (centre, size) = (area.center(), area.h);
    match mood {
        Mood::Asleep => canvas.line(
            centre - vec2(area.w / 2.0, 0.0),
            centre + vec2(area.w / 2.0, 0.0),
            size / 5.0,
            PUPIL,
        ),
        Mood::Dazed => {
            canvas.rounded(area, size, Rgba::WHITE.lit(0.9));
            for part in [0.75, 0.35] {
                canvas.outline(
                    centred(centre, Vec2::splat((size * part).round())),
                    size,
                    size / 10.0,
                    PUPIL,
                );
            }
        }
        Mood::Beaten => {
            canvas.rounded(area, size, Rgba::WHITE.lit(0.9));
            for arm in [Vec2::ONE, Vec2::ONE.perp()].map(|arm| arm * size * 0.26) {
                canvas.line(centre - arm, centre + arm, size / 6.0, PUPIL);
            }
        }
        Mood::Watching(way) | Mood::Attacking(way) => {
            let is_calm = mood == Mood::Watching(way);
            canvas.rounded(area, size, if is_calm { Rgba::hex(0xfff0e6) } else { GOLD });
            let width = size * if is_calm { 0.66 } else { 0.42 };
            let pupil = centre + way * (area.size() - width) / 2.0;
            canvas.rounded(centred(pupil, Vec2::splat(width)), size, PUPIL);
            canvas.rounded(
                centred(pupil - width * 0.18, Vec2::splat(width * 0.28)),
                size,
                Rgba::WHITE,
            );
        }
    }
}

/// They and the trim are dim, since a ball goes through them.
fn limbs(canvas: &mut Canvas, face: Face, body: Rect, time: f32) {
    // The joints of those on the right, in heights of the body from the middle of that side.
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
    let (size, colour) = (body.h.min(body.w / 2.0), face_colour(face).lit(0.55));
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
    let sprite = canvas.sprite(Art::Trim(face), whole);
    canvas.stretch(
        sprite,
        centred(body.center(), whole * (1.0 + 0.03 * (time * 2.6).sin())),
        Rgba::WHITE,
    );
}

fn has_neighbour(cores: &[Rect], core: Rect, way: Vec2) -> bool {
    cores.iter().any(|other| other.contains(core.center() + way * core.size()))
}

/// A box round each group of cores that touch.
fn groups(cores: &[Rect]) -> Vec<Rect> {
    let mut groups: Vec<Rect> = Vec::new();
    for &core in cores {
        let touching = groups.extract_if(.., |group| grown(*group, SLACK).overlaps(&core));
        let joined = touching.fold(core, Rect::combine_with);
        groups.push(joined);
    }
    groups
}
