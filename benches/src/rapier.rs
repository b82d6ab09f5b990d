//! rapier2d, with every feature that the benchmark does not need turned off.
//!
//! By default, rapier2d sweeps fast bodies against fixed colliders. `ccd_enabled` would add sweeps
//! against other balls, which double its time and are not wanted.

use rapier2d::prelude::*;

use crate::scene::{Block, CELL, HALF_BALL, Method, STEP_SECONDS, Scene};

pub struct Rapier {
    world: PhysicsWorld,
    /// The collider of each of the scene's boxes, or `None` while the box is removed.
    boxes: Vec<Option<ColliderHandle>>,
}

fn elastic_collider(half: Vector) -> ColliderBuilder {
    ColliderBuilder::cuboid(half.x, half.y).restitution(1.0).friction(0.0)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Rapier {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = STEP_SECONDS;
        // Rapier's tolerances scale with this unit. A brick's height gives faster and more accurate
        // results than the usual 100.
        world.integration_parameters.length_unit = CELL.y;
        world.integration_parameters.num_solver_iterations = 1;

        let insert = |(centre, half)| {
            Some(world.insert_collider(elastic_collider(half).translation(centre), None))
        };
        let boxes = scene.boxes().into_iter().map(insert).collect();
        let ignore_other_balls =
            InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);
        for &(centre, velocity) in &scene.balls {
            let body = RigidBodyBuilder::dynamic().translation(centre).linvel(velocity);
            world.insert(
                body.lock_rotations().can_sleep(false),
                elastic_collider(HALF_BALL).collision_groups(ignore_other_balls),
            );
        }
        Rapier { world, boxes }
    }
}

impl Method for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn set(&mut self, index: usize, block: Option<Block>) {
        let Rapier { world, boxes } = self;
        match (boxes[index], block) {
            (Some(handle), Some((centre, _))) => world.colliders[handle].set_translation(centre),
            (Some(handle), None) => {
                world.remove_collider(handle);
                boxes[index] = None;
            }
            (None, Some((centre, half))) => {
                boxes[index] =
                    Some(world.insert_collider(elastic_collider(half).translation(centre), None))
            }
            (None, None) => {}
        }
    }

    fn centres(&self) -> Vec<Vector> {
        self.world.bodies.iter().map(|(_, body)| body.translation()).collect()
    }
}
