//! The command line's syntax. Scripts rely on it, so options may be added but never changed or
//! removed.

use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use strum::{EnumMessage, VariantArray};

use crate::autoplay::Skill;
use crate::game::{Difficulty, Mode};

/// A Breakout built on exact collision. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "carom", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Keep settings, scores and saves in DIR instead of the usual folders
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a game at once, without the menus
    Play {
        #[command(flatten)]
        game_options: GameOptions,
        /// Write the run's record to OUT
        #[arg(long, value_name = "OUT")]
        record: Option<PathBuf>,
    },
    /// Let the autoplayer play each level as a separate run, with no window
    Autoplay(Autoplay),
    /// Show a replay, or check it
    Replay {
        file: PathBuf,
        /// Check it with no window
        #[arg(long)]
        verify: bool,
        /// Print the result of the check as a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Read level sets and report on them, with no window
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print one JSON object for each file
        #[arg(long)]
        json: bool,
    },
    /// List the saved games, the newest first, and check that each can be continued
    Saves {
        /// Print one JSON object for each saved game
        #[arg(long)]
        json: bool,
    },
    /// Print a code for a set, a level, a replay or a voyage, to pass to a friend
    Share {
        /// A level set, a replay, or a file that holds a code
        #[arg(required_unless_present = "voyage")]
        file: Option<PathBuf>,
        /// Only this level, counted from 1
        #[arg(long, value_name = "N")]
        level: Option<usize>,
        /// The voyage from this seed
        #[arg(long, value_name = "SEED", conflicts_with_all = ["file", "level"])]
        voyage: Option<u64>,
    },
    /// Write a backup of all saves, scores, stars, levels, replays and settings to FILE
    Export { file: PathBuf },
    /// Merge a backup into the saves, scores, stars, levels, replays and settings that are here
    Import { file: PathBuf },
    /// Open the level editor
    Edit {
        /// A level set to open, or the name for a new one
        file: Option<PathBuf>,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// What to play.
#[derive(Args)]
pub struct GameOptions {
    /// A level set, in Carom's format or LBreakout's, or a file that holds a code [default: the mode's own]
    pub file: Option<PathBuf>,
    /// The level, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
    /// The seed for all randomness in the run. With --mode daily, a date as YYYYMMDD
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, value_parser = enum_parser::<Mode>(), default_value = "campaign")]
    pub mode: Mode,
    /// [default: normal, or in the window as last chosen]
    #[arg(long, value_parser = enum_parser::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// Play with no smash, swerve or meter: the paddle only moves
    #[arg(long)]
    pub no_moves: bool,
    /// Play with two paddles side by side. Use this to play a voyage with two players
    #[arg(long)]
    pub coop: bool,
}

#[derive(Args)]
pub struct Autoplay {
    #[command(flatten)]
    pub game_options: GameOptions,
    /// Offer no help when a level stalls
    #[arg(long)]
    pub no_assist: bool,
    #[arg(long, value_parser = enum_parser::<Skill>(), default_value = "full")]
    pub skill: Skill,
    /// Write the run's record to OUT. It needs --level, except on a voyage or the Daily
    #[arg(long, value_name = "OUT")]
    pub record: Option<PathBuf>,
    /// Print one JSON object for each level
    #[arg(long)]
    pub json: bool,
}

/// A parser that accepts a variant's name in lower case, and shows its doc comment as help.
fn enum_parser<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + EnumMessage + Display + Copy + Send + Sync,
{
    let name = |variant: &T| variant.to_string().to_lowercase();
    let values = T::VARIANTS
        .iter()
        .map(move |variant| PossibleValue::new(name(variant)).help(variant.get_documentation()));
    PossibleValuesParser::new(values).try_map(move |typed| {
        T::VARIANTS.iter().copied().find(|variant| name(variant) == typed).ok_or("not a choice")
    })
}
