//! A whole Breakout: `cargo run --example breakout`. The arrows move, and Space serves.

use carom_collision::{Key, Motion, Rect, Response, Scale, World, slide};
use macroquad::prelude::{self as mq, KeyCode};

/// Collision works in integers, so its unit is much smaller than a pixel.
const PX: Scale = Scale(256);
const STEP_SECONDS: f32 = 1.0 / 240.0;
/// The most time that one frame simulates. After a longer frame, the extra time is dropped.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

// Speeds are in pixels per step, and angles in radians to the right of straight up.
const BALL_SPEED: f32 = 1.6;
const PADDLE_SPEED: f32 = 2.4;
const SERVE_ANGLE: f32 = 0.3;
/// The angle of a ball that lands on the very end of the paddle.
const EDGE_ANGLE: f32 = 1.1;

const LEFT_WALL: Rect = PX.rect(0.0, 0.0, 16.0, 600.0);
const RIGHT_WALL: Rect = PX.rect(784.0, 0.0, 16.0, 600.0);
const CEILING: Rect = PX.rect(16.0, 0.0, 768.0, 48.0);
const PADDLE: Rect = PX.rect(352.0, 550.0, 96.0, 14.0);
const BALL_SIZE: i32 = PX.units(12.0);
const ROW_COLOURS: [u32; 6] = [0xf43f5e, 0xfb923c, 0xfacc15, 0x4ade80, 0x22d3ee, 0x818cf8];

#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Wall,
    Paddle,
    Brick { colour: u32 },
}

#[derive(Clone, Copy, Default)]
struct Input {
    /// -1 is left, and 1 is right.
    steer: f32,
    serve: bool,
}

#[derive(Clone)]
struct Game {
    /// Everything that the ball can hit.
    world: World<Thing>,
    paddle_key: Key,
    paddle: Rect,
    ball: Rect,
    /// This is `None` while the ball waits on the paddle for a serve.
    velocity: Option<Motion>,
    bricks_left: u32,
    score: u32,
    lives: u32,
}

#[macroquad::main("Breakout")]
async fn main() {
    let mut game = Game::new();
    let mut unsimulated_seconds = 0.0;
    let mut input = Input::default();
    while !mq::is_key_pressed(KeyCode::Escape) {
        let left = mq::is_key_down(KeyCode::Left);
        let right = mq::is_key_down(KeyCode::Right);
        input.steer = f32::from(right) - f32::from(left);
        // A frame may run no step, so a press is kept until a step has used it.
        input.serve |= mq::is_key_pressed(KeyCode::Space);

        // A fixed time step makes the game the same at any frame rate.
        unsimulated_seconds += mq::get_frame_time().min(LONGEST_FRAME_SECONDS);
        while unsimulated_seconds >= STEP_SECONDS {
            unsimulated_seconds -= STEP_SECONDS;
            game.update(input);
            input.serve = false;
        }

        game.draw();
        mq::next_frame().await;
    }
}

impl Game {
    fn new() -> Game {
        let mut world = World::new(PX.units(48.0));
        for wall in [LEFT_WALL, RIGHT_WALL, CEILING] {
            world.insert(wall, Thing::Wall);
        }
        let paddle_key = world.insert(PADDLE, Thing::Paddle);
        let mut game = Game {
            world,
            paddle_key,
            paddle: PADDLE,
            ball: ball_on(PADDLE),
            velocity: None,
            bricks_left: 0,
            score: 0,
            lives: 3,
        };
        game.add_bricks();
        game
    }

    fn add_bricks(&mut self) {
        for (row, colour) in ROW_COLOURS.into_iter().enumerate() {
            for column in 0..12 {
                let x = 16.0 + 64.0 * column as f32;
                let y = 120.0 + 24.0 * row as f32;
                self.world.insert(PX.rect(x, y, 64.0, 24.0), Thing::Brick { colour });
                self.bricks_left += 1;
            }
        }
    }

    fn update(&mut self, input: Input) {
        if self.lives == 0 {
            if input.serve {
                *self = Game::new();
            }
            return;
        }
        self.move_paddle(input.steer);
        match self.velocity {
            Some(velocity) => self.move_ball(velocity),
            None => self.hold_ball(input.serve),
        }
        if self.ball.y > LEFT_WALL.bottom() {
            self.lives -= 1;
            self.velocity = None;
        }
        if self.bricks_left == 0 {
            self.add_bricks();
            self.velocity = None;
        }
    }

    fn move_paddle(&mut self, steer: f32) {
        // The paddle stops at the ball as well as at the walls, so the ball is never inside it.
        let obstacles = [LEFT_WALL, RIGHT_WALL, self.ball];
        let motion = PX.motion(steer * PADDLE_SPEED, 0.0);
        self.paddle = slide(self.paddle, motion, &obstacles).rect;
        self.world.place(self.paddle_key, self.paddle);
    }

    fn hold_ball(&mut self, serve: bool) {
        self.ball = ball_on(self.paddle);
        if serve {
            self.velocity = Some(upward_velocity(SERVE_ANGLE));
        }
    }

