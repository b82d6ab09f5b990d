//! A platformer benchmark: 1,000 actors walk and jump among tiles and lifts (moving platforms).

mod carom;
mod platformer;
mod rapier;

use rapier2d::math::Vector;

use crate::measure::{best_time, time};

// Lengths are in pixels, and speeds in pixels per step.
const STEPS_PER_RUN: usize = 300;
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

/// A library that can simulate this scene. Positions are top left corners, and y grows downward.
trait Engine {
    fn new(actors: &[Vector], lifts: &[Vector]) -> Self;
    fn move_lifts(&mut self, motion_of: impl Fn(usize) -> Vector);
    fn move_actor(&mut self, index: usize, motion: Vector) -> Blocked;
}

/// What an actor touched during its move.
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

/// Returns `count` positions that are spread evenly over the storeys. They are `spacing` tiles apart
/// within a storey, and `depth` tiles below its ceiling.
fn spread(count: usize, first_column: f32, spacing: f32, depth: f32) -> Vec<Vector> {
    let storeys = ROWS / ROWS_PER_STOREY;
    let position = |index: usize| {
        let column = first_column + (index / storeys) as f32 * spacing;
        let row = (index % storeys * ROWS_PER_STOREY) as f32 + 1.0 + depth;
        (Vector::new(column, row) * TILE).floor()
    };
    (0..count).map(position).collect()
}

/// Half of the lifts go from side to side, and the others up and down.
fn lift_motion(lift: usize, step: usize) -> Vector {
    let direction_for_period =
        |period: usize| if (step / period).is_multiple_of(2) { 1.0 } else { -1.0 };
    if lift.is_multiple_of(2) {
        Vector::X * direction_for_period(100)
    } else {
        Vector::Y * direction_for_period(20)
    }
}

/// Returns the seconds that the steps took, and how often an actor ended a step on the ground.
fn play<E: Engine>() -> (f64, usize) {
    let actors = spread(ACTORS, 2.0, 1.95, 0.25);
    let lifts = spread(LIFTS, 10.0, 40.0, 1.5);
    let mut engine = E::new(&actors, &lifts);
    let direction = |index: usize| if index.is_multiple_of(3) { -1.0 } else { 1.0 };
    let mut velocities: Vec<_> =
        (0..ACTORS).map(|index| Vector::X * WALK_SPEED * direction(index)).collect();
    let mut steps_on_ground = 0;
    let seconds = time(|| {
        for step in 0..STEPS_PER_RUN {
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
    let moves = (STEPS_PER_RUN * ACTORS) as f64;
    let nanos = engines.map(|(_, play)| best_time(|| play().0) * 1e9 / moves);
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
