//! Two paddles, both the autoplayer's. `docs/together.md` has the results.

use super::voyages::for_seeds;
use crate::autoplay::{Attempt, Autoplayer, Skill};
use crate::game::units::clock;
use crate::game::{Aids, Difficulty, Game, Mode};
use crate::level::builtin;
use crate::replay::{Run, Setup};

/// Plays a match for each seed, going round the arenas. Prints a row, and returns each end's share of wins.
fn matches([bottom, top]: [Skill; 2], count: usize) -> [f64; 2] {
    let arenas = builtin::arenas().levels;
    let games: Vec<Game> = for_seeds(count, |seed| {
        let (arena, setup) = (
            seed as usize % arenas.len(),
            Setup::new(Mode::Versus, Difficulty::Normal, "", 0, seed),
        );
        let mut attempt = Attempt::new(
            Run::new(setup.clone(), arenas[arena..=arena].into()),
            bottom,
            Aids::USUAL,
        );
        attempt.players[1] = Autoplayer::at_seat(1, top, Aids::USUAL, &setup);
        attempt.finish().unwrap();
        attempt.game().clone()
    });
    let share = |seat| {
        games.iter().filter(|game| game.leader() == Some(seat)).count() as f64 / count as f64
    };
    let goals = |seat: usize| {
        f64::from(games.iter().map(|game| game.goals()[seat]).sum::<u32>()) / count as f64
    };
    let longest = games.iter().map(Game::steps).max().unwrap();
    println!(
        "| {bottom} | {top} | {count} | {:.1}% | {:.1}% | {:.1} to {:.1} | {} |",
        100.0 * share(0),
        100.0 * share(1),
        goals(0),
        goals(1),
        clock(longest)
    );
    [0, 1].map(share)
}

#[test]
fn neither_end_wins_more_than_58_percent_of_200_matches() {
    assert!(matches([Skill::Full; 2], 200).iter().all(|&share| share <= 0.58));
}

#[test]
fn each_strength_beats_the_one_below_from_either_end() {
    assert!(matches([Skill::Human, Skill::Novice], 20)[0] > 0.6);
    assert!(matches([Skill::Human, Skill::Full], 20)[1] > 0.6);
}

#[test]
#[ignore = "prints the table in docs/together.md"]
fn a_thousand_matches_at_each_strength() {
    for skill in [Skill::Novice, Skill::Human, Skill::Full] {
        assert!(matches([skill; 2], 1000).iter().all(|&share| share <= 0.54));
    }
    matches([Skill::Human, Skill::Novice], 100);
    matches([Skill::Full, Skill::Human], 100);
}

#[test]
fn two_autoplayers_clear_the_campaign_together() {
    let levels = builtin::campaign().levels;
    let cleared = for_seeds(levels.len(), |number| {
        let (index, setup) =
            (number as usize - 1, Setup::new(Mode::Coop, Difficulty::Normal, "", 0, 1));
        let mut attempt =
            Attempt::new(Run::new(setup, levels[index..=index].into()), Skill::Full, Aids::USUAL);
        attempt.finish().unwrap();
        attempt.cleared() && attempt.game().players().iter().all(|player| player.score > 0)
    });
    assert_eq!(cleared, vec![true; levels.len()]);
}
