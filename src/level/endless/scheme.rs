//! Colour schemes for a motif's bands. A scheme's name is the first word of the level's title.

use strum::VariantArray;

use crate::language::msg;
use crate::level::Colour::{self, *};
use crate::level::{Brick, Palette};
use crate::rng::Rng;

#[derive(Clone, Copy)]
pub struct Scheme {
    pub name: &'static str,
    colours: [Colour; 4],
}

impl Scheme {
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
            .flat_map(|&palette| Scheme::of_palette(palette))
            .map(|(name, _)| name)
    }

    pub fn pick(palette: Palette, rng: &mut Rng) -> Scheme {
        let (name, mut colours) = rng.pick(&Scheme::of_palette(palette));
        if rng.percent(25) {
            colours.reverse();
        }
        Scheme { name, colours }
    }

    pub fn brick(&self, band: i32) -> Brick {
        Brick::Plain(self.colours[band.rem_euclid(self.colours.len() as i32) as usize])
    }
}
