//! Tests of the rules, each on a field drawn as text. Positions are in field pixels, and a cell is
//! 40 × 20.

mod bonuses;
mod bricks;
mod classic;
mod common_bugs;
mod enemies;
mod goals;
mod moves;
mod moving;
mod paddle;
mod parts;
mod players;
mod retry;
mod score;
mod special_bricks;
mod stall_assist;
mod state;
mod versus;
mod voyage;
mod voyage_choices;
mod voyage_version_2;

use super::units::{FIELD, millis, px, seconds};
use super::*;
use crate::collision::{Motion, Rect, Sides};
use crate::level::{self, Bonus, Brick, Effect};

const IDLE: Input = Input {
    steer: Steer::Still,
    fire: false,
    swerve: false,
    retry: false,
    choice: None,
    aids: Aids::DEFAULT,
};
const FIRST: PlayerId = PlayerId(0);
const FIRE: Input = Input { fire: true, ..IDLE };
const VERSIONS_2_AND_3: [Version; 2] = [Version::SECOND, Version::LATEST];

/// The tests have their own rules, so that tuning the game breaks none of them. A ball moves 2 to 4
/// pixels a step.
const RULES: Rules = Rules {
    version: Version::LATEST,
    players: 1,
    style: Style::Modern,
    lives: 3,
    paddle_width: 72,
    ball_speed: (240, 480),
    speed_rise: 60,
    bonus_speed: 60,
    stall_assist: None,
    moves: None,
    retry: true,
    net: 0,
    par_allowance: 0,
    kind_bonuses: false,
    versus: None,
};

/// Returns a game of one level, waiting for the serve. `keys` is the TOML under its `[[level]]`
/// header.
fn level_with(keys: &str, rules: Rules) -> Game {
    let set = level::read(&format!("version = 1\n[[level]]\n{keys}")).unwrap();
    Game::new(set.levels.into(), rules, 1)
}

/// Returns a game in play with these rows of bricks, separated by spaces. Its one ball rests on the
/// paddle.
fn field(rows: &str) -> Game {
    field_with(rows, "")
}

fn field_with(rows: &str, keys: &str) -> Game {
    let mut game = level_with(&format!("bricks = '''\n{}'''\n{keys}", lines(rows)), RULES);
    game.enter(Phase::Play);
    game
}

fn lines(rows: &str) -> String {
    rows.split_whitespace().collect::<Vec<_>>().join("\n")
}

fn up(lean: i32) -> Heading {
    Heading::up(lean)
}

fn down(lean: i32) -> Heading {
    Heading::up(lean).along(Motion { dx: lean, dy: 1 })
}

fn steer(steer: Steer) -> Input {
    Input { steer, ..IDLE }
}

fn point_at(x: i32) -> Input {
    steer(Steer::point_at(px(x)))
}

fn pixels(units: i32) -> i32 {
    units / px(1)
}

/// Returns what each ball or bullet hit, and with which of its own sides.
fn hits(events: &[Event]) -> Vec<(Surface, String)> {
    let name = |Sides { top, bottom, left, right }| {
        let all = [(top, "top"), (bottom, "bottom"), (left, "left"), (right, "right")];
        all.iter().filter(|side| side.0).map(|side| side.1).collect::<Vec<_>>().join(" ")
    };
    let hit = |event: &Event| match *event {
        Event::Hit { sides, surface, .. } => Some((surface, name(sides))),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

/// Returns the expected entry from `hits` for a hit on the brick with this symbol.
fn on(symbol: char, damage: Damage, sides: &str) -> (Surface, String) {
    (Surface::Brick(Brick::from_symbol(symbol).unwrap(), damage), sides.into())
}

impl Game {
    fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
        self.mode = ModeHooks::of(&rules, self.state.mode.voyage.is_some());
        self.recompute_stats();
    }

    /// Makes this the only ball, with its top left corner at `x, y`.
    fn place_ball(&mut self, x: i32, y: i32, heading: Heading) -> &mut Game {
        self.state.balls.clear();
        self.state.players[0].held.clear();
        self.place_another_ball(x, y, heading)
    }

    fn place_another_ball(&mut self, x: i32, y: i32, heading: Heading) -> &mut Game {
        let ball = self.new_ball(FIRST);
        self.state.balls.push(Ball {
            rect: Rect { x: px(x), y: px(y), ..ball.rect },
            heading,
            ..ball
        });
        self
    }

    /// Sends a ball at the underside of a cell, and returns what it hit.
    fn hit_from_below(&mut self, column: i32, row: i32) -> Vec<(Surface, String)> {
        let hit = hits(&self.place_ball(40 * column + 14, 20 * row + 21, up(5)).run(1));
        self.park_ball();
        hit
    }

    /// Replaces all the balls with one that stays on the paddle.
    fn park_ball(&mut self) -> &mut Game {
        self.state.balls.clear();
        self.state.players[0].held.clear();
        self.hold_new_ball(FIRST);
        self.state.players[0].effects.start(Effect::Sticky, seconds(180));
        self
    }

    /// Catches the bonuses that these characters stand for.
    fn give_bonuses(&mut self, symbols: &str) -> &mut Game {
        for symbol in symbols.chars() {
            self.catch(Bonus::from_symbol(symbol).unwrap(), FIELD, FIRST);
        }
        self
    }

    /// Runs `steps` steps with the same input, checks the invariants after each, and returns all
    /// the events.
    fn run_with(&mut self, input: Input, steps: u32) -> Vec<Event> {
        let step = |_| {
            self.step(&[input]);
            self.check_invariants().unwrap();
            self.events.clone()
        };
        (0..steps).flat_map(step).collect()
    }

    fn run(&mut self, steps: u32) -> Vec<Event> {
        self.run_with(IDLE, steps)
    }

    /// Runs until a step has at least one hit, and returns that step's hits.
    fn next_hits(&mut self) -> Vec<(Surface, String)> {
        (0..1000).map(|_| hits(&self.run(1))).find(|hits| !hits.is_empty()).unwrap()
    }

    fn first_player_ball_speed(&self) -> i32 {
        self.ball_speed(self.player())
    }

    fn heading(&self) -> Heading {
        self.state.balls[0].heading
    }

    /// Returns the bricks in the format that `field` takes, without the dots at the end of each
    /// row.
    fn bricks_as_text(&self) -> String {
        let mut rows = vec![vec!['.'; 14]; 18];
        for (rect, live_brick, _) in self.state.bricks.iter() {
            rows[(rect.y / rect.h) as usize][(rect.x / rect.w) as usize] =
                live_brick.brick.symbol();
        }
        let draw =
            |row: &Vec<char>| format!("{:.<1}", String::from_iter(row).trim_end_matches('.'));
        rows.iter().map(draw).collect::<Vec<_>>().join(" ").trim_end_matches(" .").into()
    }
}

impl Game {
    pub fn set_score(&mut self, score: u64) {
        self.state.players[0].score = score;
    }
}
