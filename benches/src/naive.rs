//! The usual way: move, test every box, and push out by least depth.

use rapier2d::math::Vector;

use crate::scene::{HALF_BALL, Method, STEP_SECONDS, Scene};

pub struct Naive {
    balls: Vec<(Vector, Vector)>,
    /// Each box's centre, and how near to it a ball's centre may come.
    boxes: Vec<(Vector, Vector)>,
}

impl Naive {
    pub fn new(scene: &Scene) -> Naive {
        let boxes = scene.boxes().into_iter().map(|(centre, half)| (centre, half + HALF_BALL));
        Naive { balls: scene.balls.clone(), boxes: boxes.collect() }
    }
}

impl Method for Naive {
    fn step(&mut self) {
        for ball in &mut self.balls {
            let (mut place, mut velocity) = (ball.0 + ball.1 * STEP_SECONDS, ball.1);
            for &(centre, reach) in &self.boxes {
                let offset = place - centre;
                let depth = reach - offset.abs();
                if depth.min_element() <= 0.0 {
                    continue;
                } else if depth.x < depth.y {
                    place.x += depth.x.copysign(offset.x);
                    velocity.x = velocity.x.copysign(offset.x);
                } else {
                    place.y += depth.y.copysign(offset.y);
                    velocity.y = velocity.y.copysign(offset.y);
                }
            }
            *ball = (place, velocity);
        }
    }

    fn centres(&self) -> Vec<Vector> {
        self.balls.iter().map(|ball| ball.0).collect()
    }
}
