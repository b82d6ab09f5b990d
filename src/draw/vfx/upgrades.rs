//! The visual effects of a voyage's upgrades, each in its family's colour.

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::Shape;
use super::{Pool, Vfx};
use crate::draw::colours::family_colour;
use crate::draw::{FIELD_SIZE, ease_out};
use crate::game::Game;
use crate::game::voyage::UpgradeEffect;

/// How long an upgrade's icon glows. The glow does not restart until it has finished.
const GLOW_SECONDS: f32 = 0.4;

impl Vfx {
    pub(super) fn show_upgrade_effect(
        &mut self,
        game: &Game,
        slot: usize,
        upgrade_effect: UpgradeEffect,
        from: Rect,
        area: Rect,
    ) {
        let Some((upgrade, _)) = game.voyage().and_then(|voyage| voyage.owned().nth(slot)) else {
            return;
        };
        self.upgrade_fired_at.resize(self.upgrade_fired_at.len().max(slot + 1), -GLOW_SECONDS);
        if self.time - self.upgrade_fired_at[slot] >= GLOW_SECONDS {
            self.upgrade_fired_at[slot] = self.time;
        }
        let colour = family_colour(upgrade.family).faded(self.flash_strength());
        match upgrade_effect {
            UpgradeEffect::Column | UpgradeEffect::Row => {
                let [start, end] = [area.point(), area.point() + area.size()]
                    .map(|at| at.clamp(Vec2::ZERO, FIELD_SIZE));
                self.add_still(
                    Pool::Flashes,
                    Shape::Flash((end - start) / 2.0),
                    start.midpoint(end),
                    colour,
                    0.3,
                );
            }
            UpgradeEffect::Zap => self.bolt(from.center(), area.center(), colour),
            UpgradeEffect::Burst => self.ring(area.center(), area.w * 0.7, colour),
            UpgradeEffect::Mine | UpgradeEffect::Split | UpgradeEffect::Charge => {
                self.ring(area.center(), 22.0, colour)
            }
            UpgradeEffect::Meter | UpgradeEffect::Shoot => {
                self.spray(Shape::Spark, area.center(), vec2(0.0, -1.0), 0.6, 4, colour)
            }
            // These create something visible, so they need no extra effect.
            UpgradeEffect::Rock
            | UpgradeEffect::Gift
            | UpgradeEffect::Floor
            | UpgradeEffect::Gun
            | UpgradeEffect::Energy
            | UpgradeEffect::Explosive => {}
        }
    }

    /// Returns 1 just after the upgrade in `slot` has fired, fading to 0. It is weaker if flashes
    /// are off.
    pub(in crate::draw) fn upgrade_glow(&self, slot: usize) -> f32 {
        let glow = self
            .upgrade_fired_at
            .get(slot)
            .map_or(0.0, |at| 1.0 - ease_out((self.time - at) / GLOW_SECONDS));
        glow * self.flash_strength()
    }
}
