//! The lengths of share codes. `docs/formats.md` has the results.

use super::voyages::for_seeds;
use crate::autoplay::{Attempt, Skill};
use crate::game::{Aids, Difficulty, Mode};
use crate::level::{LevelSet, builtin, endless};
use crate::replay::{Playback, Run, Setup, Shared};

/// Returns the sorted lengths of the codes of a set's first 100 levels.
fn level_code_lengths(set: LevelSet) -> Vec<usize> {
    let length = |level: crate::level::Level| {
        let shared = Shared::Levels(level.into());
        let code = shared.to_text().unwrap();
        assert_eq!(Shared::from_text(&code), Some(Ok(shared)));
        code.len()
    };
    let mut lengths: Vec<_> = set.levels.into_iter().take(100).map(length).collect();
    lengths.sort_unstable();
    println!(
        "{}: median {}, longest {}",
        set.title,
        lengths[lengths.len() / 2],
        lengths[lengths.len() - 1]
    );
    lengths
}

#[test]
fn a_typical_level_code_is_under_400_characters() {
    assert!(level_code_lengths(builtin::campaign()).last() < Some(&400));
    // The compression dictionary contains none of these generated levels.
    let ninetieth_percentile = level_code_lengths(endless::generate(1))[90];
    assert!(ninetieth_percentile < 400);
}

#[test]
fn a_replay_code_of_any_campaign_level_is_under_2000_characters_and_verifies() {
    let set = builtin::campaign();
    let mut lengths = for_seeds(set.levels.len(), |number| {
        let index = number as usize - 1;
        let setup =
            Setup::new(Mode::Campaign, Difficulty::Normal, &set.title, index, u64::MAX / number);
        let mut attempt = Attempt::new(
            Run::new(setup, set.levels[index..=index].into()),
            Skill::Novice,
            Aids::DEFAULT,
        );
        attempt.finish().unwrap();
        let code = Shared::from(attempt.run.record()).to_text().unwrap();
        let Some(Ok(Shared::Replay(record))) = Shared::from_text(&code) else { panic!("{code}") };
        assert_eq!(Playback::verify(*record).unwrap().hash(), attempt.game().hash());
        code.len()
    });
    lengths.sort_unstable();
    println!("Challenges: {lengths:?}");
    assert!(lengths.last() < Some(&2000));
}
