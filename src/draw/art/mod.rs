//! Every picture in the game, painted on demand at any size.

mod bonus;
mod brick;
mod cores;
mod figure;
mod icon;
mod logo;
mod pen;
mod rim;
mod special_bricks;
mod themed;
mod upgrade_icon;

use macroquad::math::{Rect, vec2};
use tiny_skia::Pixmap;

pub use figure::{Figure, Orientation};
pub use icon::Icon;
pub use logo::window_icon;
pub use rim::Rim;
pub use upgrade_icon::{PictureMotion, UpgradeIcon};

use super::{Rgba, grown};
use crate::collision::Sides;
use crate::game::LiveBrick;
use crate::level::theme::{Frame, Material, Shape};
use crate::level::{Bonus, Face};
use pen::{Pen, circle, polyline, rounded_rect, star};

/// Identifies a picture. A white picture takes on the colour that it is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Solid,
    Disc,
    /// A circle's outline, this many screen pixels wide.
    Outline(u8),
    /// A circle's outline that can be stretched to any size.
    Circle,
    /// A solid bar with one transparent row of pixels above and below, for antialiased lines.
    Band,
    Glow,
    /// The glow around a brick.
    Halo,
    /// The shock wave of an explosion.
    Ring,
    Shard,
    Ball,
    Star,
    /// A brick, and whether it has a high-contrast outline.
    Brick(LiveBrick, Material, bool),
    Frame(Frame),
    Scenery(Shape),
    Bonus(Bonus),
    /// A figure's name, and the frame of its animation.
    Figure(&'static str, u8),
    /// A band along some sides of the figure with this name.
    Rim(Rim, &'static str, Sides),
    /// A guardian's face, and whether the guardian is attacking.
    Face(Face, bool),
    /// The decoration around a guardian's body.
    Decoration(Face),
    UpgradeIcon(UpgradeIcon),
    /// An upgrade's picture without its tile.
    UpgradeSymbol(UpgradeIcon),
    Icon(Icon),
    Logo,
}

impl Art {
    pub(super) fn paint(self, width: u32, height: u32) -> Option<Pixmap> {
        // The length of the picture's shorter side, in the units that it is designed in.
        let short_side = match self {
            Art::Disc | Art::Outline(_) | Art::Band | Art::Figure(..) | Art::Rim(..) => {
                width.min(height) as f32
            }
            Art::Logo => logo::HEIGHT,
            _ => 20.0,
        };
        let mut pen = Pen::new(width, height, short_side)?;
        let bounds = pen.bounds();
        match self {
            Art::Solid => pen.shade(|_| 1.0),
            Art::Disc => pen.fill(rounded_rect(bounds, bounds.h / 2.0 - 1.0), Rgba::WHITE),
            Art::Outline(line) => {
                let line = f32::from(line);
                pen.stroke(
                    rounded_rect(grown(bounds, -line / 2.0), (bounds.h - line) / 2.0 - 1.0),
                    line,
                    Rgba::WHITE,
                );
            }
            Art::Circle => pen.stroke(circle(bounds.center(), 9.3), 0.95, Rgba::WHITE),
            Art::Band => pen.fill(
                rounded_rect(Rect { y: 1.0, h: height as f32 - 2.0, ..bounds }, 0.0),
                Rgba::WHITE,
            ),
            Art::Glow => pen.shade(|at| (1.0 - at.length_squared()).max(0.0).powi(3)),
            Art::Halo => pen.shade(|at| ((1.0 - at.x * at.x) * (1.0 - at.y * at.y)).powi(2)),
            Art::Ring => {
                pen.shade(|at| at.length().powi(9) * ((1.0 - at.length()) * 22.0).clamp(0.0, 1.5))
            }
            Art::Shard => {
                pen.fill(polyline([vec2(1.0, 4.0), vec2(19.0, 8.0), vec2(7.0, 18.0)]), Rgba::WHITE)
            }
            Art::Ball => pen.fill(rounded_rect(bounds, 6.0), Rgba::WHITE),
            Art::Star => pen.at(bounds.center() + vec2(0.0, 0.8), 1.0, |pen| {
                pen.fill(star(5, 9.0, 4.4), Rgba::WHITE);
                pen.stroke(star(5, 9.0, 4.4), 1.4, Rgba::WHITE);
            }),
            Art::Brick(live_brick, material, outlined) => {
                brick::paint(&mut pen, live_brick, material, outlined)
            }
            Art::Frame(frame) => themed::paint_frame(&mut pen, frame),
            Art::Scenery(shape) => themed::paint_drifting_sprite(&mut pen, shape),
            Art::Bonus(kind) => bonus::paint(&mut pen, kind),
            Art::Icon(icon) => icon.paint(&mut pen, bounds.center(), 1.25, Rgba::WHITE),
            Art::Figure(name, frame) => Figure::named(name).paint(&mut pen, frame),
            Art::Rim(rim, name, sides) => {
                Figure::named(name).paint(&mut pen, 0);
                rim.replace(&mut pen.picture, sides);
            }
            Art::Face(face, is_attacking) => cores::paint_face(&mut pen, face, is_attacking),
            Art::Decoration(face) => cores::paint_decoration(&mut pen, face),
            Art::UpgradeIcon(upgrade_icon) => upgrade_icon.paint(&mut pen),
            Art::UpgradeSymbol(upgrade_icon) => upgrade_icon.paint_symbol(&mut pen),
            Art::Logo => logo::paint(&mut pen),
        }
        Some(pen.picture)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;
    use crate::level::Brick;

    /// Returns where a picture's brightness changes sharply, which ignores its hues.
    fn edge_pattern(art: Art) -> Vec<bool> {
        let picture = art.paint(80, 40).unwrap();
        let grey: Vec<u32> = picture
            .pixels()
            .iter()
            .map(|pixel| {
                u32::from(pixel.red()) + u32::from(pixel.green()) + u32::from(pixel.blue())
            })
            .collect();
        grey.windows(2).map(|pair| pair[0].abs_diff(pair[1]) > 60).collect()
    }

    #[test]
    fn bricks_and_their_damage_differ_by_marks_and_not_only_by_colour() {
        let kinds = Brick::LEGEND
            .iter()
            .copied()
            .map(|(_, brick)| brick)
            .filter(|brick| !matches!(brick, Brick::Plain(_)));
        let mut live_bricks: Vec<LiveBrick> = kinds.map(LiveBrick::from).collect();
        live_bricks.extend([2, 1].map(|hits| LiveBrick { brick: Brick::Tough(3), hits }));
        live_bricks.push(Brick::Plain(crate::level::Colour::Red).into());
        let patterns: Vec<_> = live_bricks
            .iter()
            .map(|&live_brick| edge_pattern(Art::Brick(live_brick, Material::Glass, false)))
            .collect();
        for (index, a) in patterns.iter().enumerate() {
            for (other, b) in patterns[..index].iter().enumerate() {
                let differences = a.iter().zip(b).filter(|(a, b)| a != b).count();
                assert!(
                    differences > 12,
                    "{:?} and {:?} differ in {differences} pixels",
                    live_bricks[index],
                    live_bricks[other]
                );
            }
        }
    }

    #[test]
    fn every_bonus_has_a_unique_icon() {
        let bonuses = Bonus::LEGEND
            .iter()
            .copied()
            .map(|(_, bonus)| bonus)
            .filter(|bonus| !matches!(bonus, Bonus::Points(_)));
        let patterns: Vec<_> = bonuses.map(|bonus| edge_pattern(Art::Bonus(bonus))).collect();
        assert_eq!(patterns.iter().collect::<HashSet<_>>().len(), patterns.len());
    }

    #[test]
    fn every_upgrade_has_a_unique_icon() {
        let upgrades = &crate::game::voyage::CATALOGUE.upgrades;
        let unknown = Art::UpgradeIcon(UpgradeIcon::of("")).paint(40, 40).unwrap().take();
        let mut seen = HashSet::from([unknown]);
        for upgrade in upgrades.iter().map(|entry| &entry.upgrade) {
            assert!(
                seen.insert(
                    Art::UpgradeIcon(UpgradeIcon::of(&upgrade.id)).paint(40, 40).unwrap().take()
                ),
                "{}",
                upgrade.id
            );
        }
    }

    #[test]
    fn every_achievement_has_an_icon_of_its_own() {
        let paint = |id| Art::UpgradeIcon(UpgradeIcon::of(id)).paint(40, 40).unwrap().take();
        let mut seen = HashSet::from([paint("")]);
        for achievement in &crate::session::ACHIEVEMENTS {
            assert!(seen.insert(paint(achievement.icon)), "{}", achievement.id);
        }
    }

    #[test]
    fn pictures_can_be_painted_at_extreme_sizes() {
        let bricks = Material::VARIANTS.iter().flat_map(|&material| {
            Brick::LEGEND.iter().map(move |&(_, brick)| Art::Brick(brick.into(), material, true))
        });
        let others = [
            Art::Logo,
            Art::Figure("crab", 2),
            Art::Rim(Rim::Armour, "crab", Sides::TOP),
            Art::Outline(3),
            Art::Band,
            Art::Bonus(Bonus::Life),
        ];
        for art in bricks.chain(others) {
            for (width, height) in [(1, 1), (1, 30), (300, 2)] {
                assert_eq!(
                    art.paint(width, height).map(|picture| (picture.width(), picture.height())),
                    Some((width, height))
                );
            }
        }
    }
}
