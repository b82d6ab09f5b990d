//! Smash, swerve, the meter and the serve.

use super::*;
use crate::game::rules::{MeterRules, MoveRules, SmashRules, SwerveRules};

/// A press smashes from 12 steps before a landing to 6 after it.
pub(crate) const MOVES: MoveRules = MoveRules {
    smash: SmashRules {
        early: 100,
        late: 50,
        lock: 300,
        speed: 150,
        power: 3,
        reach: 100,
        finale: 6,
    },
    swerve: SwerveRules { turn: 2, drain: 50 },
    meter: MeterRules { start: 50, hit: 5, smash: 10 },
};
const SWERVE: Input = Input { swerve: true, ..IDLE };
/// Steps from [`drop_ball`](Game::drop_ball) to the landing.
const FALL_STEPS: u32 = 60;

/// Returns a game with the moves turned on. The paddle is under the seventh and eighth columns.
pub(crate) fn with_moves(rows: &str) -> Game {
    let rules = Rules { moves: Some(MOVES), speed_rise: 3600, ..RULES };
    let mut game = level_with(&format!("bricks = '''\n{}'''", lines(rows)), rules);
    game.enter(Phase::Play);
    game
}

impl Game {
    /// Places a ball that lands on the paddle's middle after `FALL_STEPS`, and then goes up the
    /// eighth column.
    pub(crate) fn drop_ball(&mut self) -> &mut Game {
        self.place_ball(265, 289, down(5))
    }

    /// Drops a ball and presses fire in these steps, where 0 is the landing. Returns the events up
    /// to the landing or the last press, whichever is later.
    fn press_at(&mut self, presses: &[i32]) -> Vec<Event> {
        self.drop_ball();
        let steps = 1 - FALL_STEPS as i32..=presses.iter().fold(0, |last, &step| last.max(step));
        steps
            .flat_map(|step| self.run_with(Input { fire: presses.contains(&step), ..IDLE }, 1))
            .collect()
    }

    /// Smashes a ball, and returns the events until it turns back.
    pub(crate) fn smash_up(&mut self) -> Vec<Event> {
        let mut events = self.press_at(&[0]);
        while self.state.balls.first().is_some_and(|ball| !ball.heading.is_downward()) {
            events.extend(self.run(1));
        }
        events
    }

    fn meter(&self) -> u32 {
        self.player().moves.meter * 100 / FULL_METER
    }

    /// Taps the swerve button, and returns whether that fired a strike.
    fn tap(&mut self) -> bool {
        [self.run_with(SWERVE, 9), self.run(1)]
            .concat()
            .iter()
            .any(|event| matches!(event, Event::Struck(_)))
    }
}

#[test]
fn a_press_smashes_only_near_the_landing_and_is_otherwise_reported_as_early_or_late() {
    let verdict = |step, wide_timing| {
        let mut game = with_moves("r");
        let aids = Aids { wide_timing, ..Aids::DEFAULT };
        game.drop_ball();
        let mut events = (1 - FALL_STEPS as i32..40)
            .flat_map(|now| game.run_with(Input { fire: now == step, aids, ..IDLE }, 1));
        events.find_map(|event| match event {
            Event::Smashed(_) => Some("smash"),
            Event::Missed(0, Miss::Early) => Some("early"),
            Event::Missed(0, Miss::Late) => Some("late"),
            _ => None,
        })
    };
    let verdicts =
        |steps: [i32; 5], wide| steps.map(|step| verdict(step, wide).unwrap_or("nothing"));
    let expected = ["early", "smash", "smash", "smash", "late"];
    assert_eq!(verdicts([-13, -12, 0, 6, 7], false), expected);
    assert_eq!(verdicts([-25, -24, 0, 12, 13], true), expected);
    assert_eq!([verdict(-55, false), verdict(35, false)], [None; 2]);
}

#[test]
fn a_miss_locks_the_button_and_mashing_keeps_it_locked() {
    let smashes = |presses: &[i32]| {
        let mut game = with_moves("r");
        game.press_at(presses);
        game.state.balls[0].is_smashed()
    };
    assert!(smashes(&[-55, 0]));
    assert!(!smashes(&[-30, 0]));
    assert!(!smashes(&[-55, -40, -25, -10, 0]));
}

#[test]
fn a_smashed_ball_rises_fast_and_falls_at_normal_speed() {
    let mut game = with_moves("r");
    game.press_at(&[0]);
    assert_eq!(
        game.motion_of(&game.state.balls[0]),
        game.heading().motion(game.first_player_ball_speed() * 3 / 2)
    );
    game.smash_up();
    assert_eq!(
        game.motion_of(&game.state.balls[0]),
        game.heading().motion(game.first_player_ball_speed())
    );
}

#[test]
fn a_smash_goes_through_as_many_hits_as_it_has_power_but_not_through_armour() {
    for (column, left) in [("rrrrr", "rr"), ("rrr2r", "rrr"), ("rr33", "rr3"), ("r#_", "r#_")] {
        let rows = |bricks: &str| {
            bricks.chars().map(|brick| format!(".......{brick}")).collect::<Vec<_>>().join(" ")
        };
        let mut game = with_moves(&format!("g {}{}", ". ".repeat(4), rows(column)));
        game.rules.moves.as_mut().unwrap().smash.reach = 0;
        game.smash_up();
        assert!(
            game.bricks_as_text().ends_with(&format!(". {}", rows(left))),
            "{}",
            game.bricks_as_text()
        );
    }
}

