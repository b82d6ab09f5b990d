//! Generated levels, for Endless and Daily.
//!
//! A level is a motif (a shape) in a colour scheme, with a few modifiers and some bonuses. It is
//! drawn on one half of the field and mirrored. Every level can be cleared by construction: the
//! lanes along the walls and ceiling stay open, unbreakable bricks go only in rows with gaps below
//! the picture, and shields are armoured only underneath.
//!
//! The order of the random draws decides every level. Adding, removing or reordering a draw changes
//! the levels that a seed gives.

mod bonuses;
mod canvas;
mod enemies;
mod modifier;
mod motif;
mod patrol;
mod scheme;
#[cfg(test)]
mod tests;

use strum::VariantArray;

use super::{BUILT_IN_AUTHOR, Level, LevelSet, Palette};
use crate::language::tr;
use crate::rng::Rng;
use canvas::Canvas;
use motif::Motif;
use scheme::Scheme;

const LEVEL_COUNT: usize = 1000;
const LEVELS_PER_PALETTE: usize = 5;
/// The generator level sets how difficult the bricks are. It is the level's index, up to this
/// limit.
const MAX_GENERATOR_LEVEL: i32 = 60;

pub fn generate(seed: u64) -> LevelSet {
    let mut generator = Generator::new(seed);
    let first_palette = generator.rng.index(Palette::VARIANTS.len());
    let levels = (0..LEVEL_COUNT).map(|index| {
        let palette_index = first_palette + index / LEVELS_PER_PALETTE;
        generator.level(index, Palette::VARIANTS[palette_index % Palette::VARIANTS.len()])
    });
    LevelSet { title: "Endless".into(), levels: levels.collect() }
}

/// Translates a generated level's title. Returns `None` if the generator cannot produce this title.
pub(super) fn translated_title(title: &str) -> Option<String> {
    let (scheme, motif) = title.split_once(' ')?;
    let mut motifs = Motif::VARIANTS.iter().flat_map(|motif| motif.names());
    let motif = motifs.find(|message| english_word(message) == motif)?;
    let scheme = Scheme::names().find(|message| english_word(message) == scheme)?;
    Some(tr!("{0} {1} // a scheme and a motif", tr(scheme), tr(motif)))
}

/// Every title that a level may be given.
#[cfg(test)]
pub fn titles() -> impl Iterator<Item = String> {
    let motifs = || Motif::VARIANTS.iter().flat_map(|motif| motif.names());
    Scheme::names().flat_map(move |scheme| motifs().map(move |motif| title(scheme, motif)))
}

fn title(scheme: &str, motif: &str) -> String {
    format!("{} {}", english_word(scheme), english_word(motif))
}

/// Returns a message's English word without its translator's note. Titles are stored in English.
fn english_word(message: &str) -> &str {
    message.split(' ').next().unwrap_or(message)
}

pub struct Generator {
    rng: Rng,
    deck: Vec<Motif>,
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator { rng: Rng::new(seed), deck: Motif::VARIANTS.to_vec() }
    }

    /// Generates a level that is as hard as the Endless level at `index`.
    pub fn level(&mut self, index: usize, palette: Palette) -> Level {
        // Move a motif from the front half of the deck to the back, so that it does not repeat
        // soon.
        let motif = self.deck.remove(self.rng.index(self.deck.len() / 2));
        self.deck.push(motif);
        level(index, motif, palette, &mut self.rng)
    }
}

fn level(index: usize, motif: Motif, palette: Palette, rng: &mut Rng) -> Level {
    let generator_level = (index as i32).min(MAX_GENERATOR_LEVEL);
    let scheme = Scheme::pick(palette, rng);
    let mut canvas = Canvas::for_generator_level(generator_level, rng);
    motif.draw(&mut canvas, &scheme, rng);
    modifier::apply(&mut canvas, generator_level, rng);
    bonuses::place(&mut canvas, index, generator_level, rng);
    Level {
        title: title(scheme.name, rng.pick(&motif.names())),
        author: BUILT_IN_AUTHOR.into(),
        palette: Some(palette),
        scale: canvas.scale,
        tiles: canvas.tiles(),
        patrols: patrol::generate(&canvas, &scheme, generator_level, rng).into_iter().collect(),
        spawners: enemies::spawner(&canvas, index, rng).into_iter().collect(),
        attacks: enemies::attacks(index, palette),
        ..Level::default()
    }
}
