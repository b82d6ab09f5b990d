//! A word of explanation, the first time that a brick or a bonus turns up.

use std::collections::VecDeque;

use crate::game::units::{millis, seconds};
use crate::game::{Event, Game, Surface};
use crate::level::{Brick, Topic};
use crate::store::Store;

const SHOWN_FOR: u32 = seconds(4);
/// Any more would be told too long after their moment, so they wait for another.
const MOST_WAITING: usize = 2;
const FADE: u32 = millis(200);
/// Of the thousands of events in a step of Swarm, these are enough to look at.
const EVENTS_LOOKED_AT: usize = 8;

#[derive(Default)]
pub struct Tips {
    waiting: VecDeque<Topic>,
    /// Steps for which the first has been shown.
    age: u32,
}

impl Tips {
    /// Call after each step of `game`.
    pub fn observe(&mut self, game: &Game, store: &mut Store) {
        self.age = if self.waiting.is_empty() { 0 } else { self.age + 1 };
        if self.age == SHOWN_FOR {
            self.waiting.pop_front();
            self.age = 0;
        }
        let hit = game.events().iter().take(EVENTS_LOOKED_AT).filter_map(|event| match *event {
            Event::Hit { surface: Surface::Brick(brick, _), .. }
                if !matches!(brick, Brick::Plain(_) | Brick::Tough(1)) =>
            {
                Some(Topic::Brick(brick))
            }
            _ => None,
        });
        for topic in hit.chain(game.falling().iter().map(|falling| Topic::Bonus(falling.bonus))) {
            if self.waiting.len() < MOST_WAITING && !store.progress().is_explained(topic.id()) {
                self.waiting.push_back(topic);
                store.change_progress(move |progress| progress.explain(topic.id()));
            }
        }
    }

    /// The tip to show, and how opaque it is.
    pub fn current(&self) -> Option<(Topic, f32)> {
        Some((*self.waiting.front()?, self.age.min(SHOWN_FOR - self.age) as f32 / FADE as f32))
    }
}
