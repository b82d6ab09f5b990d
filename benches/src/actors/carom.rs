//! Carom's `move_solid` and `move_actor`. Each tile is a separate item in the `World`.

use carom::collision::{Key, Role, Scale, World};
use rapier2d::math::Vector;

use super::{ACTOR_SIZE, Blocked, Engine, LIFT_SIZE, TILE, tiles};

const SCALE: Scale = Scale(256);

pub struct Carom {
    world: World<Role>,
    actors: Vec<Key>,
    lifts: Vec<Key>,
}

impl Engine for Carom {
    fn new(actors: &[Vector], lifts: &[Vector]) -> Carom {
        let mut world = World::new(SCALE.units(TILE));
        let mut insert = |at: Vector, size: Vector, role| {
            world.insert(SCALE.rect(at.x, at.y, size.x, size.y), role)
        };
        for tile in tiles() {
            insert(tile, Vector::splat(TILE), Role::Solid);
        }
        let actors = actors.iter().map(|&at| insert(at, ACTOR_SIZE, Role::Actor)).collect();
        let lifts = lifts.iter().map(|&at| insert(at, LIFT_SIZE, Role::Solid)).collect();
        Carom { world, actors, lifts }
    }

    fn move_lifts(&mut self, motion_of: impl Fn(usize) -> Vector) {
        for (index, &lift) in self.lifts.iter().enumerate() {
            let motion = motion_of(index);
            self.world.move_solid(lift, SCALE.motion(motion.x, motion.y), |&role| role);
        }
    }

    fn move_actor(&mut self, index: usize, motion: Vector) -> Blocked {
        let motion = SCALE.motion(motion.x, motion.y);
        let moved = self.world.move_actor(self.actors[index], motion, |&role| role).unwrap();
        Blocked {
            is_on_ground: moved.ground.is_some(),
            has_hit_wall: moved.sides.stop_x(),
            has_hit_ceiling: moved.sides.top,
        }
    }
}
