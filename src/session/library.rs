//! Every set that can be played, with its stars, and the search through them.

use std::path::PathBuf;

use super::new_game::{Identity, levels_reached};
use super::{NewGame, Notice, Session};
use crate::file::FileError;
use crate::game::Mode;
use crate::level::{self, LevelSet, Playlist, builtin};
use crate::platform::game_seed;
use crate::platform::jobs::Job;
use crate::platform::unicode::without_accents;
use crate::replay::SetId;
use crate::rng::Rng;
use crate::store::{Bests, League, SetFingerprint, Stars, set_files};

const SHUFFLED: &str = "All levels, shuffled";

pub struct LibrarySet {
    pub set: LevelSet,
    /// `None` for a built-in set.
    pub file: Option<PathBuf>,
    /// For each level.
    pub stars: Vec<Option<Stars>>,
    id: Option<SetId>,
    mode: Mode,
    fingerprint: SetFingerprint,
    /// For each level, all that a search can match, folded.
    words: Vec<String>,
}

/// Which of the sets the browser lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    All,
    Favourites,
    Recent,
}

pub struct Library {
    pub sets: Vec<LibrarySet>,
    /// The sets that are still being read.
    incoming: Job<Result<LibrarySet, FileError>>,
}

impl LibrarySet {
    fn new(set: LevelSet, file: Option<PathBuf>, mode: Mode) -> LibrarySet {
        let words = |level: &level::Level| {
            folded(&format!(
                "{} {} {}",
                builtin::translated_title(&set.title),
                level.translated_title(),
                level.author
            ))
        };
        let (fingerprint, words) =
            (SetFingerprint::of(&set, file.as_deref()), set.levels.iter().map(words).collect());
        LibrarySet { set, file, stars: Vec::new(), id: None, mode, fingerprint, words }
    }

    pub fn name(&self) -> String {
        builtin::translated_title(&self.fingerprint.name())
    }

    /// The levels that have every word of `query`.
    pub fn matches(&self, query: &str) -> Vec<usize> {
        let query = folded(query);
        (0..self.words.len())
            .filter(|&level| query.split_whitespace().all(|word| self.words[level].contains(word)))
            .collect()
    }

    /// Built-in levels open one by one. Those of any other set are all there to choose from.
    pub fn is_open(&self, level: usize) -> bool {
        self.file.is_some() || level <= levels_reached(&self.stars)
    }

    pub(super) fn stars_won(&self) -> usize {
        self.stars.iter().flatten().map(|stars| stars.count()).sum()
    }

    /// The first level that has not been reached, or else the last.
    pub fn frontier(&self) -> usize {
        levels_reached(&self.stars).min(self.stars.len() - 1)
    }

    /// A game from this level on, if it is open.
    pub fn game_from(&self, level: usize) -> Option<NewGame> {
        self.is_open(level).then(|| NewGame::new(self.mode, &self.set, level, self.file.as_deref()))
    }
}

impl Library {
    pub fn is_filling(&self) -> bool {
        self.incoming.is_running()
    }

    /// The levels of every set that is not built in, in any order, if there are any.
    pub fn shuffled(&self) -> Option<NewGame> {
        let installed = self.sets.iter().filter(|set| set.file.is_some());
        let mut levels = Vec::from_iter(
            installed.flat_map(|set| &set.set.levels).filter(|level| !level.is_empty()),
        );
        let mut rng = Rng::new(game_seed());
        (1..levels.len()).for_each(|index| levels.swap(index, rng.index(index + 1)));
        let levels = Playlist::as_many_as_fit(levels.into_iter())?;
        Some(NewGame::of_levels(Mode::Campaign, Identity::Known(SHUFFLED.into()), SHUFFLED, levels))
    }
}

impl Session {
    /// The built-in sets at once, with the player's own and LBreakout's to come.
    pub fn open_library(&mut self) -> Library {
        let (disk, own) = (self.store.disk().clone(), self.store.levels_folder());
        let files = set_files(&disk, &own).into_iter().map(move |path| {
            Ok(LibrarySet::new(level::load(&disk, &path)?.set, Some(path), Mode::Campaign))
        });
        let built_in = [(builtin::campaign(), Mode::Campaign), (builtin::swarm(), Mode::Swarm)];
        let sets = built_in.map(|(set, mode)| self.with_stars(LibrarySet::new(set, None, mode)));
        Library { sets: sets.into(), incoming: Job::start(files) }
    }

    pub fn campaign(&mut self) -> LibrarySet {
        self.with_stars(LibrarySet::new(builtin::campaign(), None, Mode::Campaign))
    }

    /// Takes in the sets that have been read. Tells whether there were any.
    pub fn fill_library(&mut self, library: &mut Library) -> bool {
        let known = library.sets.len();
        while let Some(read) = library.incoming.poll() {
            match read {
                Ok(set) => library.sets.push(self.with_stars(set)),
                Err(error) => self.notices.push(Notice::Trouble(error.to_string())),
            }
        }
        library.sets.len() > known
    }

    fn with_stars(&mut self, set: LibrarySet) -> LibrarySet {
        let id = self.store.id_if_known(&set.fingerprint);
        LibrarySet { stars: self.store.progress().stars(id.as_ref(), &set.fingerprint), id, ..set }
    }

    /// Where a set stands on a shelf, if it is on it. Those that tie keep the library's order.
    pub fn place_on(&self, shelf: Shelf, set: &LibrarySet) -> Option<usize> {
        let progress = self.store.progress();
        match shelf {
            Shelf::All => Some(0),
            Shelf::Favourites => progress.favourites.contains(set.id.as_ref()?).then_some(0),
            Shelf::Recent => progress.recent.iter().position(|id| Some(id) == set.id.as_ref()),
        }
    }

    pub fn toggle_favourite(&mut self, set: &mut LibrarySet) {
        let id = set.id.insert(self.store.id_or_create(&set.fingerprint)).clone();
        let was_one = self.store.progress().favourites.contains(&id);
        self.store.change_progress(move |progress| {
            _ = if was_one {
                progress.favourites.remove(&id)
            } else {
                progress.favourites.insert(id.clone())
            }
        });
    }

    /// A level's best time and score, under the settings as they now are.
    pub fn bests(&self, set: &LibrarySet, level: usize) -> Option<Bests> {
        let league = League::new(self.settings().difficulty, self.settings().moves);
        self.store.progress().bests(set.id.as_ref()?, &set.fingerprint.levels[level], league)
    }
}

/// Without case or accents, so that "ecole" finds "École".
fn folded(text: &str) -> String {
    without_accents(text).chars().flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_ignores_case_accents_and_the_order_of_words() {
        let text = "version = 1\ntitle = 'Paris'\nlevel = [{ title = 'École', author = 'Zoë', bricks = '' }, { title = 'Gare', bricks = '' }]";
        let set = LibrarySet::new(level::read(text).unwrap(), None, Mode::Campaign);
        assert_eq!(
            ["ZOE ecole", "paris", "gare zoe"].map(|query| set.matches(query)),
            [vec![0], vec![0, 1], vec![]]
        );
    }
}
