//! The colours that a motif's bands take, and the word that each scheme gives a title.

use crate::level::Colour::{self, *};
use crate::level::{Brick, Palette};
use crate::rng::Rng;

#[derive(Clone, Copy)]
pub struct Scheme {
    pub name: &'static str,
    colours: [Colour; 4],
}

impl Scheme {
    pub fn pick(palette: Palette, rng: &mut Rng) -> Scheme {
        let (name, mut colours) = rng.pick(match palette {
            Palette::Tide => &[
                ("Glacial", [White, Cyan, Blue, Cyan]),
                ("Coral", [White, Orange, Magenta, Blue]),
                ("Sunlit", [Yellow, White, Cyan, Blue]),
                ("Sunken", [Yellow, Green, Cyan, Blue]),
                ("Pearly", [White, Magenta, Blue, Cyan]),
            ],
            Palette::Ember => &[
                ("Molten", [White, Yellow, Orange, Red]),
                ("Smouldering", [Yellow, Orange, Red, Grey]),
                ("Gilded", [Red, Yellow, Orange, Yellow]),
                ("Tempered", [Yellow, Orange, Magenta, Blue]),
                ("Crimson", [White, Red, Magenta, Red]),
            ],
            Palette::Grove => &[
                ("Verdant", [White, Yellow, Green, Cyan]),
                ("Autumn", [Red, Orange, Yellow, Green]),
                ("Blooming", [Yellow, Magenta, White, Green]),
                ("Dewy", [White, Green, Cyan, Blue]),
                ("Wild", [Yellow, Red, White, Green]),
            ],
            Palette::Void => &[
                ("Astral", [White, Cyan, Blue, Magenta]),
                ("Twilight", [Yellow, Orange, Magenta, Blue]),
                ("Lunar", [Yellow, White, Blue, Grey]),
                ("Auroral", [Green, Cyan, Blue, Magenta]),
                ("Neon", [Yellow, Magenta, Cyan, Magenta]),
            ],
        });
        if rng.percent(25) {
            colours.reverse();
        }
        Scheme { name, colours }
    }

    pub fn brick(&self, band: i32) -> Brick {
        Brick::Plain(self.colours[band.rem_euclid(self.colours.len() as i32) as usize])
    }
}
