//! Plays the platformer with no window.

use std::collections::{HashSet, VecDeque};

use carom_collision::Rect;

use crate::game::{Game, Input};
use crate::level::{HERO, PX, Thing};

const IDLE: Input = Input { x: 0, y: 0, jump: false };

/// Returns a new game with the hero's feet at this point, in pixels.
fn game_at(x: f32, y: f32) -> Game {
    let mut game = Game::new();
    game.world.place(game.hero, Rect { x: PX.units(x), y: PX.units(y) - HERO.h, ..HERO });
    game
}

/// Runs some steps, and returns where the hero's feet are, in pixels.
fn run(game: &mut Game, input: Input, steps: u32) -> (f32, f32) {
    for _ in 0..steps {
        game.update(input);
    }
    let [x, y, _, h] = PX.pixels(game.hero_rect());
    (x, y + h)
}

#[test]
fn the_lifts_carry_the_hero_up_down_and_across() {
    let mut game = game_at(95.0, 544.0);
    assert_eq!(run(&mut game, IDLE, 400), (95.0, 256.0));
    assert_eq!(run(&mut game, IDLE, 108), (95.0, 356.0));
    assert_eq!(run(&mut game_at(200.0, 208.0), IDLE, 360), (520.0, 208.0));
}

#[test]
fn the_crusher_and_the_spikes_send_the_hero_back_to_the_start() {
    for mut game in [game_at(370.0, 416.0), game_at(430.0, 560.0)] {
        run(&mut game, IDLE, 120);
        assert_eq!((game.deaths, game.hero_rect()), (1, HERO));
    }
}

#[test]
fn the_hero_climbs_a_ladder_stands_on_its_top_and_climbs_down() {
    let mut game = game_at(583.0, 416.0);
    run(&mut game, Input { y: -1, ..IDLE }, 200);
    assert!((287.0..=288.0).contains(&run(&mut game, IDLE, 30).1));
    assert_eq!(run(&mut game, Input { y: 1, ..IDLE }, 200), (583.0, 416.0));
}

#[test]
fn the_hero_jumps_up_through_a_ledge_and_drops_back() {
    let mut game = game_at(700.0, 530.0);
    run(&mut game, IDLE, 30);
    game.world.place(game.hero, Rect { y: PX.units(540.0) - HERO.h, ..game.hero_rect() });
    assert_eq!(run(&mut game, Input { jump: true, ..IDLE }, 100).1, 480.0);
    assert_eq!(run(&mut game, Input { y: 1, ..IDLE }, 100).1, 576.0);
}

#[test]
fn the_hero_walks_up_a_low_step() {
    assert_eq!(run(&mut Game::new(), Input { x: 1, ..IDLE }, 120), (302.0, 568.0));
}

/// Searches breadth first, trying each way of holding the keys for an eighth of a second.
#[test]
fn every_coin_can_be_reached_without_dying() {
    let start = Game::new();
    let coins = start.world.iter().filter(|&(_, _, &thing)| thing == Thing::Coin);
    let mut unreached: Vec<_> = coins.map(|(key, rect, _)| (key, PX.pixels(rect))).collect();
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([start]);
    while !unreached.is_empty()
        && let Some(before) = queue.pop_front()
    {
        for x in -1..=1 {
            for (y, jump) in [(0, false), (0, true), (-1, false)] {
                let mut game = before.clone();
                let (hero_x, hero_y) = run(&mut game, Input { x, y, jump }, 15);
                // States count as the same if they agree on the hero's rough position, its vertical
                // direction, and the rough point in the machines' cycles.
                let coarse_state = (
                    hero_x as i32 / 16,
                    hero_y as i32 / 16,
                    game.velocity.dy.signum(),
                    game.steps / 240 % 3,
                );
                if game.deaths == 0 && seen.insert(coarse_state) {
                    unreached.retain(|&(key, _)| game.world.get(key).is_some());
                    queue.push_back(game);
                }
            }
        }
    }
    assert_eq!(unreached, []);
}
