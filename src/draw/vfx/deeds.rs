//! The effects of a voyage's upgrades, each in its family's colour.

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::Shape;
use super::{Pool, Vfx};
use crate::draw::colours::family_colour;
use crate::draw::{FIELD_SIZE, ease};
use crate::game::{Deed, Game};

/// An upgrade's icon lights up no more often than this, in seconds.
const GLOW: f32 = 0.4;

impl Vfx {
    pub(super) fn show_deed(
        &mut self,
        game: &Game,
        slot: usize,
        deed: Deed,
        from: Rect,
        area: Rect,
    ) {
        let Some((upgrade, _)) = game.voyage().and_then(|voyage| voyage.held().nth(slot)) else {
            return;
        };
        self.acted_at.resize(self.acted_at.len().max(slot + 1), -GLOW);
        if self.time - self.acted_at[slot] >= GLOW {
            self.acted_at[slot] = self.time;
        }
        let colour = family_colour(upgrade.family).faded(self.flash_strength());
        match deed {
            Deed::Column | Deed::Row => {
                let [start, end] = [area.point(), area.point() + area.size()]
                    .map(|at| at.clamp(Vec2::ZERO, FIELD_SIZE));
                self.show(
                    Pool::Flashes,
                    Shape::Flash((end - start) / 2.0),
                    start.midpoint(end),
                    colour,
                    0.3,
                );
            }
            Deed::Zap => self.bolt(from.center(), area.center(), colour),
            Deed::Burst => self.ring(area.center(), area.w * 0.7, colour),
            Deed::Mine | Deed::Split | Deed::Charge => self.ring(area.center(), 22.0, colour),
            Deed::Meter | Deed::Shoot => {
                self.spray(Shape::Spark, area.center(), vec2(0.0, -1.0), 0.6, 4, colour)
            }
            // These bring something of their own to see.
            Deed::Rock | Deed::Gift | Deed::Floor | Deed::Gun | Deed::Energy | Deed::Explosive => {}
        }
    }

    /// It is 1 just after the upgrade at `slot` has acted, and dies away.
    pub(in crate::draw) fn upgrade_glow(&self, slot: usize) -> f32 {
        let glow = self.acted_at.get(slot).map_or(0.0, |at| 1.0 - ease((self.time - at) / GLOW));
        glow * self.flash_strength()
    }
}
