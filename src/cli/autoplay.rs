//! `carom autoplay`: runs the autoplayer on each level of a set, in parallel.

use std::io;
use std::io::Write;

use clap::CommandFactory;
use clap::error::ErrorKind;
use indicatif::ProgressBar;
use serde::Serialize;

use super::args::{Autoplay, Cli};
use super::game_options::ResolvedOptions;
use super::{CommandError, hash_text, print_error};
use crate::autoplay::{Attempt, StageStats};
use crate::game::units::format_time;
use crate::game::{Aids, Mode, voyage};
use crate::level::LevelSet;
use crate::platform::jobs::parallel_map_in_order;
use crate::replay::{Run, Setup, Shared};
use crate::store::disk::Disk;

const DEFAULT_SEED: u64 = 1;

/// The result of one run. `--json` prints these fields under these names.
#[derive(Serialize)]
struct Report {
    level: usize,
    title: String,
    cleared: bool,
    steps: u32,
    score: u64,
    lives_lost: u32,
    assists: u32,
    hash: String,
    longest_lull_steps: u32,
    last_bricks_steps: u32,
    most_balls: u32,
    returns: u32,
    empty_returns: u32,
    last_tenth_steps: u32,
    /// Whether a bonus round was won. Such a round counts as `cleared` when it ends, even if it is
    /// lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    round_won: Option<bool>,
    #[serde(flatten)]
    voyage: Option<VoyageReport>,
    #[serde(flatten)]
    versus: Option<MatchReport>,
    #[serde(skip)]
    gave_up: bool,
}

#[derive(Serialize)]
struct MatchReport {
    /// The goals of the bottom player and of the top player.
    goals: [u32; 2],
    winner: Option<&'static str>,
}

#[derive(Serialize)]
struct VoyageReport {
    levels_cleared: usize,
    upgrades: Vec<String>,
    lives_left: u32,
    /// The ids of the upgrades in the slots at the end.
    build: Vec<String>,
    most_pickups: usize,
    stages: Vec<StageStats>,
}

/// How many levels had each outcome, for the last line of the output and for the exit code.
#[derive(Default)]
struct Summary {
    played: usize,
    /// The levels that were cleared, and the bonus rounds that ended without a win.
    ended: usize,
    won: usize,
    missed_rounds: usize,
}

impl Summary {
    fn add(&mut self, cleared: bool, round_won: Option<bool>) {
        self.played += 1;
        self.ended += usize::from(cleared);
        self.won += usize::from(round_won.unwrap_or(cleared));
        self.missed_rounds += usize::from(round_won == Some(false));
    }

    fn line(&self) -> String {
        let line = format!("{} of {} levels cleared", self.won, self.played);
        match self.missed_rounds {
            0 => line,
            missed => format!("{line}, and {missed} missed as bonus rounds"),
        }
    }
}

