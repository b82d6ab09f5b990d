//! parry2d's shape casts, over the BVH of one compound shape that is built once.

use rapier2d::math::{Pose, Vector};
use rapier2d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier2d::parry::shape::{CompositeShapeRef, Compound, Cuboid, SharedShape};

use crate::scene::{HALF_BALL, Method, STEP_SECONDS, Scene};

/// A ball is set this far off what it hit, so that rounding does not start the next cast inside.
const SKIN: f32 = 0.01;
const MAX_BOUNCES: usize = 16;

pub struct Parry {
    balls: Vec<(Vector, Vector)>,
    field: Compound,
}

impl Parry {
    pub fn new(scene: &Scene) -> Parry {
        let part = |(centre, half): (Vector, Vector)| {
            (Pose::from_translation(centre), SharedShape::cuboid(half.x, half.y))
        };
        let field = Compound::new(scene.boxes().into_iter().map(part).collect());
        Parry { balls: scene.balls.clone(), field }
    }
}

impl Method for Parry {
    fn step(&mut self) {
        let (field, shape) = (CompositeShapeRef(&self.field), Cuboid::new(HALF_BALL));
        for (place, velocity) in &mut self.balls {
            let mut left = STEP_SECONDS;
            for _ in 0..MAX_BOUNCES {
                let options = ShapeCastOptions::with_max_time_of_impact(left);
                let options = ShapeCastOptions { stop_at_penetration: false, ..options };
                let pose = Pose::from_translation(*place);
                let Some((_, hit)) =
                    field.cast_shape(&DefaultQueryDispatcher, &pose, *velocity, &shape, options)
                else {
                    *place += *velocity * left;
                    break;
                };
                *place += *velocity * hit.time_of_impact + hit.normal1 * SKIN;
                *velocity = velocity.reflect(hit.normal1);
                left -= hit.time_of_impact;
            }
        }
    }

    fn centres(&self) -> Vec<Vector> {
        self.balls.iter().map(|ball| ball.0).collect()
    }
}
