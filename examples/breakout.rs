//! A whole Breakout: `cargo run --example breakout`. The arrows move, and Space serves.

use carom::collision::{Motion, Rect, Response, Scale, World, slide};
use macroquad::prelude::{self as mq, KeyCode, is_key_down, is_key_pressed};

/// Collision is in whole numbers, so its unit is much smaller than a pixel.
const PX: Scale = Scale(256);
const STEP_SECONDS: f32 = 1.0 / 240.0;
const BALL_PIXELS_A_STEP: f32 = 1.6;
const PADDLE_PIXELS_A_STEP: f32 = 2.4;

const LEFT_WALL: Rect = PX.rect(0.0, 0.0, 16.0, 600.0);
const RIGHT_WALL: Rect = PX.rect(784.0, 0.0, 16.0, 600.0);
const CEILING: Rect = PX.rect(16.0, 0.0, 768.0, 48.0);
const ROW_COLOURS: [u32; 6] = [0xf43f5e, 0xfb923c, 0xfacc15, 0x4ade80, 0x22d3ee, 0x818cf8];

#[derive(Clone, Copy)]
enum Thing {
    Wall,
    Paddle,
    Brick(u32),
}

#[macroquad::main("Breakout")]
async fn main() {
    let (mut paddle, mut world) = (PX.rect(352.0, 550.0, 96.0, 14.0), new_world());
    let (mut ball, mut velocity) = (PX.rect(0.0, 0.0, 12.0, 12.0), Motion::ZERO);
    let (mut score, mut lives, mut seconds_owed) = (0, 3, 0.0);

    while !is_key_pressed(KeyCode::Escape) {
        if !world.iter().any(|(.., thing)| matches!(thing, Thing::Brick(_))) {
            (world, velocity) = (new_world(), Motion::ZERO);
        }
        if is_key_pressed(KeyCode::Space) && velocity == Motion::ZERO {
            if lives == 0 {
                (world, score, lives) = (new_world(), 0, 3);
            }
            velocity = upward(0.3);
        }
        let steer = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));

        // Steps of one length make the same game at any frame rate.
        seconds_owed += mq::get_frame_time().min(0.1);
        while seconds_owed >= STEP_SECONDS {
            seconds_owed -= STEP_SECONDS;
            let push = PX.motion(steer * PADDLE_PIXELS_A_STEP, 0.0);
            paddle = slide(paddle, push, &[LEFT_WALL, RIGHT_WALL, ball]).rect;

            // Ask collision what the ball hits, and with which of its sides.
            let (paddle_key, mut hits) = (world.insert(paddle, Thing::Paddle), Vec::new());
            let moved = world.travel(ball, velocity, |hit, &thing| {
                hits.push((hit.key, thing));
                Response::Stop
            });
            world.remove(paddle_key);

            // Bounce: left or right reverses x, and top or bottom reverses y.
            (ball, velocity) = (moved.rect, velocity.reflected(moved.sides));
            for (key, thing) in hits {
                match thing {
                    Thing::Brick(_) => score += world.remove(key).map_or(0, |_| 10),
                    Thing::Paddle if moved.sides.bottom => {
                        let off_centre = ball.centre_x() - paddle.centre_x();
                        velocity = upward(2.0 * off_centre as f32 / paddle.w as f32);
                    }
                    Thing::Paddle | Thing::Wall => {}
                }
            }
            if ball.y > LEFT_WALL.bottom() {
                (velocity, lives) = (Motion::ZERO, lives - 1);
            }
            if velocity == Motion::ZERO {
                (ball.x, ball.y) = (paddle.centre_x() - ball.w / 2, paddle.y - ball.h);
            }
        }

        mq::set_camera(&mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 600.0, 800.0, -600.0)));
        mq::clear_background(mq::Color::from_hex(0x0a1024));
        for (_, rect, &thing) in world.iter() {
            draw(rect, if let Thing::Brick(colour) = thing { colour } else { 0x2a3454 });
        }
        draw(paddle, 0xe2e8f0);
        draw(ball, 0xffffff);
        let news = if lives == 0 { "Game over" } else { "" };
        let text = format!("Score {score}   Lives {lives}   {news}");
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

/// The ball's velocity, leaning so many radians to the right of straight up.
fn upward(lean: f32) -> Motion {
    PX.motion(lean.sin() * BALL_PIXELS_A_STEP, -lean.cos() * BALL_PIXELS_A_STEP)
}

fn draw(rect: Rect, colour: u32) {
    let [x, y, w, h] = PX.pixels(rect);
    mq::draw_rectangle(x + 1.0, y + 1.0, w - 2.0, h - 2.0, mq::Color::from_hex(colour));
}