pub fn run(args: &Autoplay) -> Result<(), CommandError> {
    let file = args.game_options.load().map(|opened| opened.map(|opened| opened.shared));
    let is_voyage = matches!(args.game_options.mode, Mode::Voyage | Mode::Daily)
        || matches!(file, Ok(Some(Shared::Voyage(_))));
    if args.record.is_some() && args.game_options.level.is_none() && !is_voyage {
        // Clap cannot express "unless the mode is voyage", so report the error in clap's style.
        Cli::command().error(ErrorKind::MissingRequiredArgument, "--record needs --level").exit();
    }
    let options = args.game_options.resolve(file?, DEFAULT_SEED)?;
    let set = &options.set;
    if let Some(path) = &args.record {
        args.game_options.check_record_target(path)?;
    }
    let run_count = if is_voyage { 1 } else { set.levels.len() };
    let indices = match args.game_options.level {
        Some(number) => number - 1..number,
        None => 0..run_count,
    };
    let progress = if indices.len() > 1 {
        ProgressBar::new(indices.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let mut summary = Summary::default();

    parallel_map_in_order(
        indices.clone(),
        |index| play(args, &options, index),
        |report| {
            let report = report?;
            summary.add(report.cleared, report.round_won);
            progress.inc(1);
            progress.suspend(|| print_report(&report, set, args.json))?;
            Ok::<_, CommandError>(())
        },
    )?;
    progress.finish_and_clear();
    if !args.json && indices.len() > 1 && options.mode != Mode::Versus {
        writeln!(io::stdout(), "{}", summary.line())?;
    }
    if summary.ended == summary.played { Ok(()) } else { Err(CommandError::Reported) }
}

fn print_report(report: &Report, set: &LevelSet, json: bool) -> io::Result<()> {
    if set.levels[report.level - 1].is_empty() && report.versus.is_none() {
        print_error(&format!("level {} has nothing to break, so it is passed", report.level));
    }
    let line = if json { serde_json::to_string(report)? } else { describe(report) };
    writeln!(io::stdout(), "{line}")
}

/// Lets the autoplayer play the level at `index`, or the whole voyage, and reports the result.
fn play(args: &Autoplay, options: &ResolvedOptions, index: usize) -> Result<Report, CommandError> {
    let &ResolvedOptions { mode, ref set, seed, difficulty, .. } = options;
    let has_moves =
        options.voyage.as_ref().map_or(!args.game_options.no_moves, |voyage| voyage.moves);
    let setup = Setup::new(mode, difficulty.unwrap_or_default(), &set.title, index, seed)
        .with_moves(has_moves);
    let setup = if args.game_options.coop { setup.for_two() } else { setup };
    let run = if let Some(choices) = &options.voyage {
        let (set, voyage_config) = voyage::generate(seed, choices);
        Run::new(Setup { voyage_config: Some(voyage_config.into()), ..setup }, set.levels.into())
    } else {
        Run::new(setup, set.levels[index..=index].into())
    };
    let aids = Aids { stall_assist: !args.no_assist, ..Aids::default() };
    let mut attempt = Attempt::new(run, args.skill, aids);
    let invariant_check = attempt.finish();
    // Write the record even if an invariant was broken, so that the bug can be replayed.
    if let Some(path) = &args.record {
        attempt.run.record().save(&Disk::real(), path)?;
    }
    invariant_check.map_err(|violation| {
        CommandError::Other(format!(
            "a bug in Carom, on level {} with seed {seed}: {violation}",
            index + 1
        ))
    })?;
    let game = attempt.game();
    Ok(Report {
        level: attempt.run.setup().level_number(game),
        title: game.level().title.clone(),
        cleared: attempt.cleared(),
        steps: game.steps(),
        score: game.score(),
        lives_lost: game.run_totals().lives_lost,
        assists: game.run_totals().assists,
        hash: hash_text(game.hash()),
        longest_lull_steps: attempt.pacing.most_steps_without_progress,
        last_bricks_steps: attempt.pacing.last_bricks_steps,
        most_balls: game.run_totals().most_balls,
        returns: attempt.pacing.returns,
        empty_returns: attempt.pacing.empty_returns,
        last_tenth_steps: attempt.pacing.last_tenth_steps,
        round_won: game.level().is_bonus.then(|| attempt.has_won()),
        voyage: game.voyage().map(|voyage| VoyageReport {
            levels_cleared: game.levels_cleared(),
            upgrades: voyage.picks().map(|upgrade| upgrade.id.clone()).collect(),
            lives_left: game.lives(),
            build: voyage.slotted_upgrades().map(|(upgrade, _)| upgrade.id.clone()).collect(),
            most_pickups: attempt.pacing.most_pickups,
            stages: attempt.pacing.stages.clone(),
        }),
        versus: game.is_versus().then(|| MatchReport {
            goals: game.match_goals(),
            winner: game.leader().map(|seat| ["bottom", "top"][seat]),
        }),
        gave_up: attempt.has_given_up(),
    })
}

fn describe(report: &Report) -> String {
    let Report { level, title, score, lives_lost, assists, .. } = report;
    if let Some(MatchReport { goals: [bottom, top], winner }) = report.versus {
        let outcome = winner.map_or("a draw".into(), |end| format!("{end} wins"));
        return format!(
            "{level:>4}  {title:<28} {:>5}  bottom {bottom:>2}  top {top:>2}  {outcome}",
            format_time(report.steps)
        );
    }
    let outcome = match report {
        Report { round_won: Some(false), .. } => "missed",
        Report { cleared: true, .. } => "cleared",
        Report { gave_up: true, .. } => "gave up",
        _ => "lost",
    };
    format!(
        "{level:>4}  {title:<28} {outcome:<7} {:>5}  score {score:>7}  lives lost {lives_lost}  assists {assists}",
        format_time(report.steps)
    )
}

#[cfg(test)]
mod tests {
    use super::Summary;

    #[test]
    fn giving_up_a_bonus_round_does_not_reduce_the_levels_cleared() {
        let mut summary = Summary::default();
        summary.add(false, Some(false));
        assert_eq!(summary.line(), "0 of 1 levels cleared, and 1 missed as bonus rounds");
        summary.add(true, None);
        summary.add(true, Some(true));
        summary.add(true, Some(false));
        assert_eq!(summary.line(), "2 of 4 levels cleared, and 2 missed as bonus rounds");
        assert_eq!(summary.ended, 3);
    }
}
