//! Checks that the moves and the score reward good play. `docs/tuning.md` has the results.

use std::convert::Infallible;

use crate::autoplay::{Autoplayer, GIVE_UP_STEPS, PacingStats, Skill};
use crate::game::units::{FIELD, STEPS_PER_SECOND, millis};
use crate::game::{Aids, Difficulty, Game, Input, Mode, Phase, Rules, Steer};
use crate::level::{Bonus, Level, builtin};
use crate::platform::jobs::parallel_map_in_order;

/// How a test changes the buttons that the novice would press.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    UsingMoves,
    NoMoves,
    /// The moves are enabled, but the player only serves and fires the strikes that it catches.
    IgnoringMoves,
    /// The player presses the serve key seven times a second.
    MashingServe,
    /// The player holds the swerve key, except for the taps that fire a strike that it has caught.
    HoldingSwerve,
}

struct Outcome {
    cleared: bool,
    steps: u32,
    score: u64,
    lives_lost: u32,
    pacing: PacingStats,
}

/// The means of one habit's runs.
struct Averages {
    steps: f64,
    score: f64,
    /// The fraction of the returns that were empty, as [`PacingStats`] counts them.
    empty_return_share: f64,
    /// The fraction of the time that was spent on the last tenth of a level.
    last_tenth_share: f64,
}

fn new_game(level: &Level, rules: Rules, seed: u64) -> Game {
    Game::new(std::slice::from_ref(level).into(), rules, seed)
}

fn play(level: &Level, rules: Rules, habit: Habit, seed: u64) -> Outcome {
    let rules = if habit == Habit::NoMoves { rules.without_moves() } else { rules };
    let mut game = new_game(level, rules, seed);
    let mut pacing = PacingStats::default();
    let mut novice = Autoplayer::new(Skill::Novice, Aids::default(), seed);
    while !game.is_finished() && game.steps() < GIVE_UP_STEPS {
        let mut input = novice.input(&game);
        let player = game.player();
        match habit {
            Habit::UsingMoves | Habit::NoMoves => {}
            Habit::IgnoringMoves => {
                input.fire &= !player.held.is_empty();
                input.swerve &= player.strikes > 0 && player.moves.swerve_held == 0;
            }
            Habit::MashingServe => input.fire = game.steps().is_multiple_of(millis(142)),
            Habit::HoldingSwerve => input.swerve |= player.strikes == 0,
        }
        game.step(&[input]);
        pacing.observe(&game);
    }
    let cleared = game.phase() == Phase::Won;
    let lives_lost = game.run_totals().lives_lost;
    Outcome { cleared, steps: game.steps(), score: game.score(), lives_lost, pacing }
}

/// Plays each level of the campaign as a separate run, once for each seed from 1 to `seeds`.
fn play_campaign(difficulty: Difficulty, habit: Habit, seeds: usize) -> Vec<Outcome> {
    let levels = builtin::campaign().levels;
    let rules = Rules::new(Mode::Campaign, difficulty);
    let mut outcomes = Vec::new();
    let Ok(()) = parallel_map_in_order(
        0..levels.len() * seeds,
        |run| play(&levels[run / seeds], rules, habit, (run % seeds) as u64 + 1),
        |outcome| {
            outcomes.push(outcome);
            Ok::<_, Infallible>(())
        },
    );
    outcomes
}

fn mean(outcomes: &[Outcome], measure: impl Fn(&Outcome) -> u64) -> f64 {
    outcomes.iter().map(measure).sum::<u64>() as f64 / outcomes.len() as f64
}

/// Prints a table that compares the habits, and checks that using the moves well gives the best
/// results.
fn compare_habits(seeds: usize) {
    use Habit::*;
    println!(
        "| The novice | Mean time | Mean score | Empty returns | On the last tenth | Lives lost | Failed |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let rows = [UsingMoves, NoMoves, MashingServe, HoldingSwerve, IgnoringMoves].map(|habit| {
        let all = play_campaign(Difficulty::Normal, habit, seeds);
        let steps = mean(&all, |run| run.steps.into());
        let score = mean(&all, |run| run.score);
        let empty_return_share = mean(&all, |run| run.pacing.empty_returns.into())
            / mean(&all, |run| run.pacing.returns.into());
        let last_tenth_share = mean(&all, |run| run.pacing.last_tenth_steps.into()) / steps;
        println!(
            "| {habit:?} | {:.0} s | {score:.0} | {:.0}% | {:.0}% | {:.2} | {} of {} |",
            steps / f64::from(STEPS_PER_SECOND),
            100.0 * empty_return_share,
            100.0 * last_tenth_share,
            mean(&all, |run| run.lives_lost.into()),
            all.iter().filter(|run| !run.cleared).count(),
            all.len(),
        );
        Averages { steps, score, empty_return_share, last_tenth_share }
    });
    let [using_moves, no_moves, mashing, holding, _] = rows;
    assert!(using_moves.steps <= 0.75 * no_moves.steps);
    assert!(using_moves.empty_return_share < 0.25);
    assert!(using_moves.last_tenth_share < 0.15);
    for bad_habit in [mashing, holding] {
        assert!(bad_habit.steps > 1.15 * using_moves.steps);
        assert!(bad_habit.score < 0.9 * using_moves.score);
    }
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_using_the_moves_well_is_faster_and_scores_more() {
    compare_habits(2);
}

