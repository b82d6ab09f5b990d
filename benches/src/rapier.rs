//! rapier2d, with all that this work does not need turned off.
//!
//! It sweeps fast bodies against fixed colliders by default. `ccd_enabled` would add
//! sweeps against other balls, which double its time and are not wanted.

use rapier2d::prelude::*;

use crate::scene::{CELL, HALF_BALL, Method, STEP_SECONDS, Scene};

pub struct Rapier(PhysicsWorld);

impl Rapier {
    pub fn new(scene: &Scene) -> Rapier {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = STEP_SECONDS;
        // Its tolerances scale with this. A brick's height is faster and truer than the usual 100.
        world.integration_parameters.length_unit = CELL.y;
        world.integration_parameters.num_solver_iterations = 1;

        let elastic =
            |half: Vector| ColliderBuilder::cuboid(half.x, half.y).restitution(1.0).friction(0.0);
        for (centre, half) in scene.boxes() {
            world.insert_collider(elastic(half).translation(centre), None);
        }
        let not_each_other =
            InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);
        for &(centre, velocity) in &scene.balls {
            let body = RigidBodyBuilder::dynamic().translation(centre).linvel(velocity);
            world.insert(
                body.lock_rotations().can_sleep(false),
                elastic(HALF_BALL).collision_groups(not_each_other),
            );
        }
        Rapier(world)
    }
}

impl Method for Rapier {
    fn step(&mut self) {
        self.0.step();
    }

    fn centres(&self) -> Vec<Vector> {
        self.0.bodies.iter().map(|(_, body)| body.translation()).collect()
    }
}
