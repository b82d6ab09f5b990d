//! A game that is about to be started.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_watch::FileWatch;
use crate::game::{Charter, Difficulty, Mode};
use crate::level::{LevelSet, Playlist, builtin};
use crate::platform::game_seed;
use crate::replay::{Challenge, Person, SetId, Setup, builtin_set};
use crate::store::{SetFingerprint, Settings, Store};
use crate::voyage::{self, Choices, VoyageCode};

#[derive(Clone)]
pub struct NewGame {
    pub mode: Mode,
    pub seed: u64,
    /// How many take turns.
    pub turns: usize,
    /// Who has each of two paddles, or nobody for as the mode and the settings say.
    pub pair: Option<[Person; 2]>,
    /// `None` for the one in the settings.
    pub difficulty: Option<Difficulty>,
    /// Whether it has the moves, or `None` for as the settings say.
    pub moves: Option<bool>,
    /// For `--record`.
    pub record_to: Option<PathBuf>,
    /// Shown as the game starts.
    pub notice: Option<String>,
    pub(super) set: Identity,
    pub(super) title: String,
    /// The set's levels from `first_level` on.
    pub(super) levels: Playlist,
    pub(super) first_level: usize,
    /// As [`Setup::rounds`](crate::replay::Setup::rounds).
    pub(super) rounds: Vec<u32>,
    pub(super) charter: Option<Arc<Charter>>,
    pub(super) watch: Option<FileWatch>,
    pub(super) origin: Origin,
}

/// Whose levels and rules they are.
#[derive(Clone)]
pub(super) enum Origin {
    Own,
    /// A set that was pasted, and is not among the player's own.
    Guest(Arc<LevelSet>),
    Race(Arc<Challenge>),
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
        let (levels, rounds) = if matches!(mode, Mode::Campaign | Mode::Coop) && file.is_none() {
            let (levels, rounds) = builtin::with_bonus_rounds(&set.levels, first_level);
            (levels.into(), rounds)
        } else if mode == Mode::Versus {
            (set.levels[first_level..=first_level].into(), Vec::new())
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
            difficulty: choices.terms.is_daily.then_some(voyage::DAILY_DIFFICULTY),
            ..game
        }
    }

    pub fn of_code(code: &VoyageCode, settings: &Settings) -> NewGame {
        let game = NewGame::voyage(code.seed, &code.choices(settings.moves));
        NewGame { difficulty: code.difficulty(), ..game }
    }

    /// Levels from someone else, which are in no file.
    pub fn guest(set: &LevelSet) -> NewGame {
        let identity = Identity::Fingerprint(SetFingerprint::of_shared(set));
        NewGame {
            origin: Origin::Guest(set.clone().into()),
            ..NewGame::of_levels(Mode::Campaign, identity, &set.title, set.levels[..].into())
        }
    }

    /// The challenge's first level, under its rules and seed. `None` if it has no ghost.
    pub fn race(challenge: Arc<Challenge>) -> Option<NewGame> {
        let (setup, levels) = (&challenge.record.setup, challenge.record.levels.slice(0..1));
        let game = NewGame::of_levels(
            setup.mode,
            Identity::Known(setup.set.clone()),
            setup.set.as_str(),
            levels,
        );
        challenge.ghost.is_some().then_some(NewGame { origin: Origin::Race(challenge), ..game })
    }

    /// With two paddles, and so with a save and a score table of its own.
    pub fn for_two(self, pair: [Person; 2]) -> NewGame {
        let game = NewGame { pair: Some(pair), ..self };
        match game.mode {
            Mode::Versus => game,
            Mode::Voyage => NewGame {
                set: Identity::Known(voyage::TITLE_FOR_TWO.into()),
                title: voyage::TITLE_FOR_TWO.into(),
                ..game
            },
            _ => NewGame { mode: Mode::Coop, ..game },
        }
    }

    #[cfg(test)]
    pub fn is_voyage(&self) -> bool {
        self.charter.is_some()
    }

    pub(super) fn of_levels(mode: Mode, set: Identity, title: &str, levels: Playlist) -> NewGame {
        NewGame {
            mode,
            seed: game_seed(),
            turns: 1,
            pair: None,
            origin: Origin::Own,
            difficulty: None,
            moves: None,
            record_to: None,
            notice: None,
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
        let seed = game_seed();
        let set = builtin_set(mode, seed);
        let mut first_level = 0;
        if keeps_stars(mode) {
            let fingerprint = SetFingerprint::of(&set, None);
            let id = store.id_if_known(&fingerprint);
            first_level = levels_reached(&store.progress().stars(id.as_ref(), &fingerprint));
        }
        NewGame { seed, ..NewGame::new(mode, &set, first_level % set.levels.len(), None) }
    }

    pub(super) fn setup(&self, set: &SetId, settings: &Settings) -> Setup {
        let difficulty = self.difficulty.unwrap_or(settings.difficulty);
        let setup = Setup::new(self.mode, difficulty, set.as_str(), self.first_level, self.seed)
            .with_moves(self.moves.unwrap_or(settings.moves));
        let setup = match &self.origin {
            Origin::Race(challenge) => {
                Setup { rounds: Vec::new(), ..challenge.record.setup.clone() }
            }
            Origin::Own | Origin::Guest(_) => {
                Setup { rounds: self.rounds.clone(), charter: self.charter.clone(), ..setup }
            }
        };
        let setup = if self.pair.is_some() { setup.for_two() } else { setup };
        let named = if self.turns > 1 { 0 } else { setup.rules.players.into() };
        let people = self.pair.clone().unwrap_or_else(|| settings.people());
        Setup { people: people[..named].into(), ..setup }
    }

    pub(super) fn identify(&self, store: &mut Store) -> SetId {
        match &self.set {
            Identity::Known(id) => id.clone(),
            Identity::Fingerprint(fingerprint) => store.id_or_create(fingerprint),
        }
    }
}

pub(super) fn keeps_stars(mode: Mode) -> bool {
    matches!(mode, Mode::Campaign | Mode::Coop | Mode::Swarm)
}

/// The index of the level after the furthest one cleared.
pub(super) fn levels_reached<T>(stars: &[Option<T>]) -> usize {
    stars.iter().rposition(Option::is_some).map_or(0, |index| index + 1)
}
