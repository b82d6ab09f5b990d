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
        let thickness = px(100);
        let left_wall =
            Rect { x: -thickness, y: -thickness, w: thickness, h: self.height + 2 * thickness };
        let top_wall = Rect { x: 0, y: -thickness, w: self.width, h: thickness };
        if x < 0 {
            visit((), left_wall);
        }
        if x + ball.w > self.width {
            visit((), Rect { x: self.width, ..left_wall });
        }
        if y < 0 {
            visit((), top_wall);
        }
        if y + ball.h > self.height {
            visit((), Rect { y: self.height, ..top_wall });
        }
        self.bricks.within(ball.swept(motion), |_, brick| visit((), brick));
    }
}

impl GameGrid {
    pub fn from_parts(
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
        GameGrid::from_parts(bricks, field.w, field.h, balls_of(scene))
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
