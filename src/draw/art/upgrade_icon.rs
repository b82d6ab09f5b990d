//! An upgrade's icon. It shows the family's colour, a picture of the effect and a marker for the
//! trigger.

use macroquad::math::{Rect, vec2};

use super::Icon;
use super::pen::{Pen, circle, parse_path, rounded_rect, vertical_gradient};
use crate::draw::colours::{BAD, GOLD, family_colour};
use crate::draw::{Rgba, grown};
use crate::game::voyage::{Stat, Trigger, Upgrade, UpgradeEffect, UpgradeFamily};
use crate::level::{Bonus, Effect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpgradeIcon {
    family: UpgradeFamily,
    is_fusion: bool,
    rule: Option<(Trigger, UpgradeEffect)>,
    stat: Option<Stat>,
    has_drawback: bool,
    /// Whether the effect fires only on every nth trigger.
    is_periodic: bool,
}

enum Picture {
    /// The icon of a bonus, reused.
    BonusIcon(Bonus),
    /// A stroked path and a filled path, both within 7 units of the centre.
    Paths(&'static str, &'static str),
}

impl UpgradeIcon {
    pub fn of(upgrade: &Upgrade) -> UpgradeIcon {
        let rule = upgrade.rules.first().map(|rule| (rule.on, rule.does));
        UpgradeIcon {
            family: upgrade.family,
            is_fusion: upgrade.is_fusion(),
            is_periodic: upgrade.rules.first().is_some_and(|rule| rule.every > 1),
            rule,
            stat: upgrade.stats.first().map(|stat| stat.0),
            has_drawback: upgrade.stats.iter().any(|&(stat, by)| stat.is_drawback(by.into())),
        }
    }

    pub(super) fn paint(self, pen: &mut Pen) {
        let tile = grown(pen.bounds(), -0.6);
        let colour = family_colour(self.family);
        let (background, symbol_colour, rim) = if self.is_fusion {
            (
                [colour.paler(0.3), colour.with_brightness(0.75)],
                colour.with_brightness(0.12),
                GOLD.paler(0.4),
            )
        } else {
            (
                [colour.with_brightness(0.36), colour.with_brightness(0.16)],
                colour.paler(0.55),
                colour,
            )
        };
        pen.fill(rounded_rect(tile, 4.0), vertical_gradient(tile, &background));
        pen.stroke(rounded_rect(tile, 4.0), 0.9, rim);
        if self.has_drawback {
            pen.fill(parse_path("M 12 1 16 1 Q 19 1 19 4 L 19 8 Z"), BAD);
        }
        match self.picture() {
            Picture::BonusIcon(bonus) => {
                Icon::Bonus(bonus).paint(pen, tile.center(), 0.66, symbol_colour)
            }
            Picture::Paths(stroked, filled) => pen.at(tile.center(), 0.72, |pen| {
                pen.stroke(parse_path(stroked), 1.7, symbol_colour);
                pen.fill(parse_path(filled), symbol_colour);
            }),
        }
        if let Some((trigger, _)) = self.rule {
            trigger_marker(pen, tile, trigger);
        }
    }

    fn picture(self) -> Picture {
        use Picture::{BonusIcon, Paths};
        let timed = |effect| BonusIcon(Bonus::Timed(effect));
        match (self.rule.map(|rule| rule.1), self.stat) {
            (Some(UpgradeEffect::Column), _) => {
                Paths("M 0 -7 0 7 M -4 3 0 7 4 3 M -4 -3 0 -7 4 -3", "")
            }
            (Some(UpgradeEffect::Row), _) if self.is_periodic => {
                Paths("M -5 7 -3 -6", "M -4 -7 Q 6 -8 7.6 1 Q 3 -4.6 -3.6 -3.6 Z")
            }
            (Some(UpgradeEffect::Row), _) => {
                Paths("M -7 0 7 0 M 3 -4 7 0 3 4 M -3 -4 -7 0 -3 4", "")
            }
            (Some(UpgradeEffect::Burst), _) => Paths("O 0 0 6.4 O 0 0 3.2", ""),
            (Some(UpgradeEffect::Zap), _) => {
                Paths("M -6 -6 1 -2 -2 1 6 6 M 6 6 5.4 2 M 6 6 2 6.4", "")
            }
            (Some(UpgradeEffect::Mine), _) => Paths("M 2 -3 Q 3 -7 6.6 -6", "O -1 2 5"),
            (Some(UpgradeEffect::Charge), _) => {
                Paths("M -4.6 -1 0 -5.6 4.6 -1", "M -2.6 1 2.6 1 2.6 6.2 -2.6 6.2 Z")
            }
            (Some(UpgradeEffect::Split), _) | (None, Some(Stat::Balls)) => BonusIcon(Bonus::Double),
            (Some(UpgradeEffect::Shoot), Some(Stat::Force)) => {
                Paths("", "M -3.4 7 -3.4 -1 Q -3 -6 0 -7.4 Q 3 -6 3.4 -1 L 3.4 7 Z")
            }
            (Some(UpgradeEffect::Shoot), _) => Paths("M -5 5 -5 -1 M 0 2 0 -6 M 5 5 5 -1", ""),
            (Some(UpgradeEffect::Rock), _) => {
                Paths("M -3 -7 -3 -4.6 M 3 -7 3 -4.6", "M -4 -2 3 -2.6 6 2 3.6 7 -3 7 -6 3 Z")
            }
            (Some(UpgradeEffect::Gift), _) => {
                Paths("M -6 -2 6 -2 6 6 -6 6 Z M 0 -2 0 6 M 0 -2 -3.4 -6 M 0 -2 3.4 -6", "")
            }
            (Some(UpgradeEffect::Meter), _) => {
                Paths("M -7 -3.4 7 -3.4 7 3.4 -7 3.4 Z", "M -7 -3 2 -3 2 3 -7 3 Z")
            }
            (Some(UpgradeEffect::Floor), _) | (None, Some(Stat::Net)) => timed(Effect::Floor),
            (Some(UpgradeEffect::Gun), _) => timed(Effect::Gun),
            (Some(UpgradeEffect::Energy), _) => timed(Effect::Energy),
            (Some(UpgradeEffect::Explosive), _) | (None, Some(Stat::BlastReach)) => {
                timed(Effect::Explosive)
            }
            (None, Some(Stat::Lives)) => BonusIcon(Bonus::Life),
            (None, Some(Stat::PaddleWidth)) => BonusIcon(Bonus::Wider),
            (None, Some(Stat::StrikeWidth)) => BonusIcon(Bonus::Strike),
            (None, Some(Stat::BallSpeed)) => timed(Effect::Slow),
            (None, Some(Stat::SmashPower)) => {
                Paths("M 0 -1 0 7", "M -6 -6.4 6 -6.4 6 -0.6 -6 -0.6 Z")
            }
            (None, Some(Stat::Weight | Stat::Force | Stat::Hardness)) => {
                Paths("O 0 -4 2.2", "M -4 -2 4 -2 6.6 6.4 -6.6 6.4 Z")
            }
            (None, Some(Stat::SmashWindow)) => {
                Paths("O 0 0 6.4", "M -2.4 -2.4 2.4 -2.4 2.4 2.4 -2.4 2.4 Z")
            }
            (None, Some(Stat::SwerveTurn | Stat::SwerveDrain)) => {
                Paths("M -5 7 Q -5 -4 6 -4 M 2.6 -7 6 -4 2.6 -1", "")
            }
            (None, Some(Stat::Points) | None) => Paths(
                "",
                "M -7 3 7 3 4.6 6.6 -4.6 6.6 Z M -0.6 -7 5.6 1.6 -0.6 1.6 Z M -2 -4 -2 1.6 -6 1.6 Z",
            ),
        }
    }
}

/// Marks the trigger. A trigger that is a hit on some side highlights that edge of the tile.
/// Any other trigger gets a badge in the top left corner.
fn trigger_marker(pen: &mut Pen, tile: Rect, trigger: Trigger) {
    let (edges, badge) = match trigger {
        Trigger::Top => ("M 5 1.6 15 1.6", ""),
        Trigger::Bottom => ("M 5 18.4 15 18.4", ""),
        Trigger::Side => ("M 1.6 5 1.6 15 M 18.4 5 18.4 15", ""),
        Trigger::Corner => ("M 1.8 6 1.8 1.8 6 1.8 M 18.2 14 18.2 18.2 14 18.2", ""),
        Trigger::Wall => ("M 1.6 3 1.6 6 M 1.6 8.5 1.6 11.5 M 1.6 14 1.6 17", ""),
        Trigger::Ceiling => ("M 3 1.6 6 1.6 M 8.5 1.6 11.5 1.6 M 14 1.6 17 1.6", ""),
        Trigger::Return => ("M 3 18.4 6 18.4 M 8.5 18.4 11.5 18.4 M 14 18.4 17 18.4", ""),
        Trigger::Middle => ("M 8.5 18.4 11.5 18.4", ""),
        Trigger::End => ("M 3 18.4 6 18.4 M 14 18.4 17 18.4", ""),
        Trigger::Smash => ("", "M -1.8 1 0 -1 1.8 1"),
        Trigger::SmashHit => ("", "M -1.6 0 0 -1.6 1.6 0 M -1.6 2 0 0.4 1.6 2"),
        Trigger::BankHit => ("", "M 1 -1.8 -1.2 0 1 1.8"),
        Trigger::SwerveHit => ("", "M -1.4 1.8 Q -1.4 -1.4 1.8 -1.4"),
        Trigger::Strike => ("", "M 0 -2 0 2"),
        Trigger::Blast => ("", "M -2 0 2 0 M -1 -1.7 1 1.7 M -1 1.7 1 -1.7"),
        Trigger::Break => ("", "M -1.7 -1 1.7 -1 1.7 1 -1.7 1 Z"),
        Trigger::Catch => ("", "M -1.7 -1 -1.7 1.2 1.7 1.2 1.7 -1"),
        Trigger::Serve => ("", "O 0 0 0.8"),
        Trigger::BallLost => ("", "M -1.4 -1.4 1.4 1.4 M -1.4 1.4 1.4 -1.4"),
        Trigger::Second => ("", "M 0 -1.9 0 0 1.5 0.8"),
    };
    pen.stroke(parse_path(edges), 1.5, Rgba::WHITE);
    if !badge.is_empty() {
        let centre = tile.point() + vec2(3.4, 3.4);
        pen.fill(circle(centre, 3.5), Rgba::WHITE);
        pen.at(centre, 1.0, |pen| pen.stroke(parse_path(badge), 0.95, Rgba::BLACK));
    }
}
