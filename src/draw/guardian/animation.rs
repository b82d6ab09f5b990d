//! How each guardian enters and dies, as given in `assets/guardian_animations.toml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use macroquad::math::{FloatExt, Rect, Vec2};
use serde::Deserialize;

use crate::draw::figure::figure_of_look;
use crate::draw::{centred, ease_in_out};
use crate::level::{Level, Look};

static ANIMATIONS: LazyLock<HashMap<String, Animation>> = LazyLock::new(|| {
    crate::assets::parse_built_in(include_str!("../../../assets/guardian_animations.toml"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animation {
    pub entrance: Entrance,
    pub death: Death,
}

/// Where the parts are when the entrance begins. They move from there to their real places.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entrance {
    /// The offset of the whole guardian, in field pixels.
    from: [f32; 2],
    /// Multiplies each part's distance from the first part.
    spread: f32,
    /// Turns each part clockwise around the first part.
    degrees: f32,
    /// Multiplies each part's size.
    size: f32,
}

impl Default for Entrance {
    fn default() -> Entrance {
        Entrance { from: [0.0; 2], spread: 1.0, degrees: 0.0, size: 1.0 }
    }
}

/// How the pieces of a dying guardian fly. Speeds are in field pixels a second.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Death {
    /// The speed away from the first part, and clockwise around it.
    speed: f32,
    spin: f32,
    /// The downward acceleration.
    pub gravity: f32,
    /// The figure of the small pieces that pour out.
    pub scatters: String,
}

impl Animation {
    pub fn of(level: &Level) -> &'static Animation {
        let own = level.parts.first().and_then(|part| ANIMATIONS.get(figure_of_look(part.look)));
        own.unwrap_or(&ANIMATIONS[figure_of_look(Look::default())])
    }
}

impl Entrance {
    /// Returns where to draw a part whose real box is `rect`. `centre` is the first part's real
    /// centre. `progress` is the entrance's, and `order` is the part's place in the list, both from
    /// 0 to 1.
    pub fn place(&self, rect: Rect, centre: Vec2, progress: f32, order: f32) -> Rect {
        // The guardian arrives first, and then its parts settle one after another.
        let arrived = ease_in_out(1.4 * progress);
        let settled = ease_in_out(1.3 * progress - 0.25 * order);
        let turn = Vec2::from_angle(self.degrees.to_radians() * (1.0 - settled));
        let offset = turn.rotate(rect.center() - centre) * self.spread.lerp(1.0, settled);
        let at = centre + offset + Vec2::from(self.from) * (1.0 - arrived);
        centred(at, rect.size() * self.size.lerp(1.0, settled))
    }
}

impl Death {
    /// Returns the velocity of a piece that is in the direction `outward` from the first part.
    pub fn velocity(&self, outward: Vec2) -> Vec2 {
        outward * self.speed + outward.perp() * self.spin
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use macroquad::math::vec2;

    use super::*;
    use crate::draw::Art;
    use crate::level::builtin;

    #[test]
    fn each_built_in_guardian_has_its_own_animation() {
        let levels = builtin::guardians().levels;
        let mut used: HashSet<_> =
            levels.iter().map(|level| std::ptr::from_ref(Animation::of(level))).collect();
        used.remove(&std::ptr::from_ref(&ANIMATIONS["plate"]));
        assert_eq!(used.len(), levels.len());
    }

    #[test]
    fn every_entrance_ends_at_the_real_box_and_every_death_has_a_figure() {
        let rect = Rect::new(300.0, 80.0, 40.0, 20.0);
        for (name, Animation { entrance, death }) in ANIMATIONS.iter() {
            for order in [0.0, 1.0] {
                let placed = entrance.place(rect, vec2(250.0, 120.0), 1.0, order);
                assert!(placed.point().abs_diff_eq(rect.point(), 0.001), "{name}");
                assert!(placed.size().abs_diff_eq(rect.size(), 0.001), "{name}");
            }
            assert!(Art::Figure(&death.scatters, 0).paint(20, 20).is_some(), "{name}");
        }
    }
}
