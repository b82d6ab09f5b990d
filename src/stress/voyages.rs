//! The balance of Voyage. `docs/tuning.md` has the results.

use std::collections::HashMap;
use std::convert::Infallible;

use crate::autoplay::{Autoplayer, GIVE_UP_STEPS, PacingStats, PickPolicy, Skill, StageStats};
use crate::game::units::{STEPS_PER_SECOND, format_time};
use crate::game::voyage::{self, CATALOGUE, ROUTES_PER_STAGE, Stat, Upgrade, VoyageSetup};
use crate::game::{Aids, Difficulty, Game, Mode, Rules};
use crate::level::Playlist;
use crate::platform::jobs::parallel_map_in_order;

/// An upgrade's effect is significant if it is at least this many standard errors from zero.
const MIN_STANDARD_ERRORS: f64 = 2.5;

struct Outcome {
    game: Game,
    pacing: PacingStats,
}

impl Outcome {
    fn last_chapter(&self) -> &[StageStats] {
        &self.pacing.stages[self.game.stages() * 3 / 4..]
    }
}

fn play(mut game: Game, skill: Skill, pick_policy: PickPolicy, seed: u64) -> Outcome {
    let mut player = Autoplayer::new(skill, Aids::default(), seed);
    let mut pacing = PacingStats::default();
    player.pick_policy = pick_policy;
    while !game.is_finished() && game.steps() - game.level_start().step < GIVE_UP_STEPS {
        game.step(&[player.input(&game)]);
        pacing.observe(&game);
    }
    Outcome { game, pacing }
}

/// Calls `run` in parallel with each seed from 1 to `seeds`, and returns the results in order.
pub fn for_seeds<T: Send>(seeds: usize, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let mut all = Vec::new();
    let Ok(()) = parallel_map_in_order(
        1..seeds + 1,
        |seed| run(seed as u64),
        |result| {
            all.push(result);
            Ok::<_, Infallible>(())
        },
    );
    all
}

fn rules(has_moves: bool) -> Rules {
    let rules = Rules::new(Mode::Voyage, Difficulty::Normal);
    if has_moves { rules } else { rules.without_moves() }
}

fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

fn wins(outcomes: &[Outcome]) -> impl Iterator<Item = &Outcome> {
    outcomes.iter().filter(|outcome| outcome.game.has_won())
}

fn win_rate(outcomes: &[Outcome]) -> f64 {
    wins(outcomes).count() as f64 / outcomes.len() as f64
}

/// Returns the lives that were lost in the first half of the levels, and in the second.
fn lives_lost_by_half(outcomes: &[Outcome]) -> [u32; 2] {
    let mut halves = [0; 2];
    for outcome in outcomes {
        for (index, stage) in outcome.pacing.stages.iter().enumerate() {
            halves[2 * index / outcome.game.stages()] += stage.lives_lost;
        }
    }
    halves
}

fn median_last_guardian_seconds(outcomes: &[Outcome]) -> u32 {
    median(wins(outcomes).filter_map(|won| Some(won.pacing.stages.last()?.active_steps)))
        / STEPS_PER_SECOND
}

