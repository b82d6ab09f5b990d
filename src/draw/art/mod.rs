//! Every picture in the game, painted on demand at any size.

mod bonus;
mod brick;
mod emblem;
mod foes;
mod icon;
mod logo;
mod pen;
mod place;
mod toys;

use macroquad::math::{Rect, Vec2, vec2};
use tiny_skia::Pixmap;

pub use emblem::Emblem;
pub use icon::Icon;
pub use logo::window_icon;

use super::{Rgba, grown};
use crate::game::LiveBrick;
use crate::level::{Bonus, Face, Missile, Species};
use crate::theme::{Frame, Material, Shape};
use pen::{Pen, circle, down, rounded, star, through};

/// Pictures in white take the colour that they are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    Solid,
    Disc,
    /// A circle's outline, this many screen pixels wide.
    Hoop(u8),
    /// A circle's outline that can be stretched to any size.
    Circle,
    /// Solid, but for a clear pixel above and below.
    Band,
    Glow,
    /// The light round a brick.
    Halo,
    /// A blast's wave.
    Ring,
    Shard,
    Ball,
    Star,
    /// The paddle's body. It is drawn in three slices, to fit any width.
    Paddle,
    /// A brick, and whether it has a high-contrast outline.
    Brick(LiveBrick, Material, bool),
    Frame(Frame),
    Scenery(Shape),
    Bonus(Bonus),
    /// With the hits that it has left.
    Enemy(Species, u8),
    /// And whether it is attacking.
    Face(Face, bool),
    Trim(Face),
    Missile(Missile),
    Emblem(Emblem),
    Icon(Icon),
    Logo,
}

impl Art {
    pub(super) fn paint(self, width: u32, height: u32) -> Option<Pixmap> {
        let short_side = match self {
            Art::Disc | Art::Hoop(_) | Art::Band => width.min(height) as f32,
            Art::Logo => logo::HEIGHT,
            _ => 20.0,
        };
        let mut pen = Pen::new(width, height, short_side)?;
        let all = pen.bounds();
        match self {
            Art::Solid => pen.shade(|_| 1.0),
            Art::Disc => pen.fill(rounded(all, all.h / 2.0 - 1.0), Rgba::WHITE),
            Art::Hoop(line) => {
                let line = f32::from(line);
                pen.stroke(
                    rounded(grown(all, -line / 2.0), (all.h - line) / 2.0 - 1.0),
                    line,
                    Rgba::WHITE,
                );
            }
            Art::Circle => pen.stroke(circle(all.center(), 9.3), 0.95, Rgba::WHITE),
            Art::Band => {
                pen.fill(rounded(Rect { y: 1.0, h: height as f32 - 2.0, ..all }, 0.0), Rgba::WHITE)
            }
            Art::Glow => pen.shade(|at| (1.0 - at.length_squared()).max(0.0).powi(3)),
            Art::Halo => pen.shade(|at| ((1.0 - at.x * at.x) * (1.0 - at.y * at.y)).powi(2)),
            Art::Ring => {
                pen.shade(|at| at.length().powi(9) * ((1.0 - at.length()) * 22.0).clamp(0.0, 1.5))
            }
            Art::Shard => {
                pen.fill(through([vec2(1.0, 4.0), vec2(19.0, 8.0), vec2(7.0, 18.0)]), Rgba::WHITE)
            }
            Art::Ball => pen.fill(rounded(all, 6.0), Rgba::WHITE),
            Art::Star => pen.at(all.center() + vec2(0.0, 0.8), 1.0, |pen| {
                pen.fill(star(5, 9.0, 4.4), Rgba::WHITE);
                pen.stroke(star(5, 9.0, 4.4), 1.4, Rgba::WHITE);
            }),
            Art::Paddle => paddle(&mut pen),
            Art::Brick(block, material, outlined) => {
                brick::paint(&mut pen, block, material, outlined)
            }
            Art::Frame(frame) => place::frame(&mut pen, frame),
            Art::Scenery(shape) => place::drifter(&mut pen, shape),
            Art::Bonus(kind) => bonus::paint(&mut pen, kind),
            Art::Icon(icon) => icon.paint(&mut pen, all.center(), 1.25, Rgba::WHITE),
            Art::Enemy(species, hits) => foes::enemy(&mut pen, species, hits),
            Art::Face(face, is_angry) => foes::face(&mut pen, face, is_angry),
            Art::Trim(face) => foes::trim(&mut pen, face),
            Art::Emblem(emblem) => emblem.paint(&mut pen),
            Art::Missile(missile) => foes::missile(&mut pen, missile),
            Art::Logo => logo::paint(&mut pen),
        }
        Some(pen.picture)
    }
}

