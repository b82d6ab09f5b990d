//! The scenes that every method is measured on: square balls that ignore each other, in a closed field.

use carom::rng::Rng;
use rapier2d::math::Vector;

use crate::measure::{allocations_so_far, best_time, time};

pub const STEP_SECONDS: f32 = 1.0 / 120.0;
pub const CELL: Vector = Vector::new(40.0, 20.0);
pub const HALF_BALL: Vector = Vector::splat(6.0);
const STEPS_PER_RUN: usize = 600;
/// A ball counts as inside a box only if it overlaps by more than this many pixels, because the
/// floating-point methods allow a small overlap by design.
const TOLERANCE: f32 = 1.0;

/// A box's centre and half size.
pub type Block = (Vector, Vector);

/// A field with bricks and balls. Its units are pixels and seconds.
pub struct Scene {
    pub columns: usize,
    pub rows: usize,
    /// The index of each brick's cell, in row-major order.
    pub bricks: Vec<usize>,
    /// Each ball's centre and velocity.
    pub balls: Vec<(Vector, Vector)>,
    /// Boxes that are off the grid.
    off_grid_boxes: Vec<Block>,
    /// How many of the bricks change in each step.
    moving_bricks: usize,
}

/// A collision method under test, which moves a scene's balls.
pub trait Method {
    fn step(&mut self);
    fn centres(&self) -> Vec<Vector>;

    /// Moves or adds the box with this index. If `block` is `None`, removes the box.
    fn set(&mut self, _index: usize, _block: Option<Block>) {
        unimplemented!("this method is only for scenes that stand still")
    }
}

pub struct Score {
    /// The nanoseconds that one ball takes for one step.
    pub nanos: f64,
    /// How often a ball ended a step inside a brick or a wall.
    pub inside: usize,
    /// Balls outside the field at the end.
    pub escaped: usize,
}

/// Returns the nanoseconds for one ball and one step, and the allocations made after warming up.
pub fn steady_cost<M: Method>(scene: &Scene, start: fn(&Scene) -> M) -> (f64, usize) {
    let mut method = start(scene);
    scene.play(&mut method);
    let before = allocations_so_far();
    scene.play(&mut method);
    let allocations = allocations_so_far() - before;
    let seconds = best_time(|| time(|| scene.play(&mut method)));
    let nanos = seconds * 1e9 / (STEPS_PER_RUN * scene.balls.len()) as f64;
    (nanos, allocations)
}

/// Measures a method's speed, and counts its mistakes.
pub fn score<M: Method>(scene: &Scene, start: fn(&Scene) -> M) -> Score {
    let seconds = best_time(|| {
        let mut method = start(scene);
        time(|| scene.play(&mut method))
    });
    let mut method = start(scene);
    let boxes = scene.boxes();
    let mut inside = 0;
    let in_field = |ball: &Vector| ball.min_element() >= 0.0 && ball.cmple(scene.size()).all();
    // A moving box overlaps balls with every method, so overlaps are counted only in still scenes.
    if scene.is_still() {
        for _ in 0..STEPS_PER_RUN {
            method.step();
            let balls = method.centres().into_iter().filter(in_field);
            inside += balls.filter(|&ball| deepest_overlap(ball, &boxes) > TOLERANCE).count();
        }
    }
    let escaped = method.centres().iter().filter(|ball| !in_field(ball)).count();
    Score { nanos: seconds * 1e9 / (STEPS_PER_RUN * scene.balls.len()) as f64, inside, escaped }
}

/// Returns a ball's deepest overlap with any of the boxes. It is negative if the ball touches none.
fn deepest_overlap(ball: Vector, boxes: &[(Vector, Vector)]) -> f32 {
    let depth_in = |&(centre, half): &(Vector, Vector)| {
        (half + HALF_BALL - (ball - centre).abs()).min_element()
    };
    boxes.iter().map(depth_in).fold(f32::MIN, f32::max)
}

impl Scene {
    /// The game's field at the start of a plain level: 11 rows of 12 bricks.
    pub fn wall(speed: u32) -> Scene {
        let bricks = (2..13).flat_map(|row| (1..13).map(move |column| row * 14 + column));
        Scene::new(14, 23, bricks.collect(), 1000, speed)
    }

    /// The same number of bricks spread over the whole field, so that every ball is always near one.
    pub fn strewn(speed: u32) -> Scene {
        Scene::new(14, 23, random_cells(14 * 23, 132), 1000, speed)
    }

