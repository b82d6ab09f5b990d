//! rapier2d's character controller, with a fixed collider for each tile and kinematic lifts. The
//! actors have no colliders, which is the cheapest way for them to ignore each other.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

use super::{ACTOR_SIZE, Blocked, Engine, LIFT_SIZE, STEP_SECONDS, TILE, tiles};

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    centres: Vec<Vector>,
    lifts: Vec<RigidBodyHandle>,
}

fn collider(size: Vector) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0)
}

impl Engine for Rapier {
    fn new(actors: &[Vector], lifts: &[Vector]) -> Rapier {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = STEP_SECONDS;
        world.integration_parameters.length_unit = TILE;
        for tile in tiles() {
            world.insert_collider(
                collider(Vector::splat(TILE)).translation(tile + TILE / 2.0),
                None,
            );
        }
        let add_lift = |&at: &Vector| {
            let body =
                RigidBodyBuilder::kinematic_position_based().translation(at + LIFT_SIZE / 2.0);
            world.insert(body, collider(LIFT_SIZE)).0
        };
        let lifts = lifts.iter().map(add_lift).collect();
        // The first step builds the tree of colliders, which should not be timed.
        world.step();
        // Snapping is turned off, because the other two methods do none here.
        let controller = KinematicCharacterController {
            up: Vector::NEG_Y,
            snap_to_ground: None,
            ..Default::default()
        };
        let centres = actors.iter().map(|&at| at + ACTOR_SIZE / 2.0).collect();
        Rapier { world, controller, centres, lifts }
    }

    fn move_lifts(&mut self, motion_of: impl Fn(usize) -> Vector) {
        for (index, &lift) in self.lifts.iter().enumerate() {
            let body = &mut self.world.bodies[lift];
            body.set_next_kinematic_translation(body.translation() + motion_of(index));
        }
        self.world.step();
    }

    fn move_actor(&mut self, index: usize, motion: Vector) -> Blocked {
        let mut has_hit_wall = false;
        let mut has_hit_ceiling = false;
        let moved = self.controller.move_shape(
            STEP_SECONDS,
            &self.world.query_pipeline(),
            &Cuboid::new(ACTOR_SIZE / 2.0),
            &Pose::from_translation(self.centres[index]),
            motion,
            |collision| {
                has_hit_wall |= collision.hit.normal1.x.abs() > 0.9;
                has_hit_ceiling |= collision.hit.normal1.y > 0.9;
            },
        );
        self.centres[index] += moved.translation;
        Blocked { is_on_ground: moved.grounded, has_hit_wall, has_hit_ceiling }
    }
}
