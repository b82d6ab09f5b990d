//! The balance of the guardians and the bonus rounds. `docs/tuning.md` has the results.

use super::voyages::for_seeds;
use crate::autoplay::{Autoplayer, GIVE_UP_STEPS, Skill};
use crate::game::units::{STEPS_PER_SECOND, seconds};
use crate::game::{Aids, Difficulty, Event, Game, Mode, Phase, Rules};
use crate::level::{Level, builtin};

struct Fight {
    steps: u32,
    /// The longest time in play without damage to the guardian, in steps.
    longest_gap: u32,
    lives_lost: u32,
    is_won: bool,
}

fn play(level: &Level, skill: Skill, seed: u64) -> Fight {
    // Give enough lives that the fight is always played to its end.
    let rules = Rules { lives: 50, ..Rules::new(Mode::Guardians, Difficulty::Normal) };
    let mut game = Game::new(std::slice::from_ref(level).into(), rules, seed);
    let mut player = Autoplayer::new(skill, Aids::default(), seed);
    let mut damaged_at = 0;
    let mut longest_gap = 0;
    while !game.is_finished() && game.steps() < GIVE_UP_STEPS {
        game.step(&[player.input(&game)]);
        let now = game.level_totals().play_steps;
        longest_gap = longest_gap.max(now - damaged_at);
        if game.events().iter().any(|event| matches!(event, Event::GuardianHurt(_))) {
            damaged_at = now;
        }
    }
    let is_won = game.phase() == Phase::Won && game.failure().is_none();
    Fight { steps: game.steps(), longest_gap, lives_lost: game.run_totals().lives_lost, is_won }
}

fn median(fights: &[Fight], measure: fn(&Fight) -> u32) -> u32 {
    let mut values: Vec<u32> = fights.iter().map(measure).collect();
    values.sort_unstable();
    values[values.len() / 2]
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_the_novice_beats_each_guardian_in_about_two_minutes_with_no_long_gap() {
    println!(
        "| Guardian | Median time | Median of the longest gap | Median lives lost |\n|---|--:|--:|--:|"
    );
    let mut failures = Vec::new();
    for level in builtin::guardians().levels {
        let fights = for_seeds(41, |seed| play(&level, Skill::Novice, seed));
        let steps = median(&fights, |fight| fight.steps);
        let gap = median(&fights, |fight| fight.longest_gap);
        let lives = median(&fights, |fight| fight.lives_lost);
        println!(
            "| {} | {} s | {} s | {lives} |",
            level.title,
            steps / STEPS_PER_SECOND,
            gap / STEPS_PER_SECOND
        );
        let has_good_length = (seconds(80)..=seconds(150)).contains(&steps);
        let is_always_won = fights.iter().all(|fight| fight.is_won);
        if !has_good_length || gap >= seconds(15) || !is_always_won {
            failures.push(level.title);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_the_human_bot_wins_about_half_of_its_tries_at_each_bonus_round() {
    const TRIES: usize = 40;
    let mut failures = Vec::new();
    for level in builtin::bonus_rounds().levels {
        let fights = for_seeds(TRIES, |seed| play(&level, Skill::Human, seed));
        let wins = fights.iter().filter(|fight| fight.is_won).count();
        println!("| {} | {wins} of {TRIES} |", level.title);
        if !(35..=65).contains(&(100 * wins / TRIES)) {
            failures.push(level.title);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}
