//! The library of playable level sets, with their stars, and searching in it.

use std::path::PathBuf;

use super::new_game::{SetIdentity, levels_reached};
use super::{NewGame, Notice, Profile, game_seed};
use crate::editor::Editor;
use crate::file::FileError;
use crate::game::Mode;
use crate::level;
use crate::level::{LevelSet, Playlist, builtin};
use crate::platform::jobs::Job;
use crate::replay::SetId;
use crate::rng::Rng;
use crate::store::{Bests, ScoreTableKey, SetFingerprint, Stars, set_files};
use crate::unicode::without_accents;

const SHUFFLED_TITLE: &str = "All levels, shuffled";

pub struct LibrarySet {
    pub set: LevelSet,
    /// The file that the set was read from. `None` for a built-in set.
    pub file: Option<PathBuf>,
    /// The stars of each level. `None` for a level that has not been cleared.
    pub stars: Vec<Option<Stars>>,
    /// The set's id in the player's progress. `None` if nothing is stored for the set yet.
    id: Option<SetId>,
    mode: Mode,
    fingerprint: SetFingerprint,
    /// The searchable text of each level, without case or accents.
    search_text: Vec<String>,
}

/// A filter for the list of sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetFilter {
    All,
    Favourites,
    Recent,
}

pub struct Library {
    pub sets: Vec<LibrarySet>,
    /// The background job that reads the remaining sets from their files.
    loading_job: Job<Result<LibrarySet, FileError>>,
}

impl LibrarySet {
    fn new(set: LevelSet, file: Option<PathBuf>, mode: Mode) -> LibrarySet {
        let search_text = |level: &level::Level| {
            normalise_for_search(&format!(
                "{} {} {}",
                builtin::translated_title(&set.title),
                level.translated_title(),
                level.author
            ))
        };
        let fingerprint = SetFingerprint::of(&set, file.as_deref());
        let search_text = set.levels.iter().map(search_text).collect();
        LibrarySet { set, file, stars: Vec::new(), id: None, mode, fingerprint, search_text }
    }

    pub fn campaign(profile: &mut Profile) -> LibrarySet {
        LibrarySet::new(builtin::campaign(), None, Mode::Campaign).with_progress(profile)
    }

    /// Fills in the set's id and stars from the player's progress.
    fn with_progress(self, profile: &mut Profile) -> LibrarySet {
        let id = profile.store.find_set_and_update_stars(&self.fingerprint);
        let stars = profile.store.progress().stars(id.as_ref(), &self.fingerprint);
        LibrarySet { stars, id, ..self }
    }

    /// Returns the set's sort position under a filter, or `None` if the filter hides it. Sets with
    /// equal positions keep the library's order.
    pub fn sort_position(&self, filter: SetFilter, profile: &Profile) -> Option<usize> {
        let progress = profile.store.progress();
        match filter {
            SetFilter::All => Some(0),
            SetFilter::Favourites => progress.favourites.contains(self.id.as_ref()?).then_some(0),
            SetFilter::Recent => progress.recent.iter().position(|id| Some(id) == self.id.as_ref()),
        }
    }

    pub fn toggle_favourite(&mut self, profile: &mut Profile) {
        let id = self.id.insert(profile.store.id_or_create(&self.fingerprint)).clone();
        let was_favourite = profile.store.progress().favourites.contains(&id);
        profile.store.change_progress(move |progress| {
            if was_favourite {
                progress.favourites.remove(&id);
            } else {
                progress.favourites.insert(id.clone());
            }
        });
    }

    /// Returns a level's best time and score under the current settings.
    pub fn bests(&self, level: usize, profile: &Profile) -> Option<Bests> {
        let table_key = ScoreTableKey::new(profile.settings().difficulty, profile.settings().moves);
        profile.store.progress().bests(
            self.id.as_ref()?,
            &self.fingerprint.levels[level],
            table_key,
        )
    }