#[test]
fn an_aftershock_damages_the_nearest_bricks_within_reach() {
    let mut game = with_moves("r....rr..2)..r");
    let shocks = game.smash_up().into_iter().filter(|event| matches!(event, Event::Shock { .. }));
    assert_eq!(shocks.count(), 2);
    assert_eq!(game.bricks_as_text(), "r....r....)..r");

    let mut game = with_moves("r.....)..(...r");
    game.smash_up();
    assert_eq!(game.bricks_as_text(), "r.....)..(...r", "armour faces the ball");

    let mut game = with_moves("r....r#..<r..r");
    game.smash_up();
    assert_eq!(game.bricks_as_text(), "r....r#..<r..r", "steel and a gate are in the way");
}

#[test]
fn on_the_last_tenth_a_smash_has_more_power_and_reaches_everywhere() {
    let mut game = with_moves("rrrr......rrrr");
    game.state.start.bricks = 79;
    assert!(!game.is_finale());
    game.state.start.bricks = 80;
    game.smash_up();
    assert_eq!(game.bricks_as_text(), "rr");
}

#[test]
fn a_swerve_bends_rising_balls_toward_the_paddle_while_the_meter_lasts() {
    let mut game = with_moves("r");
    game.place_ball(100, 400, up(-20)).place_another_ball(500, 20, down(-20)).run_with(SWERVE, 120);
    assert!(game.heading().lean() > 5);
    assert!(pixels(game.state.balls[0].rect.x) > 200);
    assert_eq!(game.state.balls[1].heading, down(-20));
    assert_eq!(game.meter(), 0);
    game.place_ball(100, 400, up(-20)).run_with(SWERVE, 9);
    assert_eq!(game.heading(), up(-20));
}

#[test]
fn a_swerve_that_drains_the_meter_blocks_every_move_until_the_button_is_released() {
    let mut game = with_moves("r");
    game.place_ball(100, 400, up(-20)).run_with(SWERVE, 120);
    game.fill_meter(FIRST, 20);
    game.drop_ball().run_with(SWERVE, FALL_STEPS - 2);
    assert!(
        game.run_with(Input { fire: true, ..SWERVE }, 4).contains(&Event::Missed(0, Miss::Drained))
    );
    assert!(!game.state.balls[0].is_smashed());
    assert_eq!(game.meter(), 20);
    game.press_at(&[0]);
    assert!(game.state.balls[0].is_smashed());
}

#[test]
fn a_swerve_costs_nothing_while_no_ball_rises() {
    let mut game = with_moves("r");
    game.drop_ball().run_with(SWERVE, FALL_STEPS - 1);
    assert_eq!(game.meter(), 50);
}

#[test]
fn hits_and_smashes_fill_the_meter_and_a_tap_spends_a_full_one() {
    let mut game = with_moves("r......r .......r .......r .......r");
    game.smash_up();
    assert_eq!(game.meter(), 65);
    assert!(!game.drop_ball().tap());
    game.fill_meter(FIRST, 35);
    assert!(game.place_ball(100, 400, up(20)).tap());
    assert_eq!(game.meter(), 0);
    assert_eq!(game.bricks_as_text(), "r");
}

#[test]
fn a_caught_strike_is_spent_before_the_meter_and_a_hold_spends_neither() {
    let mut game = with_moves("r");
    game.give_bonuses("S").fill_meter(FIRST, 50);
    game.drop_ball().run_with(SWERVE, millis(300));
    game.run(1);
    assert_eq!(game.player().strikes, 1);
    assert_eq!(game.meter(), 100);
    assert!(game.drop_ball().tap());
    assert_eq!(game.player().strikes, 0);
    assert_eq!(game.meter(), 100);
}

#[test]
fn a_smash_press_never_spends_a_strike() {
    let mut game = with_moves("r");
    game.give_bonuses("S").fill_meter(FIRST, 50);
    for step in 1 - FALL_STEPS as i32..60 {
        game.press_at(&[step]);
        assert_eq!(game.player().strikes, 1, "at {step}");
        assert_eq!(game.meter(), 100, "at {step}");
    }
}

#[test]
fn a_lookahead_predicts_the_exact_path_of_a_swerve_and_a_smash() {
    let mut game = with_moves("r");
    let held = Input { aids: Aids { wide_paddle: true, ..Aids::DEFAULT }, ..SWERVE };
    game.park_ball().run_with(held, 30);
    game.state.players[0].effects = Timers::default();
    game.place_ball(240, 289, down(5)).run_with(held, FALL_STEPS - 5);
    game.run_with(Input { fire: true, ..held }, 1);
    let mut future = game.lookahead(1);
    for _ in 0..90 {
        future.step_serving();
        game.run_with(held, 1);
        assert_eq!(future.balls()[0].rect, game.state.balls[0].rect);
    }
    assert!(game.state.balls[0].is_smashed());
    assert!(game.player().moves.is_swerving);
}

#[test]
fn moving_the_paddle_aims_the_serve() {
    let lean_after = |version, places: &[i32]| {
        let mut game = level_with("bricks = 'r'", Rules { version, ..RULES });
        for &x in places {
            game.run_with(point_at(x), 1);
        }
        game.run_with(FIRE, 1);
        game.heading().lean()
    };
    assert_eq!(
        [&[500][..], &[60], &[500, 460], &[500, 340]]
            .map(|places| lean_after(Version::LATEST, places)),
        [55, -55, 35, -25]
    );
    assert_eq!(lean_after(Version::FIRST, &[500]), lean_after(Version::FIRST, &[60]));
}
