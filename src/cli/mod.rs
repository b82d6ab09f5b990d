//! Arguments, exit codes, and the commands that need no window.

mod args;
mod autoplay;
mod backup;
mod check;
mod game_options;
mod saves;
mod share;

use std::io;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;

use crate::app;
use crate::app::{MainLoop, WindowError};
use crate::editor::Editor;
use crate::file::{FileError, escaped};
use crate::game::Difficulty;
use crate::game::units::format_time;
use crate::game::voyage::{VoyageCode, VoyageSetup};
use crate::platform::{console, print_error};
use crate::replay::{Playback, Record, SetOrigin, Shared};
use crate::screens::Launch;
use crate::store::disk::Disk;
use args::{Cli, Command};

/// The exit code for a wrong use of the options. Clap exits with the same code.
const USAGE_EXIT_CODE: u8 = 2;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("{0}")]
    Other(String),
    /// The options are wrong in a way that clap cannot check.
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The cause has already been printed.
    #[error("")]
    Reported,
}

/// Runs the program, and returns its exit code.
pub fn run(main_loop: impl MainLoop) -> ExitCode {
    console::attach();
    match dispatch(Cli::parse(), main_loop) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader closed the pipe on purpose, as `| head` does.
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(CommandError::Reported) => ExitCode::FAILURE,
        Err(CommandError::File(error)) => {
            error.list().iter().for_each(print_error);
            ExitCode::FAILURE
        }
        Err(failure) => {
            print_error(&failure);
            match failure {
                CommandError::Usage(_) => ExitCode::from(USAGE_EXIT_CODE),
                _ => ExitCode::FAILURE,
            }
        }
    }
}

fn dispatch(cli: Cli, main_loop: impl MainLoop) -> Result<(), CommandError> {
    let open = |launch| Ok(app::run(main_loop, launch, cli.data_dir.as_deref())?);
    let disk = Disk::real();
    match cli.command {
        Some(Command::Saves { json }) => saves::run(cli.data_dir.as_deref(), json),
        Some(Command::Export { file }) => backup::export(&file, cli.data_dir.as_deref()),
        Some(Command::Import { file }) => backup::import(&file, cli.data_dir.as_deref()),
        Some(Command::Autoplay(args)) => autoplay::run(&args),
        Some(Command::Check { files, json }) => check::run(&files, json),
        Some(Command::Replay { file, verify, json }) if verify || json => {
            verify_replay(&file, json)
        }
        Some(Command::Share { file: Some(file), level, .. }) => share::run(&file, level),
        Some(Command::Share { voyage, .. }) => {
            let seed = voyage.unwrap_or_default();
            let code = VoyageCode::new(seed, VoyageSetup::shared(true), Difficulty::default());
            share::print(&Shared::Voyage(code))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "carom", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        None => open(Launch::Title),
        Some(Command::Replay { file, .. }) => open(Launch::Replay(Record::load(&disk, &file)?)),
        Some(Command::Play { game_options, record }) => {
            open(Launch::Play(game_options.new_game(record)?))
        }
        Some(Command::Edit { file: Some(path) }) if disk.is_taken(&path) => {
            open(Launch::Edit(Editor::open(&disk, &path)?.into()))
        }
        Some(Command::Edit { file }) => open(Launch::Edit(Editor::blank(file).into())),
    }
}

fn verify_replay(path: &Path, json: bool) -> Result<(), CommandError> {
    let record = Record::load(&Disk::real(), path)?;
    let setup = &record.setup;
    let game = Playback::verify(record.clone()).map_err(|diagnostic| diagnostic.in_file(path))?;
    let cleared = game.has_won();
    let hash = hash_text(game.hash());
    let line = if json {
        let labels = record.labels();
        json!({
            "cleared": cleared,
            "levels_cleared": setup.levels_cleared(&game),
            "steps": game.steps(),
            "score": game.score(),
            "hash": hash,
            "lives_lost": game.run_totals().lives_lost,
            "rules_version": u32::from(game.rules().version),
            "difficulty": label_text(labels.difficulty),
            "mode": label_text(labels.mode),
            "built_in": labels.set == SetOrigin::BuiltIn,
        })
        .to_string()
    } else {
        let outcome = if cleared { "cleared" } else { "not cleared" };
        format!(
            "{}: verified, {outcome}, {}, score {}, hash {hash}",
            escaped(&path.to_string_lossy()),
            format_time(game.steps()),
            game.score()
        )
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn no_such_level(name: &str, number: usize, levels: RangeInclusive<usize>) -> CommandError {
    CommandError::Usage(format!(
        "{name}: there is no level {number}: its levels are {} to {}",
        levels.start(),
        levels.end()
    ))
}

/// Returns a difficulty or a mode as the command line spells it, or "custom" for `None`.
fn label_text(label: Option<impl ToString>) -> String {
    label.map_or("custom".into(), |label| label.to_string().to_lowercase())
}

fn hash_text(hash: u64) -> String {
    format!("{hash:016x}")
}
