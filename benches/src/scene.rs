//! The work that every method is given: square balls that ignore each other, in a closed field.

use carom::internal::Rng;
use rapier2d::math::Vector;

use crate::measure::{best, time};

pub const STEP_SECONDS: f32 = 1.0 / 120.0;
pub const CELL: Vector = Vector::new(40.0, 20.0);
pub const HALF_BALL: Vector = Vector::splat(6.0);
const STEPS: usize = 600;
/// A ball counts as inside only past this depth, since float methods allow some by design.
const TOLERANCE: f32 = 1.0;

/// All in pixels and seconds.
pub struct Scene {
    pub columns: usize,
    pub rows: usize,
    /// Each brick's cell, counted along the rows.
    pub bricks: Vec<usize>,
    /// Each ball's centre and velocity.
    pub balls: Vec<(Vector, Vector)>,
}

/// A way of moving a scene's balls.
pub trait Method {
    fn step(&mut self);
    fn centres(&self) -> Vec<Vector>;
}

pub struct Score {
    /// For one ball and one step.
    pub nanos: f64,
    /// How often a ball ended a step inside a brick or a wall.
    pub inside: usize,
    /// Balls outside the field at the end.
    pub escaped: usize,
}

pub fn score<M: Method>(scene: &Scene, start: fn(&Scene) -> M) -> Score {
    let seconds = best(|| {
        let mut method = start(scene);
        time(|| (0..STEPS).for_each(|_| method.step()))
    });
    let (mut method, boxes, mut inside) = (start(scene), scene.boxes(), 0);
    let in_field = |ball: &Vector| ball.min_element() >= 0.0 && ball.cmple(scene.size()).all();
    for _ in 0..STEPS {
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

    /// As many bricks all over the field, so that every ball is always near one.
    pub fn strewn(speed: u32) -> Scene {
        Scene::new(14, 23, some_of(14 * 23, 132), 1000, speed)
    }

    /// A square field, of a size that the bricks fill two fifths of.
    pub fn sized(balls: usize, bricks: usize) -> Scene {
        let columns = (bricks * 5 / 4).isqrt();
        let rows = bricks * 5 / 2 / columns;
        Scene::new(columns, rows, some_of(columns * rows, bricks), balls, 450)
    }

    fn new(columns: usize, rows: usize, bricks: Vec<usize>, balls: usize, speed: u32) -> Scene {
        let mut scene = Scene { columns, rows, bricks, balls: Vec::new() };
        let (mut rng, boxes, size) = (Rng::new(1), scene.boxes(), scene.size());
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
        let (middle, thick) = (self.size() / 2.0, 50.0);
        let walls = [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y].map(|out| {
            let (across, along) = (out.abs(), out.perp().abs());
            (middle + out * (middle + thick), across * thick + along * (middle + 2.0 * thick))
        });
        let place =
            |cell: usize| Vector::new((cell % self.columns) as f32, (cell / self.columns) as f32);
        self.bricks
            .iter()
            .map(|&cell| ((place(cell) + 0.5) * CELL, CELL / 2.0))
            .chain(walls)
            .collect()
    }
}

fn some_of(cells: usize, count: usize) -> Vec<usize> {
    let (mut rng, mut all) = (Rng::new(2), Vec::from_iter(0..cells));
    (0..count).map(|_| all.swap_remove(rng.index(all.len()))).collect()
}
