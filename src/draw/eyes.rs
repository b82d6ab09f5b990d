//! A guardian's cores. Those that touch are drawn as one body, with one eye that watches the ball.

use macroquad::math::{Rect, Vec2, vec2};

use super::theme::brick_colour;
use super::{Canvas, Rgba, Vfx, centred, grown};
use crate::level::Brick;

/// Cores this near, in field pixels, count as touching, since a ripple moves them a little.
const SLACK: f32 = 3.0;

pub(super) fn eyes(canvas: &mut Canvas, cores: &[Rect], watched: Vec2, vfx: &Vfx) {
    let colour = brick_colour(Brick::Core);
    let groups = groups(cores);
    for group in &groups {
        canvas.glow(
            group.center(),
            group.size() + 60.0,
            colour.light(0.4 + 0.1 * (vfx.time() * 3.0).sin()),
        );
    }
    // All the rims and then all the bodies, so that only the outer rim is left showing.
    cores.iter().for_each(|&core| canvas.rounded(grown(core, 0.6), 2.0, colour.paler(0.45)));
    let body = colour.lit(0.75).paler(0.6 * vfx.guardian_pain());
    for &core in cores {
        let has_neighbour =
            |way: Vec2| cores.iter().any(|other| other.contains(core.center() + way * core.size()));
        let [left, top, right, bottom] = [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X, Vec2::Y]
            .map(|way| if has_neighbour(way) { 1.0 } else { -1.0 });
        canvas.fill(
            Rect::new(core.x - left, core.y - top, core.w + left + right, core.h + top + bottom),
            body,
        );
    }
    for group in groups {
        let (centre, size) = (group.center(), group.size().min_element());
        let white = vec2((group.w * 0.72).min(size * 1.7), size * 0.66);
        canvas.rounded(centred(centre, white), size, Rgba::hex(0xffd9ec));
        let pupil = centre + (watched - centre).normalize_or_zero() * (white - size * 0.5) / 2.0;
        canvas.rounded(centred(pupil, Vec2::splat(size * 0.5)), size, Rgba::hex(0x2a0620));
        canvas.rounded(centred(pupil - size * 0.09, Vec2::splat(size * 0.14)), size, Rgba::WHITE);
    }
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
