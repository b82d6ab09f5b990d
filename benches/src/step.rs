//! Compares a whole game step with 10,000 balls against the collision in that step.

use carom::collision::Rect;
use carom::game::units::{FIELD, px};
use carom::game::{Difficulty, Game, Grid, Mode, Rules};
use carom::level;
use carom::rng::Rng;

use crate::grid::GameGrid;
use crate::measure::{allocations_so_far, time};
use crate::scene::Method;

const BALLS: usize = 10_000;
const CELL: i32 = 10;
const COLUMNS: usize = 56;
const ROWS: usize = 36;
const WARM_UP_STEPS: usize = 120;
const STEPS_PER_RUN: usize = 600;

#[derive(Default)]
struct Totals {
    step_seconds: f64,
    collision_seconds: f64,
    allocations: usize,
}

pub fn table() {
    let runs = [(); 5].map(|()| run());
    let best_micros = |seconds: fn(&Totals) -> f64| {
        runs.iter().map(seconds).fold(f64::MAX, f64::min) * 1e6 / STEPS_PER_RUN as f64
    };
    let step = best_micros(|run| run.step_seconds);
    let collision = best_micros(|run| run.collision_seconds);
    println!(
        "| Balls | Whole step, µs | Collision alone, µs | Ratio | Allocations |\n|--:|--:|--:|--:|--:|"
    );
    println!(
        "| {BALLS} | {step:.0} | {collision:.0} | {:.2} | {} |",
        step / collision,
        runs[0].allocations
    );
}

fn run() -> Totals {
    let mut game = crowded_game();
    for _ in 0..WARM_UP_STEPS {
        game.step(&[]);
    }
    let mut totals = Totals::default();
    for _ in 0..STEPS_PER_RUN {
        let mut collision = collision_of(&game);
        totals.collision_seconds += time(|| collision.step());
        let before = allocations_so_far();
        totals.step_seconds += time(|| game.step(&[]));
        totals.allocations += allocations_so_far() - before;
    }
    assert_eq!(game.balls().len(), BALLS);
    totals
}

/// Creates a maze of steel and bricks, with a steel floor so that no ball is lost.
fn crowded_game() -> Game {
    let mut rng = Rng::new(1);
    let mut symbol = |row, column| match (row, column) {
        // One brick is sealed in, so that the level does not end.
        (0, 0) => 'r',
        (0..2, 0..2) | (35, _) => '#',
        (0..30, _) => rng.pick(b"#3Z?r...").into(),
        _ => '.',
    };
    let rows = (0..ROWS).map(|row| (0..COLUMNS).map(|column| symbol(row, column)).collect());
    let bricks = rows.collect::<Vec<String>>().join("\n");
    let text = format!("version = 1\n[[level]]\ncell = [{CELL}, {CELL}]\nbricks = '''{bricks}'''");
    let levels = level::parse(text.as_bytes()).unwrap().set.levels;
    let game = Game::new(levels.into(), Rules::new(Mode::Swarm, Difficulty::Normal), 1);
    let ball = |_| {
        let corner = (rng.range(0..=px(550)), rng.range(px(300)..=px(340)));
        let degrees_from_vertical = rng.range(-70..=70);
        (corner, degrees_from_vertical)
    };
    game.with_balls((0..BALLS).map(ball))
}

/// Copies the game's rectangles, so that the collision of its next step can be timed alone.
fn collision_of(game: &Game) -> GameGrid {
    let mut grid = Grid::new(Rect { x: 0, y: 0, w: px(CELL), h: px(CELL) }, COLUMNS, ROWS);
    for (Rect { x, y, w, h }, ..) in game.bricks().iter() {
        grid.set((y / h) as usize * COLUMNS + (x / w) as usize, Some(()));
    }
    let speed = game.ball_speed(game.player());
    let balls = game.balls().iter().map(|ball| (ball.rect, ball.heading.motion(speed)));
    GameGrid::from_parts(grid, FIELD.w, FIELD.h, balls.collect())
}
