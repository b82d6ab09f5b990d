//! Draws the platformer.

use macroquad::prelude::{self as mq, Color, vec2};

use crate::game::{Game, STEPS_PER_SECOND};
use crate::level::{PX, Thing};

const SKY: Color = Color::from_hex(0x0a1024);
const WALL: Color = Color::from_hex(0x2a3454);
const LEDGE: Color = Color::from_hex(0x4ade80);
const LIFT: Color = Color::from_hex(0x22d3ee);
const DANGER: Color = Color::from_hex(0xf43f5e);
const LADDER: Color = Color::from_hex(0xc08a4a);

pub fn draw(game: &Game) {
    let view = mq::Rect::new(0.0, 608.0, 800.0, -608.0);
    mq::set_camera(&mq::Camera2D::from_display_rect(view));
    mq::clear_background(SKY);
    for (_, rect, thing) in game.world.iter() {
        let [x, y, w, h] = PX.pixels(rect);
        match thing {
            Thing::Wall => mq::draw_rectangle(x, y, w, h, WALL),
            Thing::Ledge => mq::draw_rectangle(x, y, w, h, LEDGE),
            Thing::Lift => mq::draw_rectangle(x, y, w, h, LIFT),
            Thing::Crusher => mq::draw_rectangle(x, y, w, h, DANGER),
            Thing::Coin => mq::draw_poly(x + w / 2.0, y + h / 2.0, 24, w / 2.0, 0.0, mq::GOLD),
            Thing::Ladder => {
                mq::draw_rectangle(x, y, 2.0, h, LADDER);
                mq::draw_rectangle(x + w - 2.0, y, 2.0, h, LADDER);
                for rung in 0..4 {
                    mq::draw_rectangle(x, y + 3.0 + 8.0 * rung as f32, w, 2.0, LADDER);
                }
            }
            Thing::Spikes => {
                let width = w / 3.0;
                for spike in 0..3 {
                    let left = vec2(x + width * spike as f32, y + h);
                    mq::draw_triangle(
                        left,
                        left + vec2(width, 0.0),
                        left + vec2(width / 2.0, -h),
                        DANGER,
                    );
                }
            }
            Thing::Hero => {
                mq::draw_rectangle(x, y, w, h, mq::WHITE);
                let eye_offset = 2.0 * game.velocity.dx.signum() as f32;
                for eye in [4.0, 11.0] {
                    mq::draw_rectangle(x + eye + eye_offset, y + 6.0, 3.0, 5.0, SKY);
                }
            }
        }
    }
    draw_status(game);
}

fn draw_status(game: &Game) {
    let seconds = game.steps as f32 / STEPS_PER_SECOND as f32;
    let status = match game.coins_left {
        0 => format!("You have them all, in {seconds:.1} seconds! Press R to try again."),
        coins => format!("Coins left {coins}   Deaths {}   Time {seconds:.1}", game.deaths),
    };
    mq::draw_text(status, 32.0, 28.0, 30.0, mq::WHITE);
    let keys = "The arrows run and climb. Space jumps. Down drops through a ledge.";
    mq::draw_text(keys, 32.0, 52.0, 20.0, mq::LIGHTGRAY);
}
