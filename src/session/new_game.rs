//! The options for starting a game: its mode, levels, seed and players.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_watch::FileWatch;
use super::{Session, Source, game_seed};
use crate::game::voyage::{VoyageCode, VoyageConfig, VoyageSetup};
use crate::game::{Difficulty, Mode, voyage};
use crate::level::{LevelSet, Playlist, builtin};
use crate::replay::{Challenge, Person, SetId, Setup};
use crate::store::{SetFingerprint, Settings, Store};

#[derive(Clone)]
pub struct NewGame {
    pub mode: Mode,
    pub seed: u64,
    /// How many players take turns.
    pub turns: usize,
    /// The players at the two paddles, or `None` to decide from the mode and the settings.
    pub pair: Option<[Person; 2]>,
    /// `None` uses the difficulty in the settings.
    pub difficulty: Option<Difficulty>,
    /// Whether the paddle's moves are enabled. `None` uses the settings.
    pub moves: Option<bool>,
    /// The file that `--record` writes the replay to.
    pub record_to: Option<PathBuf>,
    /// A message to show when the game starts.
    pub notice: Option<String>,
    pub(super) set: SetIdentity,
    pub(super) title: String,
    /// The set's levels from `first_level` on.
    pub(super) levels: Playlist,
    pub(super) first_level: usize,
    /// See [`Setup::rounds`](crate::replay::Setup::rounds).
    pub(super) rounds: Vec<u32>,
    pub(super) voyage_config: Option<Arc<VoyageConfig>>,
    pub(super) watch: Option<FileWatch>,
    pub(super) origin: Origin,
}

/// Where a game's levels and rules come from.
#[derive(Clone)]
pub(super) enum Origin {
    /// A built-in set, or a set from one of the player's files.
    Own,
    /// A set that was pasted, and is not among the player's own.
    Pasted(Arc<LevelSet>),
    /// A replay that the player is racing against.
    Race(Arc<Challenge>),
}

/// How the id of a game's level set is found.
#[derive(Clone)]
pub(super) enum SetIdentity {
    Known(SetId),
    /// The id must be looked up among the sets in the player's progress.
    Fingerprint(SetFingerprint),
}