    /// Opens the set in the editor. A built-in set has no file, so the editor gets a copy of it.
    pub fn open_in_editor(&self, profile: &Profile) -> Result<Editor, FileError> {
        match &self.file {
            Some(path) => Editor::open(profile.store.disk(), path),
            None => Ok(Editor::copy_of(self.set.clone())),
        }
    }

    pub fn name(&self) -> String {
        builtin::translated_title(&self.fingerprint.name())
    }

    /// Returns the indices of the levels that match every word of `query`.
    pub fn matches(&self, query: &str) -> Vec<usize> {
        let query = normalise_for_search(query);
        let has_every_word = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        (0..self.search_text.len())
            .filter(|&level| has_every_word(&self.search_text[level]))
            .collect()
    }

    /// Returns whether a level is unlocked. Built-in levels unlock one by one. The levels of other
    /// sets are all unlocked from the start.
    pub fn is_unlocked(&self, level: usize) -> bool {
        self.file.is_some() || level <= levels_reached(&self.stars)
    }

    pub(super) fn stars_won(&self) -> usize {
        self.stars.iter().flatten().map(|stars| stars.count()).sum()
    }

    /// Returns the level after the furthest one cleared, or the last level if there is none after
    /// it.
    pub fn furthest_unlocked_level(&self) -> usize {
        levels_reached(&self.stars).min(self.stars.len() - 1)
    }

    /// Returns a game that starts at `level`, if that level is unlocked.
    pub fn game_from(&self, level: usize) -> Option<NewGame> {
        self.is_unlocked(level)
            .then(|| NewGame::new(self.mode, &self.set, level, self.file.as_deref()))
    }
}

impl Library {
    /// Returns a library of the built-in sets. The player's and LBreakout's sets load in the
    /// background.
    pub fn open(profile: &mut Profile) -> Library {
        let files = set_files(profile.store.disk(), &profile.store.levels_folder());
        let campaign = LibrarySet::campaign(profile);
        let swarm = LibrarySet::new(builtin::swarm(), None, Mode::Swarm).with_progress(profile);
        Library { sets: vec![campaign, swarm], ..Library::from_files(files, profile) }
    }

    /// Returns a library of the player's own sets, which load in the background.
    pub fn of_player(profile: &Profile) -> Library {
        Library::from_files(profile.store.own_set_files(), profile)
    }

    fn from_files(files: Vec<PathBuf>, profile: &Profile) -> Library {
        let disk = profile.store.disk().clone();
        let sets = files.into_iter().map(move |path| {
            Ok(LibrarySet::new(disk.load_levels(&path)?.set, Some(path), Mode::Campaign))
        });
        Library { sets: Vec::new(), loading_job: Job::start(sets) }
    }

    /// Adds the sets that have finished loading. Returns whether there were any.
    pub fn poll(&mut self, profile: &mut Profile) -> bool {
        let count_before = self.sets.len();
        while let Some(loaded) = self.loading_job.poll() {
            match loaded {
                Ok(set) => self.sets.push(set.with_progress(profile)),
                Err(error) => profile.notices.push(Notice::Error(error.into())),
            }
        }
        self.sets.len() > count_before
    }

    pub fn is_loading(&self) -> bool {
        self.loading_job.is_running()
    }

    /// Returns a game of the shuffled levels of every set that is not built in, if there are any.
    pub fn shuffled(&self) -> Option<NewGame> {
        let installed = self.sets.iter().filter(|set| set.file.is_some());
        let all_levels = installed.flat_map(|set| &set.set.levels);
        let mut levels: Vec<_> = all_levels.filter(|level| !level.is_empty()).collect();
        let mut rng = Rng::new(game_seed());
        // This is a Fisher-Yates shuffle.
        for index in 1..levels.len() {
            levels.swap(index, rng.index(index + 1));
        }
        let levels = Playlist::from_levels_within_limits(levels.into_iter())?;
        Some(NewGame::of_levels(
            Mode::Campaign,
            SetIdentity::Known(SHUFFLED_TITLE.into()),
            SHUFFLED_TITLE,
            levels,
        ))
    }
}

/// Removes case and accents, so that "ecole" finds "École".
fn normalise_for_search(text: &str) -> String {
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