fn paddle(pen: &mut Pen) {
    let all = pen.bounds();
    pen.fill(
        rounded(all, 7.0),
        down(all, &[0xf4f8ff, 0xc3cee6, 0x8e9bbd, 0x566288].map(Rgba::hex)),
    );
    let groove = Rect::new(6.0, 6.0, all.w - 12.0, 8.0);
    pen.fill(rounded(groove.offset(Vec2::Y), 4.0), Rgba::WHITE.faded(0.45));
    pen.fill(rounded(groove, 4.0), Rgba::hex(0x0b1024));
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use strum::VariantArray;

    use super::*;
    use crate::level::Brick;

    /// A picture's lights and darks, with its colours thrown away.
    fn pattern(art: Art) -> Vec<bool> {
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
            .into_iter()
            .map(|(_, brick)| brick)
            .filter(|brick| !matches!(brick, Brick::Plain(_)));
        let mut blocks: Vec<LiveBrick> = kinds.map(LiveBrick::from).collect();
        blocks.extend([2, 1].map(|hits| LiveBrick { brick: Brick::Tough(3), hits }));
        blocks.push(Brick::Plain(crate::level::Colour::Red).into());
        let patterns: Vec<_> = blocks
            .iter()
            .map(|&block| pattern(Art::Brick(block, Material::Glass, false)))
            .collect();
        for (index, a) in patterns.iter().enumerate() {
            for (other, b) in patterns[..index].iter().enumerate() {
                let differences = a.iter().zip(b).filter(|(a, b)| a != b).count();
                assert!(
                    differences > 12,
                    "{:?} and {:?} differ in {differences} pixels",
                    blocks[index],
                    blocks[other]
                );
            }
        }
    }

    #[test]
    fn every_bonus_has_an_icon_of_its_own() {
        let bonuses = Bonus::LEGEND
            .iter()
            .copied()
            .map(|(_, bonus)| bonus)
            .filter(|bonus| !matches!(bonus, Bonus::Points(_)));
        let patterns: Vec<_> = bonuses.map(|bonus| pattern(Art::Bonus(bonus))).collect();
        assert_eq!(patterns.iter().collect::<HashSet<_>>().len(), patterns.len());
    }

    #[test]
    fn every_upgrade_has_an_icon_of_its_own() {
        let upgrades = &crate::voyage::CATALOGUE.upgrades;
        let mut seen = HashSet::new();
        for upgrade in upgrades.iter().map(|entry| &entry.upgrade) {
            assert!(
                seen.insert(Art::Emblem(Emblem::of(upgrade)).paint(40, 40).unwrap().take()),
                "{}",
                upgrade.id
            );
        }
    }

    #[test]
    fn pictures_survive_any_size() {
        let bricks = Material::VARIANTS.iter().flat_map(|&material| {
            Brick::LEGEND.map(|(_, brick)| Art::Brick(brick.into(), material, true))
        });
        for art in
            bricks.chain([Art::Logo, Art::Paddle, Art::Hoop(3), Art::Band, Art::Bonus(Bonus::Life)])
        {
            for (width, height) in [(1, 1), (1, 30), (300, 2)] {
                assert_eq!(
                    art.paint(width, height).map(|picture| (picture.width(), picture.height())),
                    Some((width, height))
                );
            }
        }
    }
}
