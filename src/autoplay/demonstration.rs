//! Short demonstrations for the help screens. The real simulation plays them.
//!
//! Each demonstration has a few bricks, a move, and an event that it must show. Its inputs are not
//! scripted. Different shots are tried until one causes the event, so a demonstration still works
//! after the rules change.

use crate::collision::Rect;
use crate::game::units::{PADDLE_TOP, millis, px, seconds};
use crate::game::{Ball, Difficulty, Event, Game, Input, Mode, Rules, Steer, Surface, Trick};
use crate::level::{Brick, Cell, Level, Spawn, Spawner, Species, cells_between};

/// The part of the field that a demonstration takes place in. Steel just outside it forms a ceiling
/// and a right wall.
pub const DEMONSTRATION_AREA: Rect = Rect { x: 0, y: px(220), w: px(320), h: px(240) };
/// The ball is slow, because it has so little distance to cover.
const BALL_SPEED: i32 = 170;
const BALL_START_Y: i32 = px(330);
const PADDLE_SPEED: i32 = px(2);
/// A shot fails if the event has not happened by this time.
const MAX_STEPS: u32 = seconds(5);
/// How long play goes on after the event.
const AFTERMATH_STEPS: u32 = millis(1100);
/// The smash is pressed when the ball is this far above the paddle.
const SMASH_DISTANCE: i32 = px(6);
/// A swerve and a strike start when the rising ball is this far above the paddle.
const SWERVE_HEIGHT: i32 = px(70);
const STRIKE_HEIGHT: i32 = px(30);
/// The starting positions to try for the ball, in field pixels.
const BALL_START_XS: [i32; 4] = [150, 90, 210, 50];

/// The move that a demonstration uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Technique {
    Return,
    Smash,
    Swerve,
    Strike,
}

/// What a demonstration is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Move(Technique),
    Brick(Brick),
    Enemy(Species),
}

#[derive(Clone)]
pub struct Demonstration {
    pub start: Game,
    /// One for each step.
    pub inputs: Vec<Input>,
    /// How many of the inputs come before the demonstrated event.
    pub steps_to_event: usize,
    pub technique: Technique,
}

/// One candidate shot for a demonstration.
#[derive(Clone, Copy)]
struct CandidateShot {
    technique: Technique,
    ball_x: i32,
    /// The angle at which the paddle returns the ball, in degrees.
    lean: i32,
}

