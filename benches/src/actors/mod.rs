//! A platformer's crowd: 1,000 actors that walk and jump among tiles and lifts.

mod carom;
mod platformer;
mod rapier;

use rapier2d::math::Vector;

use crate::measure::{best, time};

// Lengths are in pixels, and speeds in pixels a step.
const STEPS: usize = 300;
const STEP_SECONDS: f32 = 1.0 / 60.0;
const COLUMNS: usize = 200;
const ROWS: usize = 51;
const ROWS_PER_STOREY: usize = 5;
const TILE: f32 = 16.0;
const ACTORS: usize = 1000;
const ACTOR_SIZE: Vector = Vector::new(10.0, 14.0);
const LIFTS: usize = 50;
const LIFT_SIZE: Vector = Vector::new(48.0, 8.0);
const WALK_SPEED: f32 = 1.5;
const JUMP_SPEED: f32 = 4.5;
const GRAVITY: f32 = 0.25;

/// A library that can move the scene. Positions are top left corners, and y grows downward.
trait Engine {
    fn new(actors: &[Vector], lifts: &[Vector]) -> Self;
    fn move_lifts(&mut self, motion_of: impl Fn(usize) -> Vector);
    fn move_actor(&mut self, index: usize, motion: Vector) -> Blocked;
}

struct Blocked {
    is_on_ground: bool,
    has_hit_wall: bool,
    has_hit_ceiling: bool,
}

/// The level has an outer wall, and storeys whose floors have gaps and bumps.
fn is_tile(column: usize, row: usize) -> bool {
    let is_border = column == 0 || column == COLUMNS - 1 || row == 0 || row == ROWS - 1;
    let is_floor = row.is_multiple_of(ROWS_PER_STOREY) && (column + 3 * row) % 20 > 1;
    let is_bump = row % ROWS_PER_STOREY == ROWS_PER_STOREY - 1 && column % 40 == 39;
    is_border || is_floor || is_bump
}

fn tiles() -> impl Iterator<Item = Vector> {
    let cells = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
    cells
        .filter(|&(column, row)| is_tile(column, row))
        .map(|(column, row)| Vector::new(column as f32, row as f32) * TILE)
}

/// Spreads `count` things evenly over the storeys, `depth` tiles below each ceiling.
fn spread(count: usize, first_column: f32, spacing: f32, depth: f32) -> Vec<Vector> {
    let storeys = ROWS / ROWS_PER_STOREY;
    let place = |index: usize| {
        let column = first_column + (index / storeys) as f32 * spacing;
        let row = (index % storeys * ROWS_PER_STOREY) as f32 + 1.0 + depth;
        (Vector::new(column, row) * TILE).floor()
    };
    (0..count).map(place).collect()
}

/// Half of the lifts go from side to side, and the others up and down.
fn lift_motion(lift: usize, step: usize) -> Vector {
    let there_and_back = |period: usize| if (step / period).is_multiple_of(2) { 1.0 } else { -1.0 };
    if lift.is_multiple_of(2) {
        Vector::X * there_and_back(100)
    } else {
        Vector::Y * there_and_back(20)
    }
}

/// Returns the seconds that the steps took, and how often an actor ended a step on the ground.
fn play<E: Engine>() -> (f64, usize) {
    let mut engine = E::new(&spread(ACTORS, 2.0, 1.95, 0.25), &spread(LIFTS, 10.0, 40.0, 1.5));
    let direction = |index: usize| if index.is_multiple_of(3) { -1.0 } else { 1.0 };
    let mut velocities: Vec<_> =
        (0..ACTORS).map(|index| Vector::X * WALK_SPEED * direction(index)).collect();
    let mut steps_on_ground = 0;
    let seconds = time(|| {
        for step in 0..STEPS {
            engine.move_lifts(|lift| lift_motion(lift, step));
            for (index, velocity) in velocities.iter_mut().enumerate() {
                velocity.y += GRAVITY;
                let blocked = engine.move_actor(index, *velocity);
                if blocked.has_hit_wall {
                    velocity.x = -velocity.x;
                }
                if blocked.has_hit_ceiling {
                    velocity.y = 0.0;
                }
                if blocked.is_on_ground && velocity.y >= 0.0 {
                    steps_on_ground += 1;
                    let is_time_to_jump = (step + index).is_multiple_of(90);
                    velocity.y = if is_time_to_jump { -JUMP_SPEED } else { 0.0 };
                }
            }
        }
    });
    (seconds, steps_on_ground)
}

pub fn table() {
    let engines = [
        ("`move_actor`", play::<carom::Carom> as fn() -> (f64, usize)),
        ("macroquad-platformer", play::<platformer::Platformer>),
        ("rapier2d", play::<rapier::Rapier>),
    ];
    let moves = (STEPS * ACTORS) as f64;
    let nanos = engines.map(|(_, play)| best(|| play().0) * 1e9 / moves);
    println!(
        "| Method | ns an actor-step | Times `move_actor` | Steps on the ground |\n|---|--:|--:|--:|"
    );
    for ((name, play), own_nanos) in engines.into_iter().zip(nanos) {
        let percent_on_ground = 100.0 * play().1 as f64 / moves;
        println!(
            "| {name} | {own_nanos:.0} | {:.1} | {percent_on_ground:.0}% |",
            own_nanos / nanos[0]
        );
    }
}
