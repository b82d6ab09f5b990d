//! A whole Breakout: `cargo run --example breakout`. The arrows move, and Space serves.

use carom::collision::{Motion, Rect, Response, Scale, World, slide};
use macroquad::prelude::{self as mq, KeyCode, is_key_down, is_key_pressed};

/// Collision works in integers, so its unit is much smaller than a pixel.
const PX: Scale = Scale(256);
const STEP_SECONDS: f32 = 1.0 / 240.0;
const BALL_PIXELS_PER_STEP: f32 = 1.6;
const PADDLE_PIXELS_PER_STEP: f32 = 2.4;

const LEFT_WALL: Rect = PX.rect(0.0, 0.0, 16.0, 600.0);
const RIGHT_WALL: Rect = PX.rect(784.0, 0.0, 16.0, 600.0);
const CEILING: Rect = PX.rect(16.0, 0.0, 768.0, 48.0);
const ROW_COLOURS: [u32; 6] = [0xf43f5e, 0xfb923c, 0xfacc15, 0x4ade80, 0x22d3ee, 0x818cf8];

#[derive(Clone, Copy)]
enum Thing {
    Wall,
    Paddle,
    /// A brick with its colour.
    Brick(u32),
}

#[macroquad::main("Breakout")]
async fn main() {
    let mut world = new_world();
    let mut paddle = PX.rect(352.0, 550.0, 96.0, 14.0);
    let mut ball = PX.rect(0.0, 0.0, 12.0, 12.0);
    // The velocity is zero while the ball waits on the paddle for a serve.
    let mut velocity = Motion::ZERO;
    let mut score = 0;
    let mut lives = 3;
    let mut unsimulated_seconds = 0.0;

    while !is_key_pressed(KeyCode::Escape) {
        let has_bricks = world.iter().any(|(.., thing)| matches!(thing, Thing::Brick(_)));
        if !has_bricks {
            world = new_world();
            velocity = Motion::ZERO;
        }
        if is_key_pressed(KeyCode::Space) && velocity == Motion::ZERO {
            if lives == 0 {
                world = new_world();
                score = 0;
                lives = 3;
            }
            velocity = upward_velocity(0.3);
        }
        let steer = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));

        // A fixed time step makes the game the same at any frame rate.
        unsimulated_seconds += mq::get_frame_time().min(0.1);
        while unsimulated_seconds >= STEP_SECONDS {
            unsimulated_seconds -= STEP_SECONDS;
            let paddle_motion = PX.motion(steer * PADDLE_PIXELS_PER_STEP, 0.0);
            paddle = slide(paddle, paddle_motion, &[LEFT_WALL, RIGHT_WALL, ball]).rect;

            // Ask collision what the ball hits, and with which of its sides.
            let paddle_key = world.insert(paddle, Thing::Paddle);
            let mut hits = Vec::new();
            let moved = world.travel(ball, velocity, |hit, &thing| {
                hits.push((hit.key, thing));
                Response::Stop
            });
            world.remove(paddle_key);

            ball = moved.rect;
            // Bounce: left or right reverses x, and top or bottom reverses y.
            velocity = velocity.reflected(moved.sides);
            for (key, thing) in hits {
                match thing {
                    Thing::Brick(_) => {
                        world.remove(key);
                        score += 10;
                    }
                    Thing::Paddle if moved.sides.bottom => {
                        let off_centre = ball.centre_x() - paddle.centre_x();
                        velocity = upward_velocity(2.0 * off_centre as f32 / paddle.w as f32);
                    }
                    Thing::Paddle | Thing::Wall => {}
                }
            }
            if ball.y > LEFT_WALL.bottom() {
                velocity = Motion::ZERO;
                lives -= 1;
            }
            if velocity == Motion::ZERO {
                ball.x = paddle.centre_x() - ball.w / 2;
                ball.y = paddle.y - ball.h;
            }
        }

        mq::set_camera(&mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 600.0, 800.0, -600.0)));
        mq::clear_background(mq::Color::from_hex(0x0a1024));
        for (_, rect, &thing) in world.iter() {
            let colour = match thing {
                Thing::Brick(colour) => colour,
                Thing::Wall | Thing::Paddle => 0x2a3454,
            };
            draw(rect, colour);
        }
        draw(paddle, 0xe2e8f0);
        draw(ball, 0xffffff);
        let status = if lives == 0 { "Game over" } else { "" };
        let text = format!("Score {score}   Lives {lives}   {status}");
        mq::draw_text(text, 32.0, 32.0, 32.0, mq::WHITE);
        mq::next_frame().await;
    }
}

fn new_world() -> World<Thing> {
    let mut world = World::new(PX.units(48.0));
    for wall in [LEFT_WALL, RIGHT_WALL, CEILING] {
        world.insert(wall, Thing::Wall);
    }
    for (y, colour) in (120..).step_by(24).zip(ROW_COLOURS) {
        for x in (16..784).step_by(64) {
            world.insert(PX.rect(x as f32, y as f32, 64.0, 24.0), Thing::Brick(colour));
        }
    }
    world
}

/// Returns the ball's velocity for a direction of `angle` radians to the right of straight up.
fn upward_velocity(angle: f32) -> Motion {
    PX.motion(angle.sin() * BALL_PIXELS_PER_STEP, -angle.cos() * BALL_PIXELS_PER_STEP)
}

fn draw(rect: Rect, colour: u32) {
    let [x, y, w, h] = PX.pixels(rect);
    mq::draw_rectangle(x + 1.0, y + 1.0, w - 2.0, h - 2.0, mq::Color::from_hex(colour));
}