impl NewGame {
    /// Returns a game of `set` that starts at `first_level`, counted from 0. With no `file`, the
    /// set is a built-in one.
    pub fn new(mode: Mode, set: &LevelSet, first_level: usize, file: Option<&Path>) -> NewGame {
        let identity = if file.is_some() || mode.traits().earns_stars {
            SetIdentity::Fingerprint(SetFingerprint::of(set, file))
        } else {
            SetIdentity::Known(set.title.as_str().into())
        };
        let (levels, rounds) = if mode.traits().has_bonus_rounds && file.is_none() {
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

    pub fn voyage(seed: u64, choices: &VoyageSetup) -> NewGame {
        let (set, voyage_config) = voyage::generate(seed, choices);
        let game = NewGame::new(Mode::Voyage, &set, 0, None);
        NewGame {
            seed,
            voyage_config: Some(voyage_config.into()),
            moves: Some(choices.moves),
            difficulty: choices.options.is_daily.then_some(voyage::DAILY_DIFFICULTY),
            ..game
        }
    }

    /// Returns the voyage that a share code describes.
    pub fn from_voyage_code(code: &VoyageCode, settings: &Settings) -> NewGame {
        let game = NewGame::voyage(code.seed, &code.choices(settings.moves));
        NewGame { difficulty: code.difficulty(), ..game }
    }

    /// Returns a game of a pasted set, which has no file.
    pub fn pasted(set: &LevelSet) -> NewGame {
        let identity = SetIdentity::Fingerprint(SetFingerprint::of_shared(set));
        NewGame {
            origin: Origin::Pasted(set.clone().into()),
            ..NewGame::of_levels(Mode::Campaign, identity, &set.title, set.levels[..].into())
        }
    }

    /// Returns a race on the challenge's first level, with its rules and seed, or `None` if the
    /// challenge has no ghost.
    pub fn race(challenge: Arc<Challenge>) -> Option<NewGame> {
        let setup = &challenge.record.setup;
        let levels = challenge.record.levels.slice(0..1);
        let game = NewGame::of_levels(
            setup.mode,
            SetIdentity::Known(setup.set.clone()),
            setup.set.as_str(),
            levels,
        );
        challenge.ghost.is_some().then_some(NewGame { origin: Origin::Race(challenge), ..game })
    }

    /// Makes this a game with two paddles, which has its own save and score table.
    pub fn for_two(self, pair: [Person; 2]) -> NewGame {
        let game = NewGame { pair: Some(pair), ..self };
        match game.mode {
            Mode::Versus => game,
            Mode::Voyage => NewGame {
                set: SetIdentity::Known(voyage::TITLE_FOR_TWO.into()),
                title: voyage::TITLE_FOR_TWO.into(),
                ..game
            },
            _ => NewGame { mode: Mode::Coop, ..game },
        }
    }

    /// Returns a voyage that starts with every upgrade.
    #[cfg(test)]
    pub fn voyage_with_every_upgrade() -> NewGame {
        let mut game = NewGame::voyage(1, &VoyageSetup::shared(true));
        for upgrade in &mut Arc::make_mut(game.voyage_config.as_mut().unwrap()).upgrades {
            // An upgrade with a limit of 0 is owned from the start.
            upgrade.max_copies = 0;
        }
        game
    }

    /// Returns a voyage that is won by clearing its first level.
    #[cfg(test)]
    pub fn voyage_of_one_stage() -> NewGame {
        let mut game = NewGame::voyage(1, &VoyageSetup::shared(true));
        game.levels = game.levels.slice(0..voyage::ROUTES_PER_STAGE);
        let config = Arc::make_mut(game.voyage_config.as_mut().unwrap());
        config.routes.truncate(voyage::ROUTES_PER_STAGE);
        game
    }

    pub fn is_voyage(&self) -> bool {
        self.voyage_config.is_some()
    }

    pub(super) fn of_levels(
        mode: Mode,
        set: SetIdentity,
        title: &str,
        levels: Playlist,
    ) -> NewGame {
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
            voyage_config: None,
            watch: None,
        }
    }

    /// Returns a game of the mode's built-in levels. In a mode with stars, it starts at the furthest
    /// level reached, or at the first level again once the last has been cleared.
    pub(super) fn of_mode(mode: Mode, store: &mut Store) -> NewGame {
        let seed = game_seed();
        let set = mode.levels(seed);
        let mut first_level = 0;
        if mode.traits().earns_stars {
            let fingerprint = SetFingerprint::of(&set, None);
            let id = store.find_set_and_update_stars(&fingerprint);
            first_level = levels_reached(&store.progress().stars(id.as_ref(), &fingerprint));
        }
        NewGame { seed, ..NewGame::new(mode, &set, first_level % set.levels.len(), None) }
    }

    /// Builds the run's [`Setup`]. The settings supply each option that this game leaves open.
    pub(super) fn setup(&self, set: &SetId, settings: &Settings) -> Setup {
        let difficulty = self.difficulty.unwrap_or(settings.difficulty);
        let setup = Setup::new(self.mode, difficulty, set.as_str(), self.first_level, self.seed)
            .with_moves(self.moves.unwrap_or(settings.moves));
        let setup = match &self.origin {
            Origin::Race(challenge) => {
                Setup { rounds: Vec::new(), ..challenge.record.setup.clone() }
            }
            Origin::Own | Origin::Pasted(_) => Setup {
                rounds: self.rounds.clone(),
                voyage_config: self.voyage_config.clone(),
                ..setup
            },
        };
        let setup = if self.pair.is_some() { setup.for_two() } else { setup };
        // The names in the settings belong to paddles, so they do not apply to people taking turns.
        let named_players = if self.turns > 1 { 0 } else { setup.rules.players.into() };
        let people = self.pair.clone().unwrap_or_else(|| settings.people());
        Setup { people: people[..named_players].into(), ..setup }
    }

    /// Returns the id of the game's set, and creates one in the store if the set is new.
    pub(super) fn identify(&self, store: &mut Store) -> SetId {
        match &self.set {
            SetIdentity::Known(id) => id.clone(),
            SetIdentity::Fingerprint(fingerprint) => store.id_or_create(fingerprint),
        }
    }
}

/// Returns the index of the level after the furthest one cleared.
pub(super) fn levels_reached<T>(stars: &[Option<T>]) -> usize {
    stars.iter().rposition(Option::is_some).map_or(0, |index| index + 1)
}

impl Session {
    /// Returns a new game with the same options as the game on the field.
    pub fn same_game_again(&mut self) -> Option<NewGame> {
        if let Some(voyage) = self.game().voyage() {
            let pair = self.setup().people.clone().try_into().ok();
            let setup = self.setup().clone();
            let options = voyage.config().options.clone();
            let mut game = self.profile.new_voyage(&options, setup.rules.moves.is_some());
            game.difficulty = Some(setup.difficulty);
            return Some(match pair {
                Some(pair) => game.for_two(pair),
                None => game,
            });
        }
        let Source::Live(live) = &self.source else { return None };
        Some(live.again(&mut self.profile.store))
    }

    /// Returns a new match with the same options as this one, in the next built-in arena.
    pub fn next_match(&mut self) -> Option<NewGame> {
        let again = self.same_game_again()?;
        let arenas = builtin::arenas();
        let next_arena = (again.first_level + 1) % arenas.levels.len();
        let next = NewGame::new(Mode::Versus, &arenas, next_arena, None);
        Some(NewGame { pair: again.pair, difficulty: again.difficulty, moves: again.moves, ..next })
    }
}
