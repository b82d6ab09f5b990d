//! The visual effects of a voyage's upgrades, each in its upgrade's colour.

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::Shape;
use super::{Pool, Vfx};
use crate::draw::art::UpgradeIcon;
use crate::draw::colours::GOLD;
use crate::draw::{FIELD_SIZE, Rgba, ease_out};
use crate::game::Game;
use crate::game::voyage::{Pattern, UpgradeEffect, Version2Effect};
use crate::language::tr;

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
        let colour = UpgradeIcon::of(&upgrade.id).colour().faded(self.flash_strength());
        use UpgradeEffect::*;
        match upgrade_effect {
            Hit(pattern) | Mark(_, pattern) => {
                self.show_reach(pattern, from.center(), area, colour)
            }
            Version2(Version2Effect::Column | Version2Effect::Row) => {
                let [start, end] = [area.point(), area.point() + area.size()]
                    .map(|at| at.clamp(Vec2::ZERO, FIELD_SIZE));
                self.ray(start, end, colour);
            }
            Version2(Version2Effect::Zap) => self.bolt(from.center(), area.center(), colour),
            Version2(Version2Effect::Burst) => self.ring(area.center(), area.w * 0.7, colour),
            Tunnel | Seek => {
                self.ray(from.center(), area.center(), colour);
                self.ring(area.center(), 30.0, colour);
            }
            Plant(_)
            | Harden(_)
            | Armour(_)
            | Split
            | Charge
            | Rebound
            | Halt
            | Version2(Version2Effect::Mine) => self.ring(area.center(), 22.0, colour),
            Coins => self.add_rising_text(
                Pool::Flashes,
                Shape::Text(tr("+ coin").into(), 14.0),
                area.center(),
                GOLD,
                0.9,
            ),
            Meter | Shoot => {
                self.spray(Shape::Spark, area.center(), vec2(0.0, -1.0), 0.6, 4, colour)
            }
            // These create or change something visible, so they need no extra effect.
            Attack(_)
            | Drain
            | Gift
            | Floor
            | Gun
            | Energy
            | Explosive
            | Shrink
            | Darkness
            | Hurry
            | Version2(Version2Effect::Rock) => {}
        }
    }

    /// Shows how an effect got from where it started to one of its targets.
    fn show_reach(&mut self, pattern: Pattern, from: Vec2, target: Rect, colour: Rgba) {
        use Pattern::*;
        let to = target.center();
        match pattern {
            Nearest | Random => self.bolt(from, to, colour),
            Row | Column | Above | Below | Cross | Diagonal => self.ray(from, to, colour),
            Around | Alike | Marked(_) => self.ring(to, 20.0, colour),
            Lowest => self.ray(
                vec2(target.x, target.bottom()),
                vec2(target.right(), target.bottom()),
                colour,
            ),
        }
    }

    fn ray(&mut self, from: Vec2, to: Vec2, colour: Rgba) {
        self.add_static(
            Pool::Flashes,
            Shape::Flash((to - from) / 2.0),
            from.midpoint(to),
            colour,
            0.3,
        );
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
