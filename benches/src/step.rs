//! A whole game step with 10,000 balls, beside the collision in it.

use carom::collision::Rect;
use carom::internal::Grid;
use carom::internal::units::{FIELD, px};
use carom::internal::{Difficulty, Game, Mode, Rng, Rules, parse_levels};

use crate::grid::GameGrid;
use crate::measure::{allocations_so_far, time};
use crate::scene::Method;

const BALLS: usize = 10_000;
const CELL: i32 = 10;
const COLUMNS: usize = 56;
const ROWS: usize = 36;
const WARM_UP: usize = 120;
const STEPS: usize = 600;

pub fn table() {
    let runs = [(); 5].map(|()| run());
    let least =
        |time: fn(&(f64, f64, usize)) -> f64| runs.iter().map(time).fold(f64::MAX, f64::min);
    let [whole, alone] = [least(|run| run.0), least(|run| run.1)].map(|s| s * 1e6 / STEPS as f64);
    println!(
        "| Balls | Whole step, µs | Collision alone, µs | Ratio | Allocations |\n|--:|--:|--:|--:|--:|"
    );
    println!("| {BALLS} | {whole:.0} | {alone:.0} | {:.2} | {} |", whole / alone, runs[0].2);
}

/// The seconds in whole steps and in their collision, and the allocations.
fn run() -> (f64, f64, usize) {
    let mut game = crowded_game();
    (0..WARM_UP).for_each(|_| game.step(&[]));
    let (mut whole, mut alone, mut allocations) = (0.0, 0.0, 0);
    for _ in 0..STEPS {
        let mut same = collision_of(&game);
        alone += time(|| same.step());
        let before = allocations_so_far();
        whole += time(|| game.step(&[]));
        allocations += allocations_so_far() - before;
    }
    assert_eq!(game.balls().len(), BALLS);
    (whole, alone, allocations)
}

/// A maze of steel and bricks, shut below so that no ball is lost.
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
    let levels = parse_levels(text.as_bytes()).unwrap().set.levels;
    let game = Game::new(levels.into(), Rules::new(Mode::Swarm, Difficulty::Normal), 1);
    let ball = |_| {
        let corner = (rng.range(0..=px(550)), rng.range(px(300)..=px(340)));
        (corner, rng.range(-70..=70))
    };
    game.with_balls((0..BALLS).map(ball))
}

/// The game's next step, with nothing but its rectangles.
fn collision_of(game: &Game) -> GameGrid {
    let mut grid = Grid::new(Rect { x: 0, y: 0, w: px(CELL), h: px(CELL) }, COLUMNS, ROWS);
    for (Rect { x, y, w, h }, ..) in game.bricks().iter() {
        grid.set((y / h) as usize * COLUMNS + (x / w) as usize, Some(()));
    }
    let speed = game.ball_speed(game.player());
    let balls = game.balls().iter().map(|ball| (ball.rect, ball.heading.motion(speed)));
    GameGrid::among(grid, FIELD.w, FIELD.h, balls.collect())
}
