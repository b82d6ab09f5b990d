//! The usual method: move the ball, look up its cell in a grid, and push it out of each box there
//! along the axis with the smaller overlap.

use rapier2d::math::Vector;

use crate::scene::{Block, CELL, HALF_BALL, Method, STEP_SECONDS, Scene};

pub struct Naive {
    balls: Vec<(Vector, Vector)>,
    boxes: Vec<Option<Block>>,
    /// For each cell, the indices of the boxes that a ball can touch while its centre is in that cell.
    cells: Vec<Vec<usize>>,
    columns: usize,
    rows: usize,
}

impl Naive {
    pub fn new(scene: &Scene) -> Naive {
        let boxes = scene.boxes();
        let &Scene { columns, rows, .. } = scene;
        let cells = vec![Vec::new(); columns * rows];
        let mut naive = Naive {
            balls: scene.balls.clone(),
            boxes: vec![None; boxes.len()],
            cells,
            columns,
            rows,
        };
        for (index, block) in boxes.into_iter().enumerate() {
            naive.set(index, Some(block));
        }
        naive
    }

    fn cell_at(&self, position: Vector) -> (usize, usize) {
        let cell = position * CELL.recip();
        ((cell.x as usize).min(self.columns - 1), (cell.y as usize).min(self.rows - 1))
    }

    fn update_cells_near(&mut self, block: Option<Block>, change: impl Fn(&mut Vec<usize>)) {
        let Some((centre, half)) = block else { return };
        let [from, to] = [-1.0, 1.0].map(|sign| self.cell_at(centre + sign * (half + HALF_BALL)));
        for row in from.1..=to.1 {
            self.cells[row * self.columns..][from.0..=to.0].iter_mut().for_each(&change);
        }
    }
}

impl Method for Naive {
    fn step(&mut self) {
        for ball in 0..self.balls.len() {
            let (mut position, mut velocity) = self.balls[ball];
            position += velocity * STEP_SECONDS;
            let (column, row) = self.cell_at(position);
            for (centre, half) in self.cells[row * self.columns + column]
                .iter()
                .filter_map(|&index| self.boxes[index])
            {
                let offset = position - centre;
                let depth = half + HALF_BALL - offset.abs();
                if depth.min_element() <= 0.0 {
                    continue;
                } else if depth.x < depth.y {
                    position.x += depth.x.copysign(offset.x);
                    velocity.x = velocity.x.copysign(offset.x);
                } else {
                    position.y += depth.y.copysign(offset.y);
                    velocity.y = velocity.y.copysign(offset.y);
                }
            }
            self.balls[ball] = (position, velocity);
        }
    }

    fn set(&mut self, index: usize, block: Option<Block>) {
        let before = std::mem::replace(&mut self.boxes[index], block);
        self.update_cells_near(before, |cell| cell.retain(|&other| other != index));
        self.update_cells_near(block, |cell| cell.push(index));
    }

    fn centres(&self) -> Vec<Vector> {
        self.balls.iter().map(|ball| ball.0).collect()
    }
}