#[test]
#[ignore = "prints the table in docs/tuning.md"]
fn using_the_moves_well_is_better_over_twenty_seeds() {
    compare_habits(20);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_someone_who_ignores_the_moves_clears_every_level_on_easy() {
    let outcomes = play_campaign(Difficulty::Easy, Habit::IgnoringMoves, 2);
    println!(
        "{:.1} lives lost in the campaign",
        40.0 * mean(&outcomes, |run| run.lives_lost.into())
    );
    assert!(outcomes.iter().all(|run| run.cleared));
}

/// The novice must lose more lives in each chapter than in the one before. A chapter must give
/// fewer than one extra life per level, but at least two thirds as many as the novice loses in it.
#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_the_campaign_gets_harder_and_gives_enough_extra_lives() {
    const SEEDS: usize = 10;
    const CHAPTER_LEVELS: usize = 10;
    let levels = builtin::campaign().levels;
    let outcomes = play_campaign(Difficulty::Normal, Habit::UsingMoves, SEEDS);
    let median_seconds = |runs: &[Outcome]| {
        let mut times: Vec<_> = runs.iter().map(|run| run.steps / STEPS_PER_SECOND).collect();
        times.sort();
        times[times.len() / 2]
    };
    assert!((45..=100).contains(&median_seconds(&outcomes)));
    let mut costs = Vec::new();
    for (levels, runs) in levels.chunks(CHAPTER_LEVELS).zip(outcomes.chunks(CHAPTER_LEVELS * SEEDS))
    {
        let tiles = levels.iter().flat_map(Level::layers).flat_map(|tiles| tiles.values());
        let given = tiles.filter(|tile| tile.bonus == Some(Bonus::Life)).count();
        let cost = CHAPTER_LEVELS as f64 * mean(runs, |run| run.lives_lost.into());
        assert!(given < levels.len(), "{given} extra lives in {} levels", levels.len());
        assert!(cost <= 1.5 * given as f64, "a chapter costs {cost} lives and gives {given}");
        let last_level = &levels[CHAPTER_LEVELS - 1];
        let last_level_runs = &runs[(CHAPTER_LEVELS - 1) * SEEDS..];
        assert!(last_level.guardian.is_some(), "{}", last_level.title);
        assert!((90..=180).contains(&median_seconds(last_level_runs)), "{}", last_level.title);
        costs.push(cost);
    }
    assert!(costs.is_sorted_by(|a, b| a < b), "{costs:?}");
}

/// Returns the score of a serve from `serve_x`, with no input after it.
fn score_of_serve_alone(level: &Level, rules: Rules, serve_x: i32, seed: u64) -> u64 {
    let mut game = new_game(level, rules, seed);
    // The paddle's last movement before the serve sets the ball's direction. The seed picks one of
    // 21 movements, from left to right.
    let aim = (seed as i32 * 37 % 21 - 10) * FIELD.w / 50;
    for x in [serve_x - aim, serve_x] {
        game.step(&[Input { steer: Steer::point_at(x), ..Input::default() }]);
    }
    game.step(&[Input { fire: true, ..Input::default() }]);
    while game.phase() == Phase::Play && game.steps() < GIVE_UP_STEPS / 10 {
        game.step(&[]);
    }
    game.score()
}

/// Skill must count for more than a lucky serve, so this checks even the novice's worst clear.
#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_every_clear_scores_three_times_the_best_serve_alone() {
    const SERVES: i32 = 200;
    const SEEDS: usize = 8;
    let rules = Rules::new(Mode::Campaign, Difficulty::Normal);
    let outcomes = play_campaign(Difficulty::Normal, Habit::UsingMoves, SEEDS);
    for (level, runs) in builtin::campaign().levels.iter().zip(outcomes.chunks(SEEDS)) {
        let serves = (0..SERVES).map(|serve| {
            score_of_serve_alone(level, rules, FIELD.w / SERVES * serve, serve as u64)
        });
        let best_serve = serves.max().unwrap();
        let worst_clear = runs.iter().filter(|run| run.cleared).map(|run| run.score).min().unwrap();
        assert!(worst_clear >= 3 * best_serve, "{}: {worst_clear} and {best_serve}", level.title);
    }
}