impl Subject {
    /// Returns the rows of bricks, from the top down. The demonstration area is eight bricks wide.
    fn bricks(self) -> &'static str {
        match self {
            Subject::Move(Technique::Return) => ".cccccc. .bbbbbb.",
            Subject::Move(Technique::Smash) => "rrrrrrrr oooooooo yyyyyyyy gggggggg",
            Subject::Move(Technique::Swerve) => "..yyyy.. ........ ........ ..####..",
            Subject::Move(Technique::Strike) => "33333333 22222222 33333333 22222222",
            Subject::Brick(Brick::Healing(_)) => "........ ..ZZZZ..",
            Subject::Brick(Brick::Hidden) => "........ ..????..",
            Subject::Brick(Brick::Bomb) => ".rrrrrr. .o*oo*o. .yy**yy.",
            Subject::Brick(Brick::Seed) => "........ ........ ...++...",
            Subject::Brick(Brick::Shield(_)) => "........ ........ ........ ...UU...",
            Subject::Brick(Brick::Gate(_)) => "gggggggg ........ ........ ........ ^^^^^^^^",
            Subject::Brick(Brick::Stone) => "gggggggg ........ %%%%%%%%",
            Subject::Brick(Brick::Prism) => "........ ..@@@@..",
            Subject::Brick(Brick::Loose) => ".....r.. ..WWWW.. ........ ..gg....",
            Subject::Brick(Brick::Portal(_)) => "....#yyy ....#... ....#.A. ....#### .A......",
            Subject::Brick(Brick::Bumper) => ".cccccc. ........ ........ ...QQ...",
            Subject::Brick(Brick::Switch(_)) => "....#yyy .S..#DDD",
            Subject::Brick(Brick::Tough(_)) => "........ ..2222..",
            Subject::Enemy(Species::Boulder) => "%%%%%%%%",
            Subject::Brick(_) | Subject::Enemy(_) => "",
        }
    }

    pub fn has_demonstration(self) -> bool {
        !matches!(self, Subject::Brick(_)) || !self.bricks().is_empty()
    }

    fn technique(self) -> Technique {
        match self {
            Subject::Move(technique) => technique,
            Subject::Brick(Brick::Stone) => Technique::Strike,
            Subject::Brick(Brick::Healing(_)) | Subject::Enemy(Species::Brute) => Technique::Smash,
            Subject::Enemy(Species::Dodger) => Technique::Swerve,
            Subject::Brick(_) | Subject::Enemy(_) => Technique::Return,
        }
    }

    fn is_shown_by(self, event: &Event) -> bool {
        match (self, *event) {
            (Subject::Move(Technique::Swerve) | Subject::Enemy(Species::Dodger), event) => {
                matches!(event, Event::Trick { trick: Trick::Swerve, .. })
            }
            (Subject::Brick(Brick::Bomb), event) => matches!(event, Event::Blast(_)),
            (Subject::Brick(Brick::Loose), event) => matches!(event, Event::Loosened(_)),
            (Subject::Brick(Brick::Portal(_)), event) => matches!(event, Event::Warped { .. }),
            (Subject::Brick(Brick::Switch(_)), event) => matches!(event, Event::Switched(_)),
            (Subject::Brick(shown @ (Brick::Hidden | Brick::Prism | Brick::Bumper)), event) => {
                matches!(event, Event::Hit { surface: Surface::Brick(brick, _), .. } if brick == shown)
            }
            (_, event) => matches!(event, Event::Broke { .. } | Event::EnemyDestroyed { .. }),
        }
    }

    fn level(self) -> Level {
        let mut level = demonstration_level(self.bricks());
        if let Subject::Enemy(species) = self {
            let makes = Spawn::Enemy(species);
            let at = Cell::at(3, 14);
            level.spawners.push(Spawner {
                makes,
                at,
                every: 0,
                most: 1,
                total: 1,
                ..Spawner::DEFAULT
            });
        }
        level
    }
}

/// Returns a level with these rows of bricks in its [`DEMONSTRATION_AREA`] area. Spaces separate the rows.
pub fn demonstration_level(rows: &str) -> Level {
    let mut level = Level::default();
    let columns = (DEMONSTRATION_AREA.w / px(level.scale.cell_width)) as i16;
    let first_row = (DEMONSTRATION_AREA.y / px(level.scale.cell_height)) as i16;
    let ceiling = cells_between(Cell::at(0, first_row - 1), Cell::at(columns, first_row - 1));
    let wall =
        cells_between(Cell::at(columns, first_row), Cell::at(columns, level.scale.rows() - 1));
    level.tiles.extend(ceiling.chain(wall).map(|cell| (cell, Brick::Steel.into())));
    // Bricks that are out of sight keep the level from ending.
    let unseen = cells_between(Cell::at(columns + 2, 0), Cell::at(columns + 4, 4));
    level.tiles.extend(unseen.map(|cell| (cell, Brick::Tough(3).into())));
    for (row, symbols) in (first_row..).zip(rows.split(' ')) {
        for (column, symbol) in (0..).zip(symbols.chars()) {
            if let Some(brick) = Brick::from_symbol(symbol) {
                level.tiles.insert(Cell::at(column, row), brick.into());
            }
        }
    }
    level
}

/// Returns the rules for a demonstration of `technique`.
pub fn demonstration_rules(technique: Technique) -> Rules {
    let mut rules = Rules::new(Mode::Campaign, Difficulty::Normal);
    rules.ball_speed = (BALL_SPEED, BALL_SPEED);
    rules.stall_assist = None;
    if let Some(moves) = &mut rules.moves {
        moves.meter.start = if technique == Technique::Strike { 100 } else { 70 };
    }
    rules
}

