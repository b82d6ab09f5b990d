//! Carom's collision alone, as the game calls it: `bounce_among` four walls and a grid.

use carom::collision::{Contact, Grid, Motion, Obstacles, Rect, bounce_among};
use carom::internal::units::{UNITS_PER_PIXEL, px};
use rapier2d::math::Vector;

use crate::scene::{CELL, HALF_BALL, Method, STEP_SECONDS, Scene};

const UNITS: f32 = UNITS_PER_PIXEL as f32;

pub struct Carom {
    balls: Vec<(Rect, Motion)>,
    field: Field,
    contacts: Vec<((), Contact)>,
}

struct Field {
    width: i32,
    height: i32,
    bricks: Grid<()>,
}

impl Obstacles for Field {
    type Id = ();

    #[inline(always)]
    fn near(&self, ball: Rect, motion: Motion, mut visit: impl FnMut((), Rect)) {
        let (x, y, thick) = (ball.x + motion.dx, ball.y + motion.dy, px(100));
        let side = Rect { x: -thick, y: -thick, w: thick, h: self.height + 2 * thick };
        let end = Rect { x: 0, y: -thick, w: self.width, h: thick };
        if x < 0 {
            visit((), side);
        }
        if x + ball.w > self.width {
            visit((), Rect { x: self.width, ..side });
        }
        if y < 0 {
            visit((), end);
        }
        if y + ball.h > self.height {
            visit((), Rect { y: self.height, ..end });
        }
        self.bricks.near(ball, motion, |_, brick| visit((), brick));
    }
}

impl Carom {
    pub fn among(bricks: Grid<()>, width: i32, height: i32, balls: Vec<(Rect, Motion)>) -> Carom {
        Carom { balls, field: Field { width, height, bricks }, contacts: Vec::with_capacity(8) }
    }

    pub fn new(scene: &Scene) -> Carom {
        let units = |v: Vector| ((v.x * UNITS).round() as i32, (v.y * UNITS).round() as i32);
        let rect = |corner: Vector, size: Vector| {
            let ((x, y), (w, h)) = (units(corner), units(size));
            Rect { x, y, w, h }
        };
        let mut bricks = Grid::new(rect(Vector::ZERO, CELL), scene.columns, scene.rows);
        scene.bricks.iter().for_each(|&cell| bricks.set(cell, Some(())));
        let balls = scene.balls.iter().map(|&(centre, velocity)| {
            let (dx, dy) = units(velocity * STEP_SECONDS);
            (rect(centre - HALF_BALL, 2.0 * HALF_BALL), Motion { dx, dy })
        });
        let (width, height) = units(scene.size());
        Carom::among(bricks, width, height, balls.collect())
    }
}

impl Method for Carom {
    fn step(&mut self) {
        for (rect, motion) in &mut self.balls {
            let moved = bounce_among(*rect, *motion, &mut self.field, &mut self.contacts);
            (*rect, *motion) = (moved.rect, moved.motion);
        }
    }

    fn centres(&self) -> Vec<Vector> {
        let centre = |rect: Rect| Vector::new(rect.x as f32, rect.y as f32) / UNITS + HALF_BALL;
        self.balls.iter().map(|&(rect, _)| centre(rect)).collect()
    }
}
