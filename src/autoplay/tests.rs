use super::*;
use crate::game::{Difficulty, Mode, Phase, Steer};
use crate::level;
use crate::replay::{Playback, Run, Setup};

fn attempt(bricks: &str, skill: Skill, stall_assist: bool) -> Attempt {
    let text = format!("version = 1\n[[level]]\nbricks = '''{}'''", bricks.replace(' ', "\n"));
    let setup = Setup::new(Mode::Campaign, Difficulty::Normal, "Test", 0, 1);
    let run = Run::new(setup, level::read(&text).unwrap().levels.into());
    Attempt::new(run, skill, Aids { stall_assist, ..Aids::default() })
}

#[test]
fn the_autoplayer_clears_a_level_with_only_the_keys_and_its_record_verifies() {
    let mut attempt = attempt(". . .r2g*Y+?3#.U.b", Skill::Full, false);
    attempt.finish().unwrap();
    let record = attempt.run.record();
    let steers: Vec<Steer> = (0..record.steps()).map(|step| record.input_at(step).steer).collect();
    assert!(steers.contains(&Steer::Left));
    assert!(steers.contains(&Steer::Right));
    assert!(steers.iter().all(|steer| matches!(steer, Steer::Still | Steer::Left | Steer::Right)));
    assert_eq!(attempt.game().run_totals().lives_lost, 0);
    assert_eq!(attempt.game().run_totals().assists, 0);
    assert_eq!(Playback::verify(attempt.run.record()).unwrap().phase(), Phase::Won);
}

#[test]
fn the_stall_assist_clears_sealed_bricks_at_any_skill() {
    for skill in [Skill::Full, Skill::Human, Skill::Novice] {
        let mut attempt = attempt("r#...#g#....#b ##...###....##", skill, true);
        attempt.finish().unwrap();
        assert!(attempt.cleared(), "{skill:?}");
        assert!(attempt.game().run_totals().assists >= 3, "{skill:?}");
    }
}

#[test]
fn without_the_stall_assist_the_autoplayer_gives_up_on_a_sealed_brick() {
    let mut attempt = attempt("r# ##", Skill::Full, false);
    attempt.finish().unwrap();
    assert!(!attempt.cleared());
    assert_eq!(attempt.game().steps(), GIVE_UP_STEPS);
}

#[test]
fn the_autoplayer_still_strikes_during_a_quick_rally_under_a_low_wall() {
    let rows = format!("r............g {}##############", ". ".repeat(16));
    let mut attempt = attempt(&rows, Skill::Human, true);
    attempt.finish().unwrap();
    assert!(attempt.cleared());
    assert!(attempt.game().steps() < crate::game::units::seconds(60));
}
