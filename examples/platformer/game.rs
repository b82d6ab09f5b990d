//! The rules of the platformer. Each step moves the solids, and then the hero.

use carom_collision::{ActorMove, ActorOptions, Key, Motion, Rect, Sides, World};

use crate::level::{self, HERO, MACHINES, PX, Thing};

pub const STEPS_PER_SECOND: u32 = 120;

// Speeds are written in pixels per step, and gravity is the speed gained in each step.
const RUN_SPEED: i32 = PX.units(1.8);
const CLIMB_SPEED: i32 = PX.units(1.2);
const JUMP_SPEED: i32 = PX.units(5.0);
const MAX_FALL_SPEED: i32 = PX.units(6.0);
const GRAVITY: i32 = PX.units(0.15);
/// A jump still works this many steps after leaving the ground, or before landing on it.
const JUMP_GRACE_STEPS: u32 = 10;

const OPTIONS: ActorOptions = ActorOptions {
    step_up: PX.units(8.0),
    snap_down: PX.units(8.0),
    nudge: PX.units(6.0),
    nudge_sides: Sides::TOP,
    drop_through: false,
    escape_limit: None,
};

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// -1 is left, and 1 is right.
    pub x: i32,
    /// -1 is up, and 1 is down.
    pub y: i32,
    /// Whether the jump key is down.
    pub jump: bool,
}

#[derive(Clone)]
pub struct Game {
    pub world: World<Thing>,
    pub hero: Key,
    /// The key of each of [`MACHINES`].
    machines: Vec<Key>,
    pub velocity: Motion,
    is_climbing: bool,
    was_jump_down: bool,
    /// The steps left in which the hero may jump. It runs out soon after leaving the ground, which is
    /// known as coyote time.
    coyote_steps_left: u32,
    /// The steps left in which the last press of the jump key can still start a jump.
    jump_buffer_steps_left: u32,
    pub steps: u32,
    pub coins_left: usize,
    pub deaths: u32,
}

impl Game {
    pub fn new() -> Game {
        let mut world = level::new_world();
        let machines =
            MACHINES.iter().map(|machine| world.insert(machine.start, machine.thing)).collect();
        let hero = world.insert(HERO, Thing::Hero);
        let coins_left = world.iter().filter(|&(_, _, &thing)| thing == Thing::Coin).count();
        Game {
            world,
            hero,
            machines,
            velocity: Motion::ZERO,
            is_climbing: false,
            was_jump_down: false,
            coyote_steps_left: 0,
            jump_buffer_steps_left: 0,
            steps: 0,
            coins_left,
            deaths: 0,
        }
    }

    pub fn hero_rect(&self) -> Rect {
        self.world.get(self.hero).expect("the hero is never removed").0
    }

    pub fn update(&mut self, input: Input) {
        if self.coins_left == 0 {
            return;
        }
        self.move_machines();
        self.steer(input);
        self.move_hero(input);
        self.steps += 1;
    }

    fn move_machines(&mut self) {
        let mut is_crushed = false;
        for (machine, &key) in MACHINES.iter().zip(&self.machines) {
            // This carries the hero if it stands on the machine, and pushes it if it is in the way.
            let moved = self.world.move_solid(key, machine.motion_at(self.steps), Thing::role);
            is_crushed |= moved.is_some_and(|moved| moved.crushed.contains(&self.hero));
        }
        if is_crushed {
            self.respawn();
        }
    }

    /// Turns the input into the hero's velocity.
    fn steer(&mut self, input: Input) {
        let is_at_ladder = self
            .world
            .intruding(self.hero_rect())
            .any(|key| self.thing(key) == Some(Thing::Ladder));
        let grabs_ladder = input.y != 0 && !input.jump;
        self.is_climbing = is_at_ladder && (self.is_climbing || grabs_ladder);

        self.velocity.dx = RUN_SPEED * input.x;
        if self.is_climbing {
            self.velocity.dy = CLIMB_SPEED * input.y;
            self.coyote_steps_left = JUMP_GRACE_STEPS;
        } else {
            // Letting go of the key early makes a jump lower.
            let is_cut_short = self.velocity.dy < 0 && !input.jump;
            let gravity = if is_cut_short { 3 * GRAVITY } else { GRAVITY };
            self.velocity.dy = (self.velocity.dy + gravity).min(MAX_FALL_SPEED);
        }
        self.jump_if_asked(input.jump);
    }

    fn jump_if_asked(&mut self, is_jump_down: bool) {
        if is_jump_down && !self.was_jump_down {
            self.jump_buffer_steps_left = JUMP_GRACE_STEPS;
        }
        self.was_jump_down = is_jump_down;
        if self.jump_buffer_steps_left > 0 && self.coyote_steps_left > 0 {
            self.velocity.dy = -JUMP_SPEED;
            self.is_climbing = false;
            self.jump_buffer_steps_left = 0;
            self.coyote_steps_left = 0;
        }
        self.jump_buffer_steps_left = self.jump_buffer_steps_left.saturating_sub(1);
        self.coyote_steps_left = self.coyote_steps_left.saturating_sub(1);
    }

    fn move_hero(&mut self, input: Input) {
        let options = ActorOptions { drop_through: input.y > 0, ..OPTIONS };
        let moved = self.world.move_actor_with(self.hero, self.velocity, options, Thing::role);
        let Some(ActorMove { motion, ground, triggers, .. }) = moved else { return };

        // Hitting a floor or a ceiling has set the vertical motion to zero.
        self.velocity = motion;
        if ground.is_some() && motion.dy >= 0 {
            self.coyote_steps_left = JUMP_GRACE_STEPS;
        }
        for key in triggers {
            match self.thing(key) {
                Some(Thing::Coin) => {
                    self.world.remove(key);
                    self.coins_left -= 1;
                }
                Some(Thing::Spikes) => return self.respawn(),
                _ => {}
            }
        }
    }

    fn respawn(&mut self) {
        self.world.place(self.hero, HERO);
        self.velocity = Motion::ZERO;
        self.deaths += 1;
    }

    fn thing(&self, key: Key) -> Option<Thing> {
        self.world.get(key).map(|(_, &thing)| thing)
    }
}