fn print_heading() {
    println!(
        "| Player | Runs | Won | Median win | Lives lost in it | Last guardian | Lives lost by half |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
}

/// Plays one voyage for each seed, and prints a row of the table.
fn measure(
    label: &str,
    choices: &VoyageSetup,
    skill: Skill,
    pick_policy: PickPolicy,
    seeds: usize,
) -> Vec<Outcome> {
    let outcomes = for_seeds(seeds, |seed| {
        let (set, config) = voyage::generate(seed, choices);
        let game = Game::new_voyage(set.levels.into(), rules(choices.moves), seed, config.into());
        play(game, skill, pick_policy, seed)
    });
    let [early, late] = lives_lost_by_half(&outcomes);
    println!(
        "| {label} | {seeds} | {:.0}% | {} | {} | {} s | {early}, {late} |",
        100.0 * win_rate(&outcomes),
        format_time(median(wins(&outcomes).map(|won| won.game.steps()))),
        median(wins(&outcomes).map(|won| won.game.run_totals().lives_lost)),
        median_last_guardian_seconds(&outcomes),
    );
    assert!(outcomes.iter().all(|outcome| outcome.pacing.most_pickups <= 12));
    outcomes
}

fn check_novice(seeds: usize) {
    let outcomes = measure(
        "The novice, at random",
        &VoyageSetup::shared(true),
        Skill::Novice,
        PickPolicy::Random,
        seeds,
    );
    assert!((0.15..=0.4).contains(&win_rate(&outcomes)));
}

fn check_human(seeds: usize) -> Vec<Outcome> {
    let outcomes = measure(
        "`human`, to suit its build",
        &VoyageSetup::shared(true),
        Skill::Human,
        PickPolicy::Synergy,
        seeds,
    );
    let [early, late] = lives_lost_by_half(&outcomes);
    let minutes = median(wins(&outcomes).map(|won| won.game.steps())) / STEPS_PER_SECOND / 60;
    assert!((0.5..=0.85).contains(&win_rate(&outcomes)));
    assert!(late > early);
    assert!((12..20).contains(&minutes));
    assert!(median(wins(&outcomes).map(|won| won.game.run_totals().lives_lost)) >= 2);
    assert!(median_last_guardian_seconds(&outcomes) >= 45);
    outcomes
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_some_voyages_are_won_by_chance_and_most_by_skill() {
    print_heading();
    check_novice(80);
    check_human(30);
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn win_rates_by_player_with_and_without_moves() {
    print_heading();
    check_novice(400);
    let with_moves = check_human(120);
    let without = measure(
        "`human`, with `--no-moves`",
        &VoyageSetup::shared(false),
        Skill::Human,
        PickPolicy::Synergy,
        with_moves.len(),
    );
    let pairs = without.iter().zip(&with_moves);
    let both_won: Vec<_> = pairs.filter(|(a, b)| a.game.has_won() && b.game.has_won()).collect();
    let steps = |outcome: &Outcome| {
        outcome.last_chapter().iter().map(|stage| f64::from(stage.steps)).sum::<f64>()
    };
    let steps_without: f64 = both_won.iter().map(|(without, _)| steps(without)).sum();
    let steps_with: f64 = both_won.iter().map(|(_, with)| steps(with)).sum();
    let ratio = steps_without / steps_with;
    println!(
        "Without moves, the last chapter takes {ratio:.2} times as long, on {} seeds.",
        both_won.len()
    );
    assert!(ratio >= 1.25);
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn win_rates_by_favourite_ball() {
    print_heading();
    let balls = CATALOGUE
        .upgrades
        .iter()
        .map(|entry| &entry.upgrade)
        .filter(|upgrade| upgrade.is_ball() && !upgrade.is_fusion());
    let measure_favouring = |ball: &'static Upgrade| {
        measure(
            &ball.name,
            &VoyageSetup::shared(true),
            Skill::Human,
            PickPolicy::Favour(&ball.id),
            32,
        )
    };
    let rates: Vec<_> = balls.map(|ball| win_rate(&measure_favouring(ball))).collect();
    assert!(rates.iter().all(|&rate| rate >= 0.25));
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn win_rates_by_paddle_and_tier() {
    print_heading();
    for paddle in &CATALOGUE.paddles[1..] {
        let mut choices = VoyageSetup::shared(true);
        choices.options.paddle.clone_from(&paddle.upgrade.id);
        let name = &paddle.upgrade.name;
        let outcomes = measure(name, &choices, Skill::Novice, PickPolicy::Synergy, 20);
        assert!(win_rate(&outcomes) > 0.0);
    }
    for (tier, upgrade) in (0..).zip(&CATALOGUE.tiers) {
        let mut choices = VoyageSetup::shared(true);
        choices.options.tier = tier;
        measure(&upgrade.name, &choices, Skill::Novice, PickPolicy::Synergy, 20);
    }
}

/// Lets the novice play the end of the first chapter with the second chapter's difficulty and no
/// safety net. It has `upgrades` and no others, and enough lives to finish. Returns the seconds
/// that it took, and the lives that it lost.
fn play_trial(upgrades: &[&Upgrade], seed: u64) -> [f64; 2] {
    let (set, mut config) = voyage::generate(seed, &VoyageSetup::shared(true));
    let levels = ROUTES_PER_STAGE * 3..ROUTES_PER_STAGE * 6;
    config.upgrades = upgrades
        .iter()
        .map(|&upgrade| Upgrade { max_copies: 0, fuses: Vec::new(), ..upgrade.clone() })
        .collect();
    config.routes = config.routes[levels.clone()].into();
    if let Some(rules) = &mut config.rules {
        rules.chapter_stats = vec![rules.chapter_stats[1].clone()];
        rules.chapter_stats[0].retain(|change| change.0 != Stat::Net);
    }
    let game = Game::new_voyage(
        Playlist::from(&set.levels[levels]),
        Rules { lives: 50, ..rules(true) },
        seed,
        config.into(),
    );
    let game = play(game, Skill::Novice, PickPolicy::Random, seed).game;
    [f64::from(game.steps() / STEPS_PER_SECOND), f64::from(game.run_totals().lives_lost)]
}

/// Returns the mean of `differences`, and how many standard errors below zero it is.
fn mean_and_significance(differences: &[f64]) -> (f64, f64) {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let variance = differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>()
        / (count - 1.0);
    (mean, -mean / (variance / count).sqrt().max(f64::EPSILON))
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn each_upgrade_saves_time_or_lives() {
    let upgrades = || CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade);
    let mut baselines = HashMap::new();
    let mut failures = Vec::new();
    println!("| Upgrade | Seeds | Seconds | Lives lost |\n|---|--:|--:|--:|");
    for upgrade in upgrades().filter(|upgrade| upgrade.takes_slot()) {
        // The baseline has two copies of one kind of ball: a kind that triggers the upgrade, or the
        // saw if the upgrade needs no trigger.
        let suits_upgrade = |ball: &&Upgrade| {
            upgrade.needed_trigger().map_or(ball.id == "saw", |trigger| ball.causes(trigger))
        };
        let base = [upgrades().find(suits_upgrade).unwrap(); 2];
        // A small effect needs more seeds to show.
        let is_useful = [30, 120, 600].into_iter().any(|seeds| {
            let without: &Vec<_> = baselines
                .entry((&base[0].id, seeds))
                .or_insert_with(|| for_seeds(seeds, |seed| play_trial(&base, seed)));
            let with = for_seeds(seeds, |seed| play_trial(&[base[0], base[1], upgrade], seed));
            let compare = |column: usize| {
                let pairs = with.iter().zip(without);
                let differences = pairs.map(|(with, without)| with[column] - without[column]);
                mean_and_significance(&Vec::from_iter(differences))
            };
            let (time_change, time_significance) = compare(0);
            let (lives_change, lives_significance) = compare(1);
            println!(
                "| {} | {seeds} | {:+.0} ({:.1}) | {:+.2} ({:.1}) |",
                upgrade.name, time_change, time_significance, lives_change, lives_significance
            );
            time_significance.max(lives_significance) >= MIN_STANDARD_ERRORS
        });
        if !is_useful {
            failures.push(&upgrade.id);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}
