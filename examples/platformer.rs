//! A platformer: `cargo run --example platformer`. The arrows run, and Space jumps.

use carom::collision::{Motion, Rect, Response, Scale, World};
use macroquad::prelude::{self as mq, Color, KeyCode, is_key_down, is_key_pressed};

const PX: Scale = Scale(256);
const STEP_SECONDS: f32 = 1.0 / 120.0;
// Speeds are written in pixels per step, and gravity is the speed gained in each step.
const RUN_SPEED: i32 = PX.units(2.2);
const JUMP_SPEED: i32 = PX.units(6.2);
const GRAVITY: i32 = PX.units(0.14);
const TILE_PIXELS: f32 = 40.0;

/// `#` is a wall, `-` a ledge to jump up through, and `o` a coin.
const MAP: &str = "\
####################
#                  #
#                  #
#                o #
# o             ####
#---               #
#                  #
#                  #
#----              #
#          o       #
#          #       #
#  ---     #    o  #
#         ##   --- #
#      o ###     o #
####################";
/// The moving platform's starting position, and how far to the right it goes.
const PLATFORM: Rect = PX.rect(200.0, 200.0, 100.0, 16.0);
const PLATFORM_RANGE: i32 = PX.units(260.0);

#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Wall,
    Ledge,
    Platform,
    Coin,
}

#[macroquad::main("Platformer")]
async fn main() {
    let mut world = new_world();
    let mut platform = PLATFORM;
    let mut platform_velocity = PX.motion(0.8, 0.0);
    let platform_key = world.insert(platform, Thing::Platform);
    let mut hero = PX.rect(60.0, 520.0, 22.0, 34.0);
    let mut velocity = Motion::ZERO;
    // What the hero is standing on, if anything.
    let mut ground = None;
    let mut unsimulated_seconds = 0.0;

    while !is_key_pressed(KeyCode::Escape) {
        let direction =
            i32::from(is_key_down(KeyCode::Right)) - i32::from(is_key_down(KeyCode::Left));
        velocity.dx = RUN_SPEED * direction;
        if is_key_pressed(KeyCode::Space) && ground.is_some() {
            velocity.dy = -JUMP_SPEED;
        }

        unsimulated_seconds += mq::get_frame_time().min(0.1);
        while unsimulated_seconds >= STEP_SECONDS {
            unsimulated_seconds -= STEP_SECONDS;
            platform = platform.moved(platform_velocity);
            world.place(platform_key, platform);
            let carried_dx = if ground == Some(Thing::Platform) { platform_velocity.dx } else { 0 };
            if !(0..PLATFORM_RANGE).contains(&(platform.x - PLATFORM.x)) {
                platform_velocity.dx = -platform_velocity.dx;
            }

            ground = None;
            let mut coins = Vec::new();
            let motion = Motion::new(velocity.dx + carried_dx, velocity.dy + GRAVITY);
            let moved = world.travel(hero, motion, |hit, &thing| {
                // The sides are the hero's, so `bottom` alone is a landing.
                let lands = hit.contact.sides.bottom && !hit.contact.sides.is_corner();
                if thing == Thing::Coin {
                    coins.push(hit.key);
                    return Response::Cross;
                }
                if lands {
                    ground = Some(thing);
                }
                if lands || thing == Thing::Wall { Response::Slide } else { Response::Cross }
            });
            hero = moved.rect;
            // Hitting a floor or a ceiling sets the vertical motion to zero.
            velocity.dy = moved.motion.dy;
            for coin in coins {
                world.remove(coin);
            }
        }

        draw(&world, hero);
        mq::next_frame().await;
    }
}

fn new_world() -> World<Thing> {
    let mut world = World::new(PX.units(TILE_PIXELS));
    for (row, line) in MAP.lines().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let (x, y) = (column as f32 * TILE_PIXELS, row as f32 * TILE_PIXELS);
            match symbol {
                '#' => world.insert(PX.rect(x, y, TILE_PIXELS, TILE_PIXELS), Thing::Wall),
                '-' => world.insert(PX.rect(x, y, TILE_PIXELS, 8.0), Thing::Ledge),
                'o' => world.insert(PX.rect(x + 12.0, y + 12.0, 16.0, 16.0), Thing::Coin),
                _ => continue,
            };
        }
    }
    world
}

fn draw(world: &World<Thing>, hero: Rect) {
    mq::set_camera(&mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 600.0, 800.0, -600.0)));
    mq::clear_background(Color::from_hex(0x0a1024));
    for (_, rect, thing) in world.iter() {
        let [x, y, w, h] = PX.pixels(rect);
        match thing {
            Thing::Wall => mq::draw_rectangle(x, y, w, h, Color::from_hex(0x2a3454)),
            Thing::Ledge => mq::draw_rectangle(x, y, w, h, Color::from_hex(0x4ade80)),
            Thing::Platform => mq::draw_rectangle(x, y, w, h, Color::from_hex(0x22d3ee)),
            Thing::Coin => mq::draw_poly(x + w / 2.0, y + h / 2.0, 32, w / 2.0, 0.0, mq::GOLD),
        }
    }
    let [x, y, w, h] = PX.pixels(hero);
    mq::draw_rectangle(x, y, w, h, mq::WHITE);
    let left = world.iter().filter(|(.., thing)| **thing == Thing::Coin).count();
    let status =
        if left == 0 { "You have them all!".into() } else { format!("Coins left: {left}") };
    mq::draw_text(status, TILE_PIXELS, 28.0, 32.0, mq::WHITE);
}