    fn move_ball(&mut self, velocity: Motion) {
        // Collision reports each thing that the ball hits, and which side of the ball hit it.
        // `Bounce` reverses x for the left or right side, and y for the top or bottom.
        let mut hits = Vec::new();
        let moved = self.world.travel(self.ball, velocity, |hit, &thing| {
            hits.push((hit, thing));
            Response::Bounce
        });
        self.ball = moved.rect;
        self.velocity = Some(moved.motion);

        for (hit, thing) in hits {
            match thing {
                Thing::Brick { .. } => self.break_brick(hit.key),
                Thing::Paddle if hit.contact.sides.bottom => self.aim_from_paddle(),
                Thing::Paddle | Thing::Wall => {}
            }
        }
    }

    fn break_brick(&mut self, key: Key) {
        // A ball can hit the same brick twice in one step, so it may be gone already.
        if self.world.remove(key).is_some() {
            self.bricks_left -= 1;
            self.score += 10;
        }
    }

    /// Sets the ball's direction. The further it lands from the paddle's centre, the further its
    /// angle is from vertical.
    fn aim_from_paddle(&mut self) {
        let offset = self.ball.centre_x() - self.paddle.centre_x();
        let largest_offset = (self.paddle.w + self.ball.w) / 2;
        let angle = EDGE_ANGLE * offset as f32 / largest_offset as f32;
        self.velocity = Some(upward_velocity(angle));
    }

    fn draw(&self) {
        let view = mq::Rect::new(0.0, 600.0, 800.0, -600.0);
        mq::set_camera(&mq::Camera2D::from_display_rect(view));
        mq::clear_background(mq::Color::from_hex(0x0a1024));
        for (_, rect, &thing) in self.world.iter() {
            let colour = match thing {
                Thing::Wall => 0x2a3454,
                Thing::Paddle => 0xe2e8f0,
                Thing::Brick { colour } => colour,
            };
            draw_rect(rect, colour);
        }
        draw_rect(self.ball, 0xffffff);

        let hint = match self.velocity {
            Some(_) => "",
            None if self.lives == 0 => "Game over. Press Space.",
            None => "Press Space to serve.",
        };
        let text = format!("Score {}   Lives {}   {hint}", self.score, self.lives);
        mq::draw_text(text, 32.0, 32.0, 32.0, mq::WHITE);
    }
}

fn ball_on(paddle: Rect) -> Rect {
    Rect::new(paddle.centre_x() - BALL_SIZE / 2, paddle.y - BALL_SIZE, BALL_SIZE, BALL_SIZE)
}

fn upward_velocity(angle: f32) -> Motion {
    PX.motion(angle.sin() * BALL_SPEED, -angle.cos() * BALL_SPEED)
}

fn draw_rect(rect: Rect, colour: u32) {
    let [x, y, w, h] = PX.pixels(rect);
    mq::draw_rectangle(x + 1.0, y + 1.0, w - 2.0, h - 2.0, mq::Color::from_hex(colour));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_that_is_squeezed_against_a_wall_never_hangs() {
        let start = Game::new();
        for x in 16..60 {
            for paddle_x in (30..120).step_by(10) {
                for angle in [-1.0, -0.3, 0.3] {
                    let mut game = start.clone();
                    game.paddle.x = PX.units(paddle_x as f32);
                    game.ball = PX.rect(x as f32, 520.0, 12.0, 12.0);
                    game.velocity = Some(-upward_velocity(-angle));
                    for _ in 0..240 {
                        game.update(Input { steer: -1.0, serve: false });
                    }
                    let was_returned = game.ball.y < PX.units(520.0);
                    assert!(game.lives == 2 || was_returned, "{x}, {paddle_x}, {angle}");
                }
            }
        }
    }

    #[test]
    fn a_player_who_follows_the_ball_clears_the_wall_and_gets_a_new_one() {
        let mut game = Game::new();
        for step in 0..240 * 1200 {
            // The aim wanders over the paddle, so that the ball does not repeat one path.
            let aim = PX.units(30.0 * (step as f32 / 700.0).sin());
            let distance = game.ball.centre_x() + aim - game.paddle.centre_x();
            game.update(Input { steer: distance.signum() as f32, serve: true });
            if game.score == 720 {
                break;
            }
        }
        assert_eq!(game.score, 720);
        assert_eq!(game.lives, 3);
        assert_eq!(game.bricks_left, 72);
    }

    #[test]
    fn the_game_ends_with_the_last_life_and_space_starts_another() {
        let mut game = Game::new();
        for _ in 0..240 * 120 {
            let steer = if game.ball.centre_x() > PX.units(400.0) { -1.0 } else { 1.0 };
            game.update(Input { steer, serve: game.lives > 0 });
        }
        assert_eq!(game.lives, 0);
        assert!(game.score > 0);
        game.update(Input { steer: 0.0, serve: true });
        assert_eq!((game.score, game.lives), (0, 3));
    }
}
