//! Turns the options of `play` and `autoplay` into the game to play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::GameOptions;
use super::{CommandError, no_such_level};
use crate::file::code::CodeKind;
use crate::file::{Diagnostic, escaped};
use crate::game::voyage::{VoyageCode, VoyageSetup};
use crate::game::{Difficulty, Mode, voyage};
use crate::level::LevelSet;
use crate::platform::files::absolute;
use crate::platform::fresh_seed;
use crate::replay::{Challenge, Opened, Record, Shared};
use crate::session::NewGame;
use crate::store::clock;
use crate::store::disk::Disk;

/// The options, combined with FILE and the defaults. If `--level` was given, that level is known to
/// be in the set.
pub struct ResolvedOptions {
    pub mode: Mode,
    pub set: LevelSet,
    pub seed: u64,
    /// The difficulty that was asked for, or `None` to use the default.
    pub difficulty: Option<Difficulty>,
    /// The options of a voyage, if it is one.
    pub voyage: Option<VoyageSetup>,
}

impl ResolvedOptions {
    fn voyage(seed: u64, choices: VoyageSetup, difficulty: Option<Difficulty>) -> ResolvedOptions {
        let (set, _) = voyage::generate(seed, &choices);
        ResolvedOptions { mode: Mode::Voyage, set, seed, difficulty, voyage: Some(choices) }
    }
}

impl GameOptions {
    /// Reads FILE, if there is one. Options that conflict with the Daily are refused first.
    pub fn load(&self) -> Result<Option<Opened>, CommandError> {
        if self.mode == Mode::Daily {
            self.check_daily_options()?;
        }
        Ok(self.file.as_deref().map(super::check::open).transpose()?)
    }

    /// Fails if an option was given that the Daily does not allow.
    fn check_daily_options(&self) -> Result<(), CommandError> {
        let conflicts = [
            (self.mode == Mode::Daily && self.file.is_some(), "FILE", "has its own levels"),
            (self.level.is_some(), "--level", "starts at its first level"),
            (self.difficulty.is_some(), "--difficulty", "has one difficulty"),
            (self.no_moves, "--no-moves", "is played with the moves"),
            (self.coop, "--coop", "is for one player"),
        ];
        match conflicts.into_iter().find(|&(is_given, ..)| is_given) {
            Some((_, option, reason)) => Err(CommandError::Usage(format!(
                "the Daily takes no {option}: it is the same for everyone, and {reason}"
            ))),
            None => Ok(()),
        }
    }

    /// Fails if the run's record could not be written to `target`, or would replace FILE.
    pub fn check_record_target(&self, target: &Path) -> Result<(), CommandError> {
        let disk = Disk::real();
        Record::check_target(&disk, target)?;
        let is_input_file =
            self.file.as_deref().is_some_and(|file| absolute(file) == absolute(target));
        if is_input_file && Record::is_record_file(&disk, target) {
            let cause = "this is the record being played, so it is left alone: choose another name";
            return Err(Diagnostic::new(cause).in_file(target).into());
        }
        Ok(())
    }

    pub fn new_game(&self, record_to: Option<PathBuf>) -> Result<NewGame, CommandError> {
        let opened = self.load()?;
        let notice = opened.as_ref().and_then(Opened::notice);
        let mut game = match opened.map(|opened| opened.shared) {
            Some(Shared::Replay(record)) => self.race(*record)?,
            file => self.game_from_options(self.resolve(file, fresh_seed())?),
        };
        if let Some(path) = &record_to {
            self.check_record_target(path)?;
        }
        game.record_to = record_to;
        game.notice = notice;
        Ok(game)
    }

    fn game_from_options(&self, options: ResolvedOptions) -> NewGame {
        let ResolvedOptions { mode, set, seed, difficulty, voyage } = options;
        let mut game = match voyage {
            Some(choices) => NewGame::voyage(seed, &choices),
            None => {
                let first_level = self.level.unwrap_or(1) - 1;
                NewGame::new(mode, &set, first_level, self.file.as_deref())
            }
        };
        game.seed = seed;
        game.difficulty = difficulty;
        if self.no_moves && game.moves.is_none() {
            game.moves = Some(false);
        }
        if self.coop { game.for_two(Default::default()) } else { game }
    }

