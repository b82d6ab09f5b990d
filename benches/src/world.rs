//! The collision library as another game would use it, through `World::travel`.

use carom::collision::{Key, Motion, Rect, Response, Scale, World};
use rapier2d::math::Vector;

use crate::scene::{Block, CELL, HALF_BALL, Method, STEP_SECONDS, Scene};

const SCALE: Scale = Scale(carom::game::units::UNITS_PER_PIXEL);

pub struct WorldTravel {
    balls: Vec<(Rect, Motion)>,
    world: World<()>,
    keys: Vec<Key>,
}

impl WorldTravel {
    pub fn new(scene: &Scene) -> WorldTravel {
        let mut world = World::new(SCALE.units(CELL.x));
        let keys =
            scene.boxes().into_iter().map(|block| world.insert(rect_of(block), ())).collect();
        WorldTravel { balls: balls_of(scene), world, keys }
    }
}

impl Method for WorldTravel {
    fn step(&mut self) {
        for (rect, motion) in &mut self.balls {
            let moved = self.world.travel(*rect, *motion, |_, ()| Response::Bounce);
            *rect = moved.rect;
            *motion = moved.motion;
        }
    }

    fn set(&mut self, index: usize, block: Option<Block>) {
        let WorldTravel { world, keys, .. } = self;
        match block.map(rect_of) {
            // `place` moves the item, and returns false if the item has been removed.
            Some(rect) if world.place(keys[index], rect) => {}
            Some(rect) => keys[index] = world.insert(rect, ()),
            None => _ = world.remove(keys[index]),
        }
    }

    fn centres(&self) -> Vec<Vector> {
        centres_of(&self.balls)
    }
}

pub fn rect_of((centre, half): Block) -> Rect {
    SCALE.rect(centre.x - half.x, centre.y - half.y, 2.0 * half.x, 2.0 * half.y)
}

pub fn balls_of(scene: &Scene) -> Vec<(Rect, Motion)> {
    let motion =
        |velocity: Vector| SCALE.motion(velocity.x * STEP_SECONDS, velocity.y * STEP_SECONDS);
    scene
        .balls
        .iter()
        .map(|&(centre, velocity)| (rect_of((centre, HALF_BALL)), motion(velocity)))
        .collect()
}

pub fn centres_of(balls: &[(Rect, Motion)]) -> Vec<Vector> {
    balls.iter().map(|&(rect, _)| Vector::from_slice(&SCALE.pixels(rect)) + HALF_BALL).collect()
}
