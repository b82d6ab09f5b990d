//! Skill scoring: combos, tricks and the points for a clear.

use super::moves::with_moves;
use super::*;

const WALL: &str = "rrrrrrrrrrrrrr rrrrrrrrrrrrrr";

impl Game {
    /// Bounces a ball off the paddle, and then moves it to this position.
    fn return_and_move_ball(&mut self, x: i32, y: i32, heading: Heading) -> &mut Game {
        if self.state.balls.is_empty() {
            self.place_ball(0, 0, heading);
        }
        self.state.players[0].paddle.still_steps = 0;
        self.state.rally.steps += 9;
        self.move_ball(274, 407, down(5)).run(1);
        self.move_ball(x, y, heading)
    }

    fn move_ball(&mut self, x: i32, y: i32, heading: Heading) -> &mut Game {
        let ball = &mut self.state.balls[0];
        ball.rect.x = px(x);
        ball.rect.y = px(y);
        ball.heading = heading;
        self
    }
}

fn tricks(events: Vec<Event>) -> Vec<Trick> {
    events
        .into_iter()
        .filter_map(|event| if let Event::Trick { trick, .. } = event { Some(trick) } else { None })
        .collect()
}

#[test]
fn the_combo_grows_with_each_return_that_hits_and_ends_on_one_that_hits_nothing() {
    let mut game = field(WALL);
    let mut points = Vec::new();
    for column in 0..12 {
        let before = game.score();
        game.return_and_move_ball(40 * column + 14, 41, up(5)).run(1);
        points.push(game.score() - before);
    }
    assert_eq!(points, [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10].map(|times| 100 * times));
    assert_eq!(game.return_and_move_ball(300, 300, up(5)).player().combo, 12);
    assert_eq!(game.return_and_move_ball(300, 300, up(5)).player().combo, 0);
    assert_eq!(game.level_totals().best_combo, 12);
}

#[test]
fn each_trick_is_reported_and_gives_its_points() {
    let shots = [
        ((54, 121, up(5)), None),
        ((54, 87, down(5)), Some(Trick::FromAbove)),
        ((81, 104, up(-70)), Some(Trick::FromTheSide)),
        ((1, 150, up(-60)), Some(Trick::Bank)),
    ];
    for ((x, y, heading), trick) in shots {
        let mut game = field("g . . . . .r");
        let events = game.return_and_move_ball(x, y, heading).run(40);
        assert_eq!(tricks(events), Vec::from_iter(trick));
        assert_eq!(game.score(), 100 + u64::from(trick.map_or(0, Trick::points)), "{trick:?}");
    }
    assert_eq!(tricks(with_moves("r......r .......r .......r").smash_up()), [Trick::Smash; 3]);
    let mut game = with_moves("g . . . . ......rr");
    assert_eq!(
        tricks(
            game.return_and_move_ball(200, 300, up(-20))
                .run_with(Input { swerve: true, ..IDLE }, 120)
        )[0],
        Trick::Swerve
    );
}

#[test]
fn a_tricks_event_gives_the_points_that_it_added_to_the_score() {
    let mut game = field("g . . . . .r");
    let events = game.return_and_move_ball(54, 87, down(5)).run(40);
    let points = events.iter().find_map(|event| match event {
        Event::Trick { points, .. } => Some(u64::from(*points)),
        _ => None,
    });
    assert_eq!(points, Some(game.score() - 100));
}

#[test]
fn a_serve_earns_no_trick_and_blasted_bricks_give_a_tenth_of_their_points() {
    let mut game = field("g . . ***rr");
    assert_eq!(tricks(game.place_ball(14, 47, down(5)).run(1)), []);
    game.park_ball().run(seconds(1));
    assert_eq!(game.score(), 200 + 20 + 20 + 10);
    assert_eq!(game.player().combo, 0);
}

#[test]
fn a_quick_and_flawless_clear_gives_points_and_the_tally_equals_the_score() {
    let mut game = field_with("r", "par = 10");
    game.park_ball().run(seconds(4));
    game.hit_from_below(0, 0);
    let tally = game.player().tally;
    assert_eq!(
        [ScoreCategory::Bricks, ScoreCategory::QuickClear, ScoreCategory::Flawless]
            .map(|category| tally.of(category)),
        [100, 16 * 300, 10_000]
    );
    assert_eq!(tally.total(), game.score());
}

#[test]
fn a_paddle_that_has_not_moved_since_the_serve_builds_no_combo() {
    let mut game = field(WALL);
    game.place_ball(274, 407, down(5)).run(seconds(2));
    assert_eq!(game.score(), 100);
    assert_eq!(game.player().combo, 0);
}

#[test]
fn a_very_short_swerve_is_not_a_trick() {
    let mut game = with_moves(WALL);
    game.return_and_move_ball(200, 100, up(-20))
        .run_with(Input { swerve: true, ..IDLE }, millis(70));
    assert!(tricks(game.run(40)).is_empty());
    assert_eq!(game.score(), 100);
}

#[test]
fn par_allows_for_a_slow_ball_and_for_no_moves() {
    let [normal, kids] =
        [Difficulty::Normal, Difficulty::Kids].map(|level| Rules::new(Mode::Campaign, level));
    let par = |rules| level_with("bricks = 'r'\npar = 50", rules).par();
    assert_eq!([normal, normal.without_moves(), kids].map(par), [50, 90, 80].map(seconds));
}
