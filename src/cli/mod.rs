//! Arguments, exit codes, and the commands that need no window.

mod args;
mod autoplay;
mod check;
mod saves;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;

use crate::app::{self, WindowError};
use crate::editor::Editor;
use crate::file::{FileError, escaped};
use crate::game::units::clock;
use crate::game::{Mode, Phase};
use crate::level::{self, LevelSet};
use crate::platform::clock::Date;
use crate::platform::disk::Disk;
use crate::platform::{complain, console, fresh_seed};
use crate::replay::{Playback, Record, builtin_set};
use crate::screens::Launch;
use crate::session::NewGame;
use crate::voyage::Choices;
use args::{Choice, Cli, Command};

/// Why a command did not end well.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("{0}")]
    Other(String),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The output has said why.
    #[error("")]
    Reported,
}

/// The whole program.
pub fn run() -> ExitCode {
    console::attach();
    match dispatch(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            complain(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli) -> Result<(), Failure> {
    let open = |launch| Ok(app::run(launch, cli.data_dir.as_deref())?);
    let disk = Disk::real();
    match cli.command {
        Some(Command::Saves { json }) => saves::run(cli.data_dir.as_deref(), json),
        Some(Command::Autoplay(args)) => autoplay::run(&args),
        Some(Command::Check { files, json }) => check::run(&files, json),
        Some(Command::Replay { file, verify, json }) if verify || json => {
            verify_replay(&file, json)
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "carom", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        None => open(Launch::Title),
        Some(Command::Replay { file, .. }) => open(Launch::Replay(Record::load(&disk, &file)?)),
        Some(Command::Play { choice, record }) => open(Launch::Play(choice.new_game(record)?)),
        Some(Command::Edit { file: Some(path) }) if disk.is_taken(&path) => {
            open(Launch::Edit(Editor::open(&disk, &path)?.into()))
        }
        Some(Command::Edit { file }) => open(Launch::Edit(Editor::blank(file).into())),
    }
}

fn verify_replay(path: &Path, json: bool) -> Result<(), Failure> {
    let record = Record::load(&Disk::real(), path)?;
    let setup = record.setup.clone();
    let game = Playback::verify(record).map_err(|fault| fault.in_file(path))?;
    let (cleared, hash) = (game.phase() == Phase::Won, hash_text(game.hash()));
    let line = if json {
        json!({ "cleared": cleared, "levels_cleared": setup.levels_cleared(&game), "steps": game.steps(), "score": game.score(), "hash": hash, "lives_lost": game.run_totals().lives_lost, "rules_version": u32::from(game.rules().version) }).to_string()
    } else {
        let outcome = if cleared { "cleared" } else { "not cleared" };
        format!(
            "{}: verified, {outcome}, {}, score {}, hash {hash}",
            escaped(&path.to_string_lossy()),
            clock(game.steps()),
            game.score()
        )
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

impl Choice {
    fn new_game(&self, record_to: Option<PathBuf>) -> Result<NewGame, Failure> {
        let (set, seed) = self.resolve(fresh_seed())?;
        record_to.iter().try_for_each(|path| Record::check_target(&Disk::real(), path))?;
        let mut game = match self.mode {
            Mode::Voyage => NewGame::voyage(seed, &Choices::shared(!self.no_moves)),
            mode => NewGame::new(mode, &set, self.level.unwrap_or(1) - 1, self.file.as_deref()),
        };
        (game.seed, game.difficulty, game.record_to) = (seed, self.difficulty, record_to);
        game.moves = game.moves.or(self.no_moves.then_some(false));
        Ok(game)
    }

    /// The chosen set and seed. A chosen level is sure to be in the set.
    fn resolve(&self, default_seed: u64) -> Result<(LevelSet, u64), Failure> {
        let seed = self.seed.unwrap_or_else(|| {
            if self.mode == Mode::Daily { Date::today().0 } else { default_seed }
        });
        if self.mode == Mode::Voyage && (self.file.is_some() || self.level.is_some()) {
            return Err(Failure::Usage(
                "a voyage has its own levels, so it takes no FILE or --level".into(),
            ));
        }
        let set = match &self.file {
            Some(path) => level::load(&Disk::real(), path)?.set,
            None => builtin_set(self.mode, seed),
        };
        match self.level {
            Some(number) if !(1..=set.levels.len()).contains(&number) => {
                let name = self
                    .file
                    .as_ref()
                    .map_or_else(|| set.title.clone(), |path| escaped(&path.to_string_lossy()));
                Err(Failure::Usage(format!(
                    "{name}: there is no level {number}: its levels are 1 to {}",
                    set.levels.len()
                )))
            }
            _ => Ok((set, seed)),
        }
    }
}

fn hash_text(hash: u64) -> String {
    format!("{hash:016x}")
}