    /// A square field, sized so that the bricks fill two fifths of it.
    pub fn sized(balls: usize, bricks: usize) -> Scene {
        let columns = (bricks * 5 / 4).isqrt();
        let rows = bricks * 5 / 2 / columns;
        Scene::new(columns, rows, random_cells(columns * rows, bricks), balls, 450)
    }

    /// Like [`strewn`](Self::strewn), but a third of the bricks move sideways, disappear and reappear.
    pub fn changing() -> Scene {
        Scene { moving_bricks: 44, ..Scene::strewn(450) }
    }

    /// 1,000 boxes whose widths and heights are each from 2 to 2,048 pixels. Small ones are more likely.
    pub fn mixed() -> Scene {
        let mut rng = Rng::new(3);
        let mut scene = Scene::new(200, 400, Vec::new(), 0, 0);
        let mut block = |_| {
            let centre = [(); 2].map(|()| rng.range(0..=8000) as f32);
            let half = [(); 2].map(|()| {
                // Taking the smaller of two random exponents makes small boxes more likely.
                let exponent = rng.range(0..=10).min(rng.range(0..=10));
                (1 << exponent) as f32
            });
            (centre.into(), half.into())
        };
        scene.off_grid_boxes = (0..1000).map(&mut block).collect();
        scene.with_balls(1000, 450)
    }

    /// Returns whether the game's grid of equal bricks can represent this scene.
    pub fn is_a_grid(&self) -> bool {
        self.is_still() && self.off_grid_boxes.is_empty()
    }

    pub fn is_still(&self) -> bool {
        self.moving_bricks == 0
    }

    /// Runs all the steps. Each moving brick has a cycle of 120 steps, and is absent for the first 10.
    fn play(&self, method: &mut impl Method) {
        for step in 0..STEPS_PER_RUN {
            for index in 0..self.moving_bricks {
                let phase = (step + 7 * index) % 120;
                let (centre, half) = self.brick(index);
                let sway = Vector::X * (phase as f32 - 60.0).abs() / 2.0;
                method.set(index, (phase >= 10).then_some((centre + sway, half)));
            }
            method.step();
        }
    }

    fn brick(&self, index: usize) -> Block {
        let cell = self.bricks[index];
        let column_and_row =
            Vector::new((cell % self.columns) as f32, (cell / self.columns) as f32);
        ((column_and_row + 0.5) * CELL, CELL / 2.0)
    }

    fn new(columns: usize, rows: usize, bricks: Vec<usize>, balls: usize, speed: u32) -> Scene {
        Scene {
            columns,
            rows,
            bricks,
            balls: Vec::new(),
            off_grid_boxes: Vec::new(),
            moving_bricks: 0,
        }
        .with_balls(balls, speed)
    }

    fn with_balls(self, balls: usize, speed: u32) -> Scene {
        let mut scene = self;
        let mut rng = Rng::new(1);
        let boxes = scene.boxes();
        let size = scene.size();
        while scene.balls.len() < balls {
            let [x, y] = [size.x, size.y].map(|size| rng.index(size as usize) as f32);
            let angle = (rng.range(0..=3) * 90 + rng.range(20..=85)) as f32;
            if deepest_overlap(Vector::new(x, y), &boxes) < 0.0 {
                let velocity = Vector::from_angle(angle.to_radians()) * speed as f32;
                scene.balls.push((Vector::new(x, y), velocity));
            }
        }
        scene
    }

    pub fn size(&self) -> Vector {
        CELL * Vector::new(self.columns as f32, self.rows as f32)
    }

    /// The centre and half size of each brick, and of four walls that are too thick for a ball to pass
    /// through in one step.
    pub fn boxes(&self) -> Vec<(Vector, Vector)> {
        let middle = self.size() / 2.0;
        let half_thickness = 50.0;
        let walls = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y].map(|outward| {
            let across = outward.abs();
            let along = outward.perp().abs();
            let centre = middle + outward * (middle + half_thickness);
            let half = across * half_thickness + along * (middle + 2.0 * half_thickness);
            (centre, half)
        });
        let bricks = (0..self.bricks.len()).map(|index| self.brick(index));
        bricks.chain(self.off_grid_boxes.iter().copied()).chain(walls).collect()
    }
}

fn random_cells(cells: usize, count: usize) -> Vec<usize> {
    let mut rng = Rng::new(2);
    let mut all: Vec<usize> = (0..cells).collect();
    (0..count).map(|_| all.swap_remove(rng.index(all.len()))).collect()
}
