//! A word of explanation, the first time that a brick or a bonus turns up.

use crate::game::units::millis;
use crate::game::{Event, Game, Surface};
use crate::level::{Brick, Topic};
use crate::store::Store;

const SHOWN_FOR: u32 = millis(3500);
const FADE: u32 = millis(200);
/// Of the thousands of events in a step of Swarm, these are enough to look at.
const EVENTS_LOOKED_AT: usize = 8;

/// The tip on show, with the steps for which it has been. Another waits for its thing to turn up again.
#[derive(Default)]
pub struct Tips(Option<(Topic, u32)>);

impl Tips {
    /// Call after each step of `game`.
    pub fn observe(&mut self, game: &Game, may_start: bool, store: &mut Store) {
        self.0 = self.0.map(|(topic, age)| (topic, age + 1)).filter(|&(_, age)| age < SHOWN_FOR);
        if self.0.is_some() || !may_start {
            return;
        }
        let hit = game.events().iter().take(EVENTS_LOOKED_AT).filter_map(|event| match *event {
            Event::Hit { surface: Surface::Brick(brick, _), .. }
                if !matches!(brick, Brick::Plain(_) | Brick::Tough(1)) =>
            {
                Some(Topic::Brick(brick))
            }
            _ => None,
        });
        let enemies = game.enemies().iter().map(|enemy| Topic::Enemy(enemy.species));
        let mut topics = enemies
            .chain(hit)
            .chain(game.falling().iter().map(|falling| Topic::Bonus(falling.bonus)));
        if let Some(topic) = topics.find(|topic| !store.progress().is_explained(topic.id())) {
            self.0 = Some((topic, 0));
            store.change_progress(move |progress| progress.explain(topic.id()));
        }
    }

    /// The tip to show, and how opaque it is.
    pub fn current(&self) -> Option<(Topic, f32)> {
        self.0.map(|(topic, age)| (topic, age.min(SHOWN_FOR - age) as f32 / FADE as f32))
    }
}
