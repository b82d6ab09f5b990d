//! The scenes that every method is measured on: square balls that ignore each other, in a closed field.

use carom::rng::Rng;
use rapier2d::math::Vector;

use crate::measure::{allocations_so_far, best, time};

pub const STEP_SECONDS: f32 = 1.0 / 120.0;
pub const CELL: Vector = Vector::new(40.0, 20.0);
pub const HALF_BALL: Vector = Vector::splat(6.0);
const STEPS: usize = 600;
/// A ball counts as inside only past this depth, since float methods allow some by design.
const TOLERANCE: f32 = 1.0;

/// A box's centre and half size.
pub type Block = (Vector, Vector);

/// A field with bricks and balls. Its units are pixels and seconds.
pub struct Scene {
    pub columns: usize,
    pub rows: usize,
    /// Each brick's cell, counted along the rows.
    pub bricks: Vec<usize>,
    /// Each ball's centre and velocity.
    pub balls: Vec<(Vector, Vector)>,
    /// Boxes that are off the grid.
    others: Vec<Block>,
    /// How many of the bricks change in each step.
    moving_bricks: usize,
}

/// A way of moving a scene's balls.
pub trait Method {
    fn step(&mut self);
    fn centres(&self) -> Vec<Vector>;

    /// Moves one of the scene's boxes, takes it away or brings it back.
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
pub fn cost<M: Method>(scene: &Scene, start: fn(&Scene) -> M) -> (f64, usize) {
    let mut method = start(scene);
    scene.play(&mut method);
    let before = allocations_so_far();
    scene.play(&mut method);
    let allocations = allocations_so_far() - before;
    let seconds = best(|| time(|| scene.play(&mut method)));
    let nanos = seconds * 1e9 / (STEPS * scene.balls.len()) as f64;
    (nanos, allocations)
}

pub fn score<M: Method>(scene: &Scene, start: fn(&Scene) -> M) -> Score {
    let seconds = best(|| {
        let mut method = start(scene);
        time(|| scene.play(&mut method))
    });
    let mut method = start(scene);
    let boxes = scene.boxes();
    let mut inside = 0;
    let in_field = |ball: &Vector| ball.min_element() >= 0.0 && ball.cmple(scene.size()).all();
    // A moving box overlaps balls with every method, so overlaps are counted only in still scenes.
    for _ in (0..STEPS).filter(|_| scene.is_still()) {
        method.step();
        let balls = method.centres().into_iter().filter(in_field);
        inside += balls.filter(|&ball| depth(ball, &boxes) > TOLERANCE).count();
    }
    let escaped = method.centres().iter().filter(|ball| !in_field(ball)).count();
    Score { nanos: seconds * 1e9 / (STEPS * scene.balls.len()) as f64, inside, escaped }
}

fn depth(ball: Vector, boxes: &[(Vector, Vector)]) -> f32 {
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
            let half = [(); 2].map(|()| (1 << rng.range(0..=10).min(rng.range(0..=10))) as f32);
            (centre.into(), half.into())
        };
        scene.others = (0..1000).map(&mut block).collect();
        scene.with_balls(1000, 450)
    }

    /// Returns whether the game's grid of equal bricks can represent this scene.
    pub fn is_a_grid(&self) -> bool {
        self.is_still() && self.others.is_empty()
    }

    pub fn is_still(&self) -> bool {
        self.moving_bricks == 0
    }

    fn play(&self, method: &mut impl Method) {
        for step in 0..STEPS {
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
        let place = Vector::new((cell % self.columns) as f32, (cell / self.columns) as f32);
        ((place + 0.5) * CELL, CELL / 2.0)
    }

    fn new(columns: usize, rows: usize, bricks: Vec<usize>, balls: usize, speed: u32) -> Scene {
        Scene { columns, rows, bricks, balls: Vec::new(), others: Vec::new(), moving_bricks: 0 }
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
            if depth(Vector::new(x, y), &boxes) < 0.0 {
                let velocity = Vector::from_angle(angle.to_radians()) * speed as f32;
                scene.balls.push((Vector::new(x, y), velocity));
            }
        }
        scene
    }

    pub fn size(&self) -> Vector {
        CELL * Vector::new(self.columns as f32, self.rows as f32)
    }

    /// The centre and half size of each brick, and of four walls that no ball can jump in a step.
    pub fn boxes(&self) -> Vec<(Vector, Vector)> {
        let middle = self.size() / 2.0;
        let thick = 50.0;
        let walls = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y].map(|out| {
            let (across, along) = (out.abs(), out.perp().abs());
            (middle + out * (middle + thick), across * thick + along * (middle + 2.0 * thick))
        });
        let bricks = (0..self.bricks.len()).map(|index| self.brick(index));
        bricks.chain(self.others.iter().copied()).chain(walls).collect()
    }
}

fn random_cells(cells: usize, count: usize) -> Vec<usize> {
    let mut rng = Rng::new(2);
    let mut all: Vec<usize> = (0..cells).collect();
    (0..count).map(|_| all.swap_remove(rng.index(all.len()))).collect()
}