impl Demonstration {
    pub fn of(subject: Subject) -> Option<Demonstration> {
        let technique = subject.technique();
        let game = Game::new([subject.level()][..].into(), demonstration_rules(technique), 1);
        Demonstration::find(&game, technique, |event| subject.is_shown_by(event))
    }

    /// Tries shots in `game`, which must be new, from the steepest to the flattest. Returns the
    /// first shot that causes the event.
    pub fn find(
        game: &Game,
        technique: Technique,
        is_shown_by: impl Fn(&Event) -> bool,
    ) -> Option<Demonstration> {
        let leans = (10..=60).step_by(5).flat_map(|lean| [lean, -lean]);
        let mut shots = leans.flat_map(|lean| {
            BALL_START_XS.map(|x| CandidateShot { technique, ball_x: px(x), lean })
        });
        shots.find_map(|shot| shot.play(game, &is_shown_by))
    }
}

impl CandidateShot {
    /// Plays this shot. Returns `None` if the ball leaves the [`DEMONSTRATION_AREA`], or if the event does not
    /// happen in time.
    fn play(self, game: &Game, is_shown_by: impl Fn(&Event) -> bool) -> Option<Demonstration> {
        let start = game.clone().with_falling_ball(self.ball_x, BALL_START_Y);
        let mut game = start.clone();
        let mut inputs = Vec::new();
        let mut event_step = None;
        while game.steps() < event_step.map_or(MAX_STEPS, |step| step + AFTERMATH_STEPS) {
            let ball = game
                .main_balls()
                .next()
                .filter(|ball| ball.rect.right() <= DEMONSTRATION_AREA.right())?;
            let input = self.input(&game, ball, event_step.is_some());
            inputs.push(input);
            game.step(&[input]);
            if game.events().iter().any(&is_shown_by) {
                event_step.get_or_insert(game.steps());
            }
        }
        let steps_to_event = event_step? as usize;
        Some(Demonstration { start, inputs, steps_to_event, technique: self.technique })
    }

    fn input(self, game: &Game, ball: &Ball, has_shown_event: bool) -> Input {
        let player = game.player();
        let paddle_x = player.paddle.rect.centre_x();
        let is_falling = ball.heading.is_downward();
        let height = PADDLE_TOP - ball.rect.bottom();
        let uses = |technique| self.technique == technique && !has_shown_event;

        let target_x = if is_falling {
            ball.rect.centre_x() - player.offset_for(self.lean, ball.rect.w)
        } else if uses(Technique::Swerve) {
            paddle_x
        } else {
            ball.rect.centre_x().midpoint(paddle_x)
        };
        let x = paddle_x + (target_x - paddle_x).clamp(-PADDLE_SPEED, PADDLE_SPEED);
        let is_high = !is_falling && height > SWERVE_HEIGHT;
        let taps_for_strike = uses(Technique::Strike)
            && !is_falling
            && height > STRIKE_HEIGHT
            && player.moves.swerve_held == 0;
        Input {
            steer: Steer::point_at(x),
            fire: uses(Technique::Smash) && is_falling && height < SMASH_DISTANCE,
            swerve: taps_for_strike || (uses(Technique::Swerve) && is_high),
            ..Input::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn a_shot_is_found_for_every_demonstration_and_uses_its_move() {
        use Technique::*;
        let moves = [Return, Smash, Swerve, Strike].map(Subject::Move);
        let bricks = Brick::LEGEND.iter().map(|&(_, brick)| Subject::Brick(brick));
        let enemies = Species::VARIANTS.iter().copied().map(Subject::Enemy);
        for subject in
            bricks.chain(enemies).chain(moves).filter(|subject| subject.has_demonstration())
        {
            let demonstration = Demonstration::of(subject).unwrap_or_else(|| panic!("{subject:?}"));
            let mut game = demonstration.start;
            for &input in &demonstration.inputs[..demonstration.steps_to_event] {
                game.step(&[input]);
            }
            let counts = game.level_counts();
            let made = [game.level_totals().smashes, counts.tricks(Trick::Swerve), counts.strikes];
            let wanted = [Smash, Swerve, Strike].map(|technique| technique == subject.technique());
            assert_eq!(made.map(|count| count > 0), wanted, "{subject:?}");
        }
    }
}
