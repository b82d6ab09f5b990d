//! Games between two autoplayers, in versus and in co-op. `docs/tuning.md` has the results.

use super::voyages::for_seeds;
use crate::autoplay::{Attempt, Autoplayer, Skill};
use crate::game::units::format_time;
use crate::game::{Aids, Difficulty, Game, Mode};
use crate::level::builtin;
use crate::replay::{Run, Setup};

/// Plays one match for each seed, cycling through the arenas. Prints a table row, and returns the
/// win rates of the bottom and the top player.
fn play_matches([bottom, top]: [Skill; 2], count: usize) -> [f64; 2] {
    let arenas = builtin::arenas().levels;
    let games: Vec<Game> = for_seeds(count, |seed| {
        let arena = seed as usize % arenas.len();
        let setup = Setup::new(Mode::Versus, Difficulty::Normal, "", 0, seed);
        let mut attempt = Attempt::new(
            Run::new(setup.clone(), arenas[arena..=arena].into()),
            bottom,
            Aids::DEFAULT,
        );
        attempt.players[1] = Autoplayer::at_seat(1, top, Aids::DEFAULT, &setup);
        attempt.finish().unwrap();
        attempt.game().clone()
    });
    let win_rate = |seat| {
        games.iter().filter(|game| game.leader() == Some(seat)).count() as f64 / count as f64
    };
    let mean_goals = |seat: usize| {
        f64::from(games.iter().map(|game| game.match_goals()[seat]).sum::<u32>()) / count as f64
    };
    let longest = games.iter().map(Game::steps).max().unwrap();
    println!(
        "| {bottom} | {top} | {count} | {:.1}% | {:.1}% | {:.1} to {:.1} | {} |",
        100.0 * win_rate(0),
        100.0 * win_rate(1),
        mean_goals(0),
        mean_goals(1),
        format_time(longest)
    );
    [0, 1].map(win_rate)
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_neither_end_wins_more_than_58_percent_of_200_matches() {
    assert!(play_matches([Skill::Full; 2], 200).iter().all(|&win_rate| win_rate <= 0.58));
}

#[test]
fn each_skill_beats_the_one_below_from_either_end() {
    assert!(play_matches([Skill::Human, Skill::Novice], 20)[0] > 0.6);
    assert!(play_matches([Skill::Human, Skill::Full], 20)[1] > 0.6);
}

#[test]
#[ignore = "prints the table in docs/tuning.md"]
fn a_thousand_matches_at_each_strength() {
    for skill in [Skill::Novice, Skill::Human, Skill::Full] {
        assert!(play_matches([skill; 2], 1000).iter().all(|&win_rate| win_rate <= 0.54));
    }
    play_matches([Skill::Human, Skill::Novice], 100);
    play_matches([Skill::Full, Skill::Human], 100);
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_two_autoplayers_clear_the_campaign_together() {
    let levels = builtin::campaign().levels;
    let cleared = for_seeds(levels.len(), |number| {
        let index = number as usize - 1;
        let setup = Setup::new(Mode::Coop, Difficulty::Normal, "", 0, 1);
        let mut attempt =
            Attempt::new(Run::new(setup, levels[index..=index].into()), Skill::Full, Aids::DEFAULT);
        attempt.finish().unwrap();
        attempt.cleared() && attempt.game().players().iter().all(|player| player.score > 0)
    });
    assert_eq!(cleared, vec![true; levels.len()]);
}
