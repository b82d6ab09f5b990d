//! Carom's collision as the game calls it: a `Trip` among four walls and a grid of equal bricks.

use carom::collision::{BroadPhase, Contact, Motion, Rect, Sides, Trip};
use carom::game::Grid;
use carom::game::units::px;
use rapier2d::math::Vector;

use crate::scene::{CELL, Method, Scene};
use crate::world::{balls_of, centres_of, rect_of};

pub struct GameGrid {
    balls: Vec<(Rect, Motion)>,
    field: Field,
    contacts: Vec<((), Contact)>,
}

struct Field {
    width: i32,
    height: i32,
    bricks: Grid<()>,
}

impl BroadPhase for Field {
    type Id = ();

    #[inline(always)]
    fn near(&self, ball: Rect, motion: Motion, mut visit: impl FnMut((), Rect)) {
        let (x, y) = (ball.x + motion.dx, ball.y + motion.dy);
        let thick = px(100);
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
        self.bricks.within(ball.swept(motion), |_, brick| visit((), brick));
    }
}

impl GameGrid {
    pub fn among(
        bricks: Grid<()>,
        width: i32,
        height: i32,
        balls: Vec<(Rect, Motion)>,
    ) -> GameGrid {
        GameGrid { balls, field: Field { width, height, bricks }, contacts: Vec::with_capacity(8) }
    }

    pub fn new(scene: &Scene) -> GameGrid {
        let mut bricks = Grid::new(rect_of((CELL / 2.0, CELL / 2.0)), scene.columns, scene.rows);
        for &cell in &scene.bricks {
            bricks.set(cell, Some(()));
        }
        let field = rect_of((scene.size() / 2.0, scene.size() / 2.0));
        GameGrid::among(bricks, field.w, field.h, balls_of(scene))
    }
}

impl Method for GameGrid {
    fn step(&mut self) {
        for (rect, motion) in &mut self.balls {
            let mut trip = Trip::new(*rect, *motion);
            while trip.advance(&self.field, &mut self.contacts) {
                trip.bounce(self.contacts.iter().fold(Sides::NONE, |all, hit| all | hit.1.sides));
            }
            let moved = trip.moved();
            *rect = moved.rect;
            *motion = moved.motion;
        }
    }

    fn centres(&self) -> Vec<Vector> {
        centres_of(&self.balls)
    }
}
