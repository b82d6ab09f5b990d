//! A game that is about to be started.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_watch::FileWatch;
use crate::game::{Charter, Difficulty, Mode};
use crate::level::{LevelSet, Playlist, builtin};
use crate::platform::clock::Date;
use crate::platform::fresh_seed;
use crate::replay::{SetId, builtin_set};
use crate::store::{SetFingerprint, Store};
use crate::voyage::{self, Choices};

#[derive(Clone)]
pub struct NewGame {
    pub mode: Mode,
    pub seed: u64,
    /// How many take turns.
    pub people: usize,
    /// `None` for the one in the settings.
    pub difficulty: Option<Difficulty>,
    /// Whether it has the moves, or `None` for as the settings say.
    pub moves: Option<bool>,
    /// For `--record`.
    pub record_to: Option<PathBuf>,
    pub(super) set: Identity,
    pub(super) title: String,
    /// The set's levels from `first_level` on.
    pub(super) levels: Playlist,
    pub(super) first_level: usize,
    /// As [`Setup::rounds`](crate::replay::Setup::rounds).
    pub(super) rounds: Vec<u32>,
    pub(super) charter: Option<Arc<Charter>>,
    pub(super) watch: Option<FileWatch>,
}

#[derive(Clone)]
pub(super) enum Identity {
    Known(SetId),
    /// To be looked up among the sets that the player has met.
    Fingerprint(SetFingerprint),
}

impl NewGame {
    /// `first_level` counts from 0. With no `file`, the set is a built-in one.
    pub fn new(mode: Mode, set: &LevelSet, first_level: usize, file: Option<&Path>) -> NewGame {
        let identity = if file.is_some() || keeps_stars(mode) {
            Identity::Fingerprint(SetFingerprint::of(set, file))
        } else {
            Identity::Known(set.title.as_str().into())
        };
        let (levels, rounds) = if mode == Mode::Campaign && file.is_none() {
            let (levels, rounds) = builtin::with_rounds(&set.levels, first_level);
            (levels.into(), rounds)
        } else {
            (set.levels[first_level..].into(), Vec::new())
        };
        NewGame {
            first_level,
            rounds,
            watch: file.map(FileWatch::new),
            ..NewGame::of_levels(mode, identity, &set.title, levels)
        }
    }

    pub fn voyage(seed: u64, choices: &Choices) -> NewGame {
        let (set, charter) = voyage::chart(seed, choices);
        let game = NewGame::new(Mode::Voyage, &set, 0, None);
        NewGame {
            seed,
            charter: Some(charter.into()),
            moves: Some(choices.moves),
            difficulty: choices.terms.is_daily.then_some(Difficulty::Normal),
            ..game
        }
    }

    pub fn is_voyage(&self) -> bool {
        self.charter.is_some()
    }

    pub(super) fn of_levels(mode: Mode, set: Identity, title: &str, levels: Playlist) -> NewGame {
        NewGame {
            mode,
            seed: fresh_seed(),
            people: 1,
            difficulty: None,
            moves: None,
            record_to: None,
            set,
            title: title.to_owned(),
            levels,
            first_level: 0,
            rounds: Vec::new(),
            charter: None,
            watch: None,
        }
    }

    pub(super) fn of_mode(mode: Mode, store: &mut Store) -> NewGame {
        let seed = if mode == Mode::Daily { Date::today().0 } else { fresh_seed() };
        let set = builtin_set(mode, seed);
        let mut first_level = 0;
        if keeps_stars(mode) {
            let fingerprint = SetFingerprint::of(&set, None);
            let id = store.id_if_known(&fingerprint);
            first_level = levels_reached(&store.progress().stars(id.as_ref(), &fingerprint));
        }
        NewGame { seed, ..NewGame::new(mode, &set, first_level % set.levels.len(), None) }
    }

    pub(super) fn identify(&self, store: &mut Store) -> SetId {
        match &self.set {
            Identity::Known(id) => id.clone(),
            Identity::Fingerprint(fingerprint) => store.id_or_create(fingerprint),
        }
    }
}

pub(super) fn keeps_stars(mode: Mode) -> bool {
    matches!(mode, Mode::Campaign | Mode::Swarm)
}

/// The index of the level after the furthest one cleared.
pub(super) fn levels_reached<T>(stars: &[Option<T>]) -> usize {
    stars.iter().rposition(Option::is_some).map_or(0, |index| index + 1)
}
