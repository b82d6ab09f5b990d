//! Generated levels, for Endless and Daily.
//!
//! A level is a `BrickPattern` drawn in a set of `BrickColours`, with a few modifiers and some
//! bonuses. It is drawn on one half of the field and mirrored. Every level can be cleared, because
//! the cells along the walls and the ceiling stay empty, unbreakable bricks go only below the
//! pattern in rows that have gaps, and shields are armoured only underneath.
//!
//! The order of the random draws decides every level. Adding, removing or reordering a draw changes
//! the levels that a seed gives.

mod bonuses;
mod colours;
mod enemies;
mod half_grid;
mod modifier;
mod patrol;
mod pattern;
#[cfg(test)]
mod tests;

use strum::VariantArray;

use super::{BUILT_IN_AUTHOR, Level, LevelSet, Palette};
use crate::language::tr;
use crate::rng::Rng;
use colours::BrickColours;
use half_grid::HalfGrid;
use pattern::BrickPattern;

const LEVEL_COUNT: usize = 1000;
const LEVELS_PER_PALETTE: usize = 5;
/// The *generator level* is a difficulty number for the bricks. It equals the level's index, up to
/// this limit.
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
    let (first_word, second_word) = title.split_once(' ')?;
    let mut pattern_names = BrickPattern::VARIANTS.iter().flat_map(|pattern| pattern.names());
    let pattern_name = pattern_names.find(|name| english_word(name) == second_word)?;
    let colours_name = BrickColours::names().find(|name| english_word(name) == first_word)?;
    Some(tr!("{0} {1} // a scheme and a motif", tr(colours_name), tr(pattern_name)))
}

/// Returns every title that a generated level can have.
#[cfg(test)]
pub fn titles() -> impl Iterator<Item = String> {
    let pattern_names = || BrickPattern::VARIANTS.iter().flat_map(|pattern| pattern.names());
    BrickColours::names()
        .flat_map(move |colours| pattern_names().map(move |pattern| title(colours, pattern)))
}

fn title(colours: &str, pattern: &str) -> String {
    format!("{} {}", english_word(colours), english_word(pattern))
}

/// Returns a message's English word without its translator's note. Titles are stored in English.
fn english_word(message: &str) -> &str {
    message.split(' ').next().unwrap_or(message)
}

pub struct Generator {
    rng: Rng,
    pattern_queue: Vec<BrickPattern>,
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator { rng: Rng::new(seed), pattern_queue: BrickPattern::VARIANTS.to_vec() }
    }

    /// Generates a level that is as hard as the Endless level at `index`.
    pub fn level(&mut self, index: usize, palette: Palette) -> Level {
        // Pick a pattern from the front half of the queue and move it to the back, so that it does
        // not repeat soon.
        let position = self.rng.index(self.pattern_queue.len() / 2);
        let pattern = self.pattern_queue.remove(position);
        self.pattern_queue.push(pattern);
        generate_level(index, pattern, palette, &mut self.rng)
    }
}

fn generate_level(index: usize, pattern: BrickPattern, palette: Palette, rng: &mut Rng) -> Level {
    let generator_level = (index as i32).min(MAX_GENERATOR_LEVEL);
    let colours = BrickColours::pick(palette, rng);
    let mut grid = HalfGrid::for_generator_level(generator_level, rng);
    pattern.draw(&mut grid, &colours, rng);
    modifier::apply(&mut grid, generator_level, rng);
    bonuses::place_bonuses(&mut grid, index, generator_level, rng);
    Level {
        title: title(colours.name, rng.pick(&pattern.names())),
        author: BUILT_IN_AUTHOR.into(),
        palette: Some(palette),
        scale: grid.scale,
        tiles: grid.tiles(),
        patrols: patrol::generate_patrol(&grid, &colours, generator_level, rng)
            .into_iter()
            .collect(),
        spawners: enemies::random_spawner(&grid, index, rng).into_iter().collect(),
        attacks: enemies::random_attacks(index, palette),
        ..Level::default()
    }
}
