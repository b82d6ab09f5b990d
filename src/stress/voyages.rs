//! The balance of Voyage. `docs/tuning.md` has the results.

use std::convert::Infallible;

use strum::VariantArray;

use crate::autoplay::{Autoplayer, GIVE_UP_STEPS, PickPolicy, Skill};
use crate::game::units::{STEPS_PER_SECOND, format_time};
use crate::game::voyage::{CATALOGUE, Choices, ROUTES_PER_STAGE, Upgrade, UpgradeFamily};
use crate::game::{Aids, Difficulty, Game, Mode, Phase, Rules, voyage};
use crate::level::Playlist;
use crate::platform::jobs::parallel_map_in_order;

/// Lets the novice play a voyage. Returns the finished game, and the steps and the lives that each
/// level took.
fn play_voyage(mut game: Game, pick_policy: PickPolicy, seed: u64) -> (Game, Vec<(u32, u32)>) {
    let mut novice = Autoplayer::new(Skill::Novice, Aids::default(), seed);
    let mut levels = Vec::new();
    novice.pick_policy = pick_policy;
    while !game.is_finished() && game.steps() - game.level_start().step < GIVE_UP_STEPS {
        game.step(&[novice.input(&game)]);
        levels.resize(game.stage() + 1, (0, 0));
        levels[game.stage()] = (game.level_totals().play_steps, game.level_totals().lives_lost);
    }
    (game, levels)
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

fn rules() -> Rules {
    Rules::new(Mode::Voyage, Difficulty::Normal)
}

/// Plays one voyage for each seed. Prints a table row, and returns the win rate.
fn measure_win_rate(label: &str, choices: &Choices, pick_policy: PickPolicy, seeds: usize) -> f64 {
    let runs = for_seeds(seeds, |seed| {
        let (set, voyage_config) = voyage::generate(seed, choices);
        let game = Game::new_voyage(set.levels.into(), rules(), seed, voyage_config.into());
        play_voyage(game, pick_policy, seed)
    });
    let games = runs.iter().map(|(game, _)| game);
    let mut won: Vec<_> = games.filter(|game| game.phase() == Phase::Won).collect();
    won.sort_by_key(|game| game.steps());
    let median_time =
        won.get(won.len() / 2).map_or(String::new(), |game| format_time(game.steps()));
    let win_rate = won.len() as f64 / seeds as f64;
    let cleared = runs.iter().map(|run| run.0.levels_cleared()).sum::<usize>();
    println!(
        "| {label} | {seeds} | {:.0}% | {:.1} | {median_time} |",
        100.0 * win_rate,
        cleared as f64 / seeds as f64
    );
    if label == "At random" {
        let stage_summaries = (0..runs[0].0.stages()).map(|stage| {
            let played: Vec<_> = runs.iter().filter_map(|(_, levels)| levels.get(stage)).collect();
            let mean = |measure: fn(&(u32, u32)) -> u32| {
                played.iter().map(|level| f64::from(measure(level))).sum::<f64>()
                    / played.len() as f64
            };
            format!(
                "{:.0} s {:.2}",
                mean(|level| level.0 / STEPS_PER_SECOND),
                mean(|level| level.1)
            )
        });
        eprintln!(
            "Each level's time and lives lost: {}",
            stage_summaries.collect::<Vec<_>>().join(", ")
        );
    }
    win_rate
}

fn compare_pick_policies(seeds: usize, synergy_seeds: usize) {
    println!(
        "| The novice picks | Runs | Won | Levels cleared | Median win |\n|---|--:|--:|--:|--:|"
    );
    let random = measure_win_rate("At random", &Choices::shared(true), PickPolicy::Random, seeds);
    let synergy = measure_win_rate(
        "To suit its build",
        &Choices::shared(true),
        PickPolicy::Synergy,
        synergy_seeds,
    );
    assert!((0.15..=0.45).contains(&random) && synergy > random + 0.1);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_some_voyages_are_won_by_chance_and_more_by_choosing_well() {
    compare_pick_policies(80, 30);
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn win_rates_by_pick_policy_family_paddle_and_tier() {
    compare_pick_policies(500, 100);
    for &family in UpgradeFamily::VARIANTS {
        assert!(
            measure_win_rate(
                &format!("{family} first"),
                &Choices::shared(true),
                PickPolicy::Favour(family),
                20
            ) > 0.0
        );
    }
    let mut choices = Choices::shared(true);
    for paddle in &CATALOGUE.paddles[1..] {
        choices.options.paddle.clone_from(&paddle.upgrade.id);
        measure_win_rate(
            &format!("At random, with the {}", paddle.upgrade.name),
            &choices,
            PickPolicy::Random,
            20,
        );
    }
    for (tier, upgrade) in (0..).zip(&CATALOGUE.tiers).skip(1) {
        let mut choices = Choices::shared(true);
        choices.options.tier = tier;
        measure_win_rate(
            &format!("To suit, in a {}", upgrade.name),
            &choices,
            PickPolicy::Synergy,
            20,
        );
    }
}

/// Plays some stages of a voyage that starts with `upgrades` and offers no others.
fn play_with_upgrades(
    upgrades: &[&Upgrade],
    stages: std::ops::Range<usize>,
    rules: Rules,
    seed: u64,
) -> Game {
    let (set, mut voyage_config) = voyage::generate(seed, &Choices::shared(true));
    let levels = ROUTES_PER_STAGE * stages.start..ROUTES_PER_STAGE * stages.end;
    voyage_config.upgrades =
        upgrades.iter().map(|&upgrade| Upgrade { most: 0, ..upgrade.clone() }).collect();
    voyage_config.routes = voyage_config.routes[levels.clone()].into();
    let game =
        Game::new_voyage(Playlist::from(&set.levels[levels]), rules, seed, voyage_config.into());
    let (game, _) = play_voyage(game, PickPolicy::Random, seed);
    game
}

/// Returns the mean of `differences`, and its distance from zero in standard errors.
fn mean_and_t_statistic(differences: &[f64]) -> (f64, f64) {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let variance = differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>()
        / (count - 1.0);
    (mean, (mean.abs() / (variance / count).sqrt()).clamp(0.0, 99.0))
}

#[test]
#[ignore = "prints a table in docs/tuning.md"]
fn each_upgrade_makes_a_difference_and_none_wins_alone() {
    const SEEDS: usize = 60;
    // Play the first region's last two levels and its guardian, with enough lives to finish them.
    let trial = |upgrades: &[&Upgrade]| {
        for_seeds(SEEDS, |seed| {
            let game = play_with_upgrades(upgrades, 3..6, Rules { lives: 50, ..rules() }, seed);
            [f64::from(game.steps() / STEPS_PER_SECOND), f64::from(game.lives())]
        })
    };
    let without = trial(&[]);
    let mut failures = Vec::new();
    println!("| Upgrade | Seconds | Lives left | Won alone, of 5 |\n|---|--:|--:|--:|");
    for upgrade in CATALOGUE.upgrades.iter().map(|entry| &entry.upgrade) {
        let with = trial(&[upgrade]);
        let [time, lives] = [0, 1].map(|figure| {
            let pairs = with.iter().zip(&without);
            let differences: Vec<f64> =
                pairs.map(|(with, without)| with[figure] - without[figure]).collect();
            mean_and_t_statistic(&differences)
        });
        let endings = for_seeds(5, |seed| {
            play_with_upgrades(&[upgrade], 0..CATALOGUE.stages().count(), rules(), seed).phase()
        });
        let wins_alone = endings.into_iter().filter(|&phase| phase == Phase::Won).count();
        println!(
            "| {} | {:+.0} ({:.1}) | {:+.2} ({:.1}) | {wins_alone} |",
            upgrade.name, time.0, time.1, lives.0, lives.1
        );
        let is_insignificant = time.1.max(lives.1) < 2.0;
        if is_insignificant || wins_alone > 0 {
            failures.push(&upgrade.id);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}
