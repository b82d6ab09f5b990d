//! Generated levels, for Endless and Daily.
//!
//! A level is a motif in a colour scheme, with a few twists and some prizes, drawn on
//! one half of the field and mirrored. Each can be cleared because of how it is built:
//! the lanes along the walls and ceiling stay open, whatever cannot be broken lies in
//! gapped rows below the picture, and shields are armoured only underneath.

mod canvas;
mod foes;
mod motif;
mod patrol;
mod prizes;
mod scheme;
#[cfg(test)]
mod tests;
mod twist;

use strum::VariantArray;

use super::{Level, LevelSet, OUR_NAME, Palette};
use crate::language::tr;
use crate::rng::Rng;
use canvas::Canvas;
use motif::Motif;
use scheme::Scheme;

const LEVELS: usize = 1000;
const LEVELS_PER_PALETTE: usize = 5;
/// Heat is how hard a level's bricks are. It rises by one with each level, up to this.
const FULL_HEAT: i32 = 60;

pub fn generate(seed: u64) -> LevelSet {
    let mut generator = Generator::new(seed);
    let first_palette = generator.rng.index(Palette::VARIANTS.len());
    let levels = (0..LEVELS).map(|index| {
        let turn = first_palette + index / LEVELS_PER_PALETTE;
        generator.level(index, Palette::VARIANTS[turn % Palette::VARIANTS.len()])
    });
    LevelSet { title: "Endless".into(), levels: levels.collect() }
}

/// `None` if no generated level has this title.
pub(super) fn shown_title(title: &str) -> Option<String> {
    let (scheme, motif) = title.split_once(' ')?;
    let mut motifs = Motif::VARIANTS.iter().flat_map(|motif| motif.names());
    let motif = motifs.find(|message| word(message) == motif)?;
    let scheme = Scheme::names().find(|message| word(message) == scheme)?;
    Some(tr!("{0} {1} // a scheme and a motif", tr(scheme), tr(motif)))
}

/// Every title that a level may be given.
#[cfg(test)]
pub fn titles() -> impl Iterator<Item = String> {
    let motifs = || Motif::VARIANTS.iter().flat_map(|motif| motif.names());
    Scheme::names().flat_map(move |scheme| motifs().map(move |motif| title(scheme, motif)))
}

fn title(scheme: &str, motif: &str) -> String {
    format!("{} {}", word(scheme), word(motif))
}

/// In English, as a title is stored.
fn word(message: &str) -> &str {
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

    /// One that is as hard as Endless's at `index`.
    pub fn level(&mut self, index: usize, palette: Palette) -> Level {
        // From the front half of the deck to its back, so that none returns soon.
        let motif = self.deck.remove(self.rng.index(self.deck.len() / 2));
        self.deck.push(motif);
        level(index, motif, palette, &mut self.rng)
    }
}

fn level(index: usize, motif: Motif, palette: Palette, rng: &mut Rng) -> Level {
    let heat = (index as i32).min(FULL_HEAT);
    let scheme = Scheme::pick(palette, rng);
    let mut canvas = Canvas::for_heat(heat, rng);
    motif.draw(&mut canvas, &scheme, rng);
    twist::apply(&mut canvas, heat, rng);
    prizes::hide(&mut canvas, index, heat, rng);
    Level {
        title: title(scheme.name, rng.pick(&motif.names())),
        author: OUR_NAME.into(),
        palette: Some(palette),
        scale: canvas.scale,
        tiles: canvas.tiles(),
        patrols: patrol::below(&canvas, &scheme, heat, rng).into_iter().collect(),
        spawners: foes::spawner(&canvas, index, rng).into_iter().collect(),
        attacks: foes::attacks(index, palette),
        ..Level::default()
    }
}
