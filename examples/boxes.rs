//! A box among fixed boxes: `cargo run --example boxes`.
//!
//! `slide` moves the box, and `hit_side` finds the sides that touch, which are highlighted.

use carom_collision::{Motion, Rect, Sides, hit_side, slide};
use macroquad::prelude as mq;
use mq::KeyCode;

const fn rect(x: i32, y: i32, w: i32, h: i32) -> Rect {
    Rect { x, y, w, h }
}

/// The room's size in pixels. It is scaled to fit the window.
const ROOM: mq::Vec2 = mq::vec2(800.0, 600.0);
const BOXES: [Rect; 10] = [
    rect(0, 50, 800, 20),
    rect(0, 580, 800, 20),
    rect(0, 70, 20, 510),
    rect(780, 70, 20, 510),
    // Three boxes in a row. The mover does not snag on the seams between them.
    rect(140, 420, 100, 50),
    rect(240, 420, 100, 50),
    rect(340, 420, 100, 50),
    // A gap exactly as wide as the box.
    rect(520, 160, 80, 120),
    rect(640, 160, 80, 120),
    // A very thin wall. The mover cannot pass through it at any speed.
    rect(260, 140, 2, 180),
];
const STEP_SECONDS: f32 = 1.0 / 60.0;
/// The most time that one frame simulates. After a longer frame, the extra time is dropped.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

#[macroquad::main("Boxes")]
async fn main() {
    let font =
        mq::load_ttf_font_from_bytes(include_bytes!("../assets/fonts/Manrope-Medium.ttf")).ok();
    let mut mover = rect(100, 200, 40, 40);
    let mut speed = 4;
    let mut unsimulated_seconds = 0.0;

    while !mq::is_key_pressed(KeyCode::Escape) {
        if mq::is_key_pressed(KeyCode::W) {
            speed = (speed * 2).min(1024);
        }
        if mq::is_key_pressed(KeyCode::S) {
            speed = (speed / 2).max(1);
        }
        let axis = |negative, positive| {
            speed * (i32::from(mq::is_key_down(positive)) - i32::from(mq::is_key_down(negative)))
        };
        let motion = Motion {
            dx: axis(KeyCode::Left, KeyCode::Right),
            dy: axis(KeyCode::Up, KeyCode::Down),
        };
        unsimulated_seconds += mq::get_frame_time().min(LONGEST_FRAME_SECONDS);
        while unsimulated_seconds >= STEP_SECONDS {
            unsimulated_seconds -= STEP_SECONDS;
            mover = slide(mover, motion, &BOXES).rect;
        }

        fit_room_to_window();
        for fixed in BOXES {
            draw_box(fixed, mq::Color::from_hex(0x39435e));
        }
        draw_box(mover, mq::Color::from_hex(0x3f7dff));
        for fixed in BOXES {
            if let (Some(mover_sides), Some(fixed_sides)) =
                (hit_side(mover, fixed), hit_side(fixed, mover))
            {
                highlight_sides(fixed, fixed_sides, mq::ORANGE);
                highlight_sides(mover, mover_sides, mq::WHITE);
            }
        }
        let help = format!("Arrows move.   W and S change the speed: {speed} a step.   Esc quits.");
        let style = mq::TextParams { font: font.as_ref(), font_size: 20, ..Default::default() };
        mq::draw_text_ex(&help, 20.0, 32.0, style);
        mq::next_frame().await;
    }
}

fn fit_room_to_window() {
    let window = mq::vec2(mq::screen_width(), mq::screen_height());
    let zoom = 2.0 * (window / ROOM).min_element() / window;
    mq::set_camera(&mq::Camera2D { target: ROOM / 2.0, zoom, ..Default::default() });
    mq::clear_background(mq::Color::from_hex(0x0a1024));
}

fn draw_box(Rect { x, y, w, h }: Rect, colour: mq::Color) {
    let [x, y, w, h] = [x, y, w, h].map(|value| value as f32);
    mq::draw_rectangle(x, y, w, h, colour);
    mq::draw_rectangle_lines(x, y, w, h, 2.0, mq::Color::new(1.0, 1.0, 1.0, 0.25));
}

fn highlight_sides(Rect { x, y, w, h }: Rect, sides: Sides, colour: mq::Color) {
    let thickness = w.min(h).min(4);
    let edges = [
        (sides.top, rect(x, y, w, thickness)),
        (sides.bottom, rect(x, y + h - thickness, w, thickness)),
        (sides.left, rect(x, y, thickness, h)),
        (sides.right, rect(x + w - thickness, y, thickness, h)),
    ];
    for (is_touching, edge) in edges {
        if is_touching {
            draw_box(edge, colour);
        }
    }
}