    /// Verifies a replay, and returns a race against it.
    fn race(&self, record: Record) -> Result<NewGame, CommandError> {
        let challenge = crate::task::finish(Challenge::verify(record))
            .map_err(|diagnostic| self.error_in_file(diagnostic))?;
        NewGame::race(Arc::new(challenge)).ok_or_else(|| {
            let cause = "a voyage or a game for two cannot be raced: watch it with `carom replay`";
            self.error_in_file(Diagnostic::new(cause))
        })
    }

    /// Combines the options with `file`, which is the result of [`load`](Self::load).
    pub fn resolve(
        &self,
        file: Option<Shared>,
        default_seed: u64,
    ) -> Result<ResolvedOptions, CommandError> {
        if self.mode == Mode::Daily {
            return self.daily();
        }
        let usage = |text: &str| Err(CommandError::Usage(text.into()));
        let (mode, seed) = match (&file, self.mode) {
            (Some(Shared::Voyage(code)), _) => (Mode::Voyage, code.seed),
            (_, Mode::Campaign) if self.coop => (Mode::Coop, self.seed.unwrap_or(default_seed)),
            (_, mode) => (mode, self.seed.unwrap_or(default_seed)),
        };
        if self.coop && !matches!(mode, Mode::Coop | Mode::Voyage) {
            return usage("--coop goes with the campaign, a set or a voyage");
        }
        let chooses_levels = matches!(file, Some(Shared::Levels(_))) || self.level.is_some();
        if mode == Mode::Voyage && chooses_levels {
            return usage("a voyage has its own levels, so it takes no set or --level");
        }
        let set = match file {
            Some(Shared::Levels(set)) => set,
            Some(Shared::Replay(_)) => {
                return Err(self.error_in_file(CodeKind::Replay.wrong_kind_error(CodeKind::Levels)));
            }
            Some(Shared::Voyage(code)) => return self.voyage_from_code(&code),
            None => mode.levels(seed),
        };
        let level_numbers = 1..=set.levels.len();
        if let Some(number) = self.level
            && !level_numbers.contains(&number)
        {
            let name =
                self.file.as_ref().map_or(set.title, |path| escaped(&path.to_string_lossy()));
            return Err(no_such_level(&name, number, level_numbers));
        }
        let voyage = (mode == Mode::Voyage).then(|| VoyageSetup::shared(!self.no_moves));
        Ok(ResolvedOptions { mode, set, seed, difficulty: self.difficulty, voyage })
    }

    /// Resolves a voyage's code. The options on the command line override those in the code.
    fn voyage_from_code(&self, code: &VoyageCode) -> Result<ResolvedOptions, CommandError> {
        let mut choices = code.choices(true);
        if choices.options.is_daily {
            self.check_daily_options()?;
        }
        choices.moves &= !self.no_moves;
        Ok(ResolvedOptions::voyage(code.seed, choices, self.difficulty.or(code.difficulty())))
    }

    fn daily(&self) -> Result<ResolvedOptions, CommandError> {
        let seed = self.seed.unwrap_or(clock::today_utc().0);
        let date = voyage::daily_date(seed).ok_or_else(|| {
            CommandError::Usage(format!("{seed} is not a date: --mode daily takes --seed YYYYMMDD"))
        })?;
        Ok(ResolvedOptions::voyage(seed, VoyageSetup::daily(date), Some(voyage::DAILY_DIFFICULTY)))
    }

    fn error_in_file(&self, diagnostic: Diagnostic) -> CommandError {
        diagnostic.in_file(&self.file.clone().unwrap_or_default()).into()
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::args::{Cli, Command};

    fn new_game(options: &[&str]) -> NewGame {
        let cli = Cli::parse_from([&["carom", "play"], options].concat());
        let Some(Command::Play { game_options, .. }) = cli.command else { panic!("not `play`") };
        game_options.new_game(None).unwrap()
    }

    #[test]
    fn play_starts_the_daily_for_today_or_a_given_date_with_fixed_settings() {
        for (options, seed) in [
            (&["--mode", "daily"][..], clock::today_utc().0),
            (&["--mode", "daily", "--seed", "20280229"], 20280229),
        ] {
            let game = new_game(options);
            assert!(game.is_voyage());
            assert_eq!((game.mode, game.seed), (Mode::Voyage, seed));
            assert_eq!((game.difficulty, game.moves), (Some(Difficulty::Normal), Some(true)));
        }
    }
}
