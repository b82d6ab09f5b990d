//! macroquad-platformer with a static tile layer, used as in macroquad's own platformer example.

use macroquad::math::{Vec2, vec2};
use macroquad_platformer::{Actor, Solid, Tile, World};
use rapier2d::math::Vector;

use super::{ACTOR_SIZE, Blocked, COLUMNS, Engine, LIFT_SIZE, ROWS, TILE, is_tile};

pub struct Platformer {
    world: World,
    actors: Vec<Actor>,
    lifts: Vec<Solid>,
}

impl Engine for Platformer {
    fn new(actors: &[Vector], lifts: &[Vector]) -> Platformer {
        let mut world = World::new();
        let tile =
            |cell| if is_tile(cell % COLUMNS, cell / COLUMNS) { Tile::Solid } else { Tile::Empty };
        world.add_static_tiled_layer(
            (0..COLUMNS * ROWS).map(tile).collect(),
            TILE,
            TILE,
            COLUMNS,
            1,
        );
        let add_actor = |at: &Vector| {
            world.add_actor(vec2(at.x, at.y), ACTOR_SIZE.x as i32, ACTOR_SIZE.y as i32)
        };
        let actors = actors.iter().map(add_actor).collect();
        let add_lift =
            |at: &Vector| world.add_solid(vec2(at.x, at.y), LIFT_SIZE.x as i32, LIFT_SIZE.y as i32);
        let lifts = lifts.iter().map(add_lift).collect();
        Platformer { world, actors, lifts }
    }

    fn move_lifts(&mut self, motion_of: impl Fn(usize) -> Vector) {
        for (index, &lift) in self.lifts.iter().enumerate() {
            let motion = motion_of(index);
            self.world.solid_move(lift, motion.x, motion.y);
        }
    }

    fn move_actor(&mut self, index: usize, motion: Vector) -> Blocked {
        let actor = self.actors[index];
        let has_moved_across = self.world.move_h(actor, motion.x);
        let has_moved_vertically = self.world.move_v(actor, motion.y);
        Blocked {
            is_on_ground: self.world.collide_check(actor, self.world.actor_pos(actor) + Vec2::Y),
            has_hit_wall: !has_moved_across,
            has_hit_ceiling: !has_moved_vertically && motion.y < 0.0,
        }
    }
}
