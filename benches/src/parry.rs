//! parry2d's shape casts. Each ball is cast against the boxes that parry2d's bounding volume
//! hierarchy (`Bvh`) finds along its path.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::parry::shape::Cuboid;

use crate::scene::{Block, HALF_BALL, Method, STEP_SECONDS, Scene};

/// A ball is placed this far from the box that it hit, so that the next cast cannot start inside it.
const SKIN: f32 = 0.01;
const MAX_BOUNCES: usize = 16;

pub struct Parry {
    balls: Vec<(Vector, Vector)>,
    boxes: Vec<Block>,
    tree: Bvh,
}

impl Parry {
    pub fn new(scene: &Scene) -> Parry {
        let boxes = scene.boxes();
        let leaves = Vec::from_iter(
            boxes.iter().map(|&(centre, half)| Aabb::from_half_extents(centre, half)),
        );
        Parry {
            balls: scene.balls.clone(),
            boxes,
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves),
        }
    }
}

impl Method for Parry {
    fn step(&mut self) {
        let ball = Cuboid::new(HALF_BALL);
        for (position, velocity) in &mut self.balls {
            let mut seconds_left = STEP_SECONDS;
            for _ in 0..MAX_BOUNCES {
                let options = ShapeCastOptions::with_max_time_of_impact(seconds_left);
                let options = ShapeCastOptions { stop_at_penetration: false, ..options };
                let pose = Pose::from_translation(*position);
                let half_way = *velocity * seconds_left / 2.0;
                let swept =
                    Aabb::from_half_extents(*position + half_way, HALF_BALL + half_way.abs());
                let hits = self.tree.intersect_aabb(&swept).filter_map(|index| {
                    let (centre, half) = self.boxes[index as usize];
                    let fixed = Pose::from_translation(centre);
                    cast_shapes(
                        &fixed,
                        Vector::ZERO,
                        &Cuboid::new(half),
                        &pose,
                        *velocity,
                        &ball,
                        options,
                    )
                    .ok()?
                });
                let Some(hit) = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
                else {
                    *position += *velocity * seconds_left;
                    break;
                };
                *position += *velocity * hit.time_of_impact + hit.normal1 * SKIN;
                *velocity = velocity.reflect(hit.normal1);
                seconds_left -= hit.time_of_impact;
            }
        }
    }

    fn set(&mut self, index: usize, block: Option<Block>) {
        let Some((centre, half)) = block else { return self.tree.remove(index as u32) };
        self.boxes[index] = (centre, half);
        self.tree.insert(Aabb::from_half_extents(centre, half), index as u32);
    }

    fn centres(&self) -> Vec<Vector> {
        self.balls.iter().map(|ball| ball.0).collect()
    }
}
