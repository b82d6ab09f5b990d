//! The sets of brick colours that generated levels use.

use strum::VariantArray;

use crate::language::msg;
use crate::level::Colour::{self, *};
use crate::level::{Brick, Palette};
use crate::rng::Rng;

/// Four colours that go together. The note for translators calls them a "scheme".
#[derive(Clone, Copy)]
pub struct BrickColours {
    /// The first word of the level's title.
    pub name: &'static str,
    by_band: [Colour; 4],
}

impl BrickColours {
    fn of_palette(palette: Palette) -> [(&'static str, [Colour; 4]); 5] {
        match palette {
            Palette::Tide => [
                (msg("Glacial // scheme"), [White, Cyan, Blue, Cyan]),
                (msg("Coral // scheme"), [White, Orange, Magenta, Blue]),
                (msg("Sunlit // scheme"), [Yellow, White, Cyan, Blue]),
                (msg("Sunken // scheme"), [Yellow, Green, Cyan, Blue]),
                (msg("Pearly // scheme"), [White, Magenta, Blue, Cyan]),
            ],
            Palette::Ember => [
                (msg("Molten // scheme"), [White, Yellow, Orange, Red]),
                (msg("Smouldering // scheme"), [Yellow, Orange, Red, Grey]),
                (msg("Gilded // scheme"), [Red, Yellow, Orange, Yellow]),
                (msg("Tempered // scheme"), [Yellow, Orange, Magenta, Blue]),
                (msg("Crimson // scheme"), [White, Red, Magenta, Red]),
            ],
            Palette::Grove => [
                (msg("Verdant // scheme"), [White, Yellow, Green, Cyan]),
                (msg("Autumn // scheme"), [Red, Orange, Yellow, Green]),
                (msg("Blooming // scheme"), [Yellow, Magenta, White, Green]),
                (msg("Dewy // scheme"), [White, Green, Cyan, Blue]),
                (msg("Wild // scheme"), [Yellow, Red, White, Green]),
            ],
            Palette::Void => [
                (msg("Astral // scheme"), [White, Cyan, Blue, Magenta]),
                (msg("Twilight // scheme"), [Yellow, Orange, Magenta, Blue]),
                (msg("Lunar // scheme"), [Yellow, White, Blue, Grey]),
                (msg("Auroral // scheme"), [Green, Cyan, Blue, Magenta]),
                (msg("Neon // scheme"), [Yellow, Magenta, Cyan, Magenta]),
            ],
        }
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Palette::VARIANTS
            .iter()
            .flat_map(|&palette| BrickColours::of_palette(palette))
            .map(|(name, _)| name)
    }

    pub fn pick(palette: Palette, rng: &mut Rng) -> BrickColours {
        let (name, mut colours) = rng.pick(&BrickColours::of_palette(palette));
        if rng.percent(25) {
            colours.reverse();
        }
        BrickColours { name, by_band: colours }
    }

    /// Returns the plain brick for a pattern's colour band. The colours repeat after the fourth
    /// band.
    pub fn brick(&self, band: i32) -> Brick {
        Brick::Plain(self.by_band[band.rem_euclid(self.by_band.len() as i32) as usize])
    }
}
