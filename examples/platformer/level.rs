//! The level: a map of tiles, and the things that move through it.

use carom_collision::{Motion, Rect, Role, Scale, World};

/// Collision works in integers, so its unit is much smaller than a pixel.
pub const PX: Scale = Scale(256);
const TILE: f32 = 32.0;

/// `#` is a wall, `_` a low step, `-` a ledge, `H` a ladder, `T` its top, `^` spikes and `o` a coin.
const MAP: &str = "\
#########################
#########################
#o                      #
#                      o#
###---              T####
#        o    o     H   #
#                   H   #
#                   H o #
#                   H   #
#   #######  #####T######
#   #######  #####H     #
# o               H   o #
#        o     o  H  ---#
#   #################   #
#           o         o #
#                    ---#
#           #   o       #
#  o    __###^^        o#
#########################";

pub const HERO: Rect = PX.rect(160.0, 548.0, 18.0, 28.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Wall,
    Ledge,
    Lift,
    Crusher,
    Ladder,
    Spikes,
    Coin,
    Hero,
}

impl Thing {
    /// This is all that collision needs to know about a thing.
    pub fn role(&self) -> Role {
        match self {
            Thing::Wall | Thing::Crusher => Role::Solid,
            Thing::Ledge | Thing::Lift => Role::OneWay,
            Thing::Ladder | Thing::Spikes | Thing::Coin => Role::Trigger,
            Thing::Hero => Role::Actor,
        }
    }
}

/// A lift or a crusher, which repeats a list of motions.
pub struct Machine {
    pub thing: Thing,
    pub start: Rect,
    /// Each motion, and the number of steps that it lasts.
    pub cycle: &'static [(Motion, u32)],
}

const fn wait(steps: u32) -> (Motion, u32) {
    (Motion::ZERO, steps)
}

pub const MACHINES: [Machine; 4] = [
    // The lift up the left side.
    Machine {
        thing: Thing::Lift,
        start: PX.rect(40.0, 544.0, 80.0, 10.0),
        cycle: &[wait(60), (PX.motion(0.0, -1.0), 288), wait(60), (PX.motion(0.0, 1.0), 288)],
    },
    // The lift across the top.
    Machine {
        thing: Thing::Lift,
        start: PX.rect(192.0, 208.0, 80.0, 10.0),
        cycle: &[wait(40), (PX.motion(1.0, 0.0), 320), wait(40), (PX.motion(-1.0, 0.0), 320)],
    },
    // The crusher in the corridor drops fast, and rises slowly.
    Machine {
        thing: Thing::Crusher,
        start: PX.rect(352.0, 288.0, 64.0, 64.0),
        cycle: &[wait(100), (PX.motion(0.0, 8.0), 8), wait(40), (PX.motion(0.0, -0.5), 128)],
    },
    // The block on the ground floor pushes the hero toward the spikes.
    Machine {
        thing: Thing::Crusher,
        start: PX.rect(640.0, 544.0, 32.0, 32.0),
        cycle: &[(PX.motion(-1.0, 0.0), 128), wait(30), (PX.motion(1.0, 0.0), 128), wait(30)],
    },
];

impl Machine {
    pub fn motion_at(&self, step: u32) -> Motion {
        let period: u32 = self.cycle.iter().map(|&(_, steps)| steps).sum();
        let mut step = step % period;
        for &(motion, steps) in self.cycle {
            if step < steps {
                return motion;
            }
            step -= steps;
        }
        Motion::ZERO
    }
}

/// Returns a world with everything in the map.
pub fn new_world() -> World<Thing> {
    let mut world = World::new(PX.units(TILE));
    for (row, line) in MAP.lines().enumerate() {
        for (column, symbol) in line.chars().enumerate() {
            let tile_x = column as f32 * TILE;
            let tile_y = row as f32 * TILE;
            let mut add = |thing, [x, y, w, h]: [f32; 4]| {
                world.insert(PX.rect(tile_x + x, tile_y + y, w, h), thing);
            };
            match symbol {
                '#' => add(Thing::Wall, [0.0, 0.0, TILE, TILE]),
                '_' => add(Thing::Wall, [0.0, 24.0, TILE, 8.0]),
                '-' => add(Thing::Ledge, [0.0, 0.0, TILE, 6.0]),
                'H' => add(Thing::Ladder, [8.0, 0.0, 16.0, TILE]),
                '^' => add(Thing::Spikes, [2.0, 22.0, 28.0, 10.0]),
                'o' => add(Thing::Coin, [8.0, 8.0, 16.0, 16.0]),
                'T' => {
                    // The ladder reaches just above its ledge, so that the hero can start down it.
                    add(Thing::Ladder, [8.0, -1.0, 16.0, TILE + 1.0]);
                    add(Thing::Ledge, [0.0, 0.0, TILE, 6.0]);
                }
                _ => {}
            }
        }
    }
    world
}
