//! Finding what `play` and `autoplay` are asked to play.

use std::path::PathBuf;
use std::sync::Arc;

use super::args::Choice;
use super::{Failure, no_such_level};
use crate::file::code::Kind;
use crate::file::{Fault, escaped};
use crate::game::Mode;
use crate::level::LevelSet;
use crate::platform::clock::Date;
use crate::platform::disk::Disk;
use crate::platform::{fresh_seed, jobs};
use crate::replay::{Challenge, Record, Shared, builtin_set};
use crate::session::NewGame;
use crate::voyage::Choices;

/// A chosen level is sure to be in the set.
pub struct Chosen {
    pub mode: Mode,
    pub set: LevelSet,
    pub seed: u64,
}

impl Choice {
    pub fn load(&self) -> Result<Option<Shared>, Failure> {
        Ok(self.file.as_deref().map(|path| Shared::load(&Disk::real(), path)).transpose()?)
    }

    pub fn new_game(&self, record_to: Option<PathBuf>) -> Result<NewGame, Failure> {
        let mut game = match self.load()? {
            Some(Shared::Replay(record)) => self.race(*record)?,
            file => {
                let Chosen { mode, set, seed } = self.resolve(file, fresh_seed())?;
                let mut game = match mode {
                    Mode::Voyage => NewGame::voyage(seed, &Choices::shared(!self.no_moves)),
                    _ => {
                        NewGame::new(mode, &set, self.level.unwrap_or(1) - 1, self.file.as_deref())
                    }
                };
                (game.seed, game.difficulty) = (seed, self.difficulty);
                game.moves = game.moves.or(self.no_moves.then_some(false));
                if self.coop { game.for_two(Default::default()) } else { game }
            }
        };
        record_to.iter().try_for_each(|path| Record::check_target(&Disk::real(), path))?;
        game.record_to = record_to;
        Ok(game)
    }

    fn race(&self, record: Record) -> Result<NewGame, Failure> {
        let race = jobs::finish(Challenge::verify(record)).and_then(|challenge| {
            NewGame::race(Arc::new(challenge)).ok_or(Fault::new(
                "a voyage or a game for two cannot be raced: watch it with `carom replay`",
            ))
        });
        race.map_err(|fault| self.about_file(fault))
    }

    /// `file` is what [`load`](Self::load) gave.
    pub fn resolve(&self, file: Option<Shared>, default_seed: u64) -> Result<Chosen, Failure> {
        let usage = |text: &str| Err(Failure::Usage(text.into()));
        let (mode, seed) = match (&file, self.mode) {
            (Some(Shared::Voyage(seed)), _) => (Mode::Voyage, *seed),
            (_, Mode::Campaign) if self.coop => (Mode::Coop, self.seed.unwrap_or(default_seed)),
            (_, Mode::Daily) => (Mode::Daily, self.seed.unwrap_or(Date::today().0)),
            (_, mode) => (mode, self.seed.unwrap_or(default_seed)),
        };
        if self.coop && !matches!(mode, Mode::Coop | Mode::Voyage) {
            return usage("--coop goes with the campaign, a set or a voyage");
        } else if mode == Mode::Voyage
            && (matches!(file, Some(Shared::Levels(_))) || self.level.is_some())
        {
            return usage("a voyage has its own levels, so it takes no set or --level");
        }
        let set = match file {
            Some(Shared::Levels(set)) => set,
            Some(Shared::Replay(_)) => {
                return Err(self.about_file(Kind::Replay.refusal(Kind::Levels)));
            }
            Some(Shared::Voyage(_)) | None => builtin_set(mode, seed),
        };
        match self.level {
            Some(number) if !(1..=set.levels.len()).contains(&number) => {
                let name =
                    self.file.as_ref().map_or(set.title, |path| escaped(&path.to_string_lossy()));
                Err(no_such_level(&name, number, 1..=set.levels.len()))
            }
            _ => Ok(Chosen { mode, set, seed }),
        }
    }

    fn about_file(&self, fault: Fault) -> Failure {
        fault.in_file(&self.file.clone().unwrap_or_default()).into()
    }
}
