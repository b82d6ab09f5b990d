//! Tips that explain each brick, bonus and enemy the first time that it appears.

use crate::game::units::millis;
use crate::game::{Event, Game, Surface};
use crate::level::{Brick, Topic};
use crate::store::Store;

const DISPLAY_STEPS: u32 = millis(3500);
const FADE_STEPS: u32 = millis(200);
/// A step of Swarm can have thousands of events, so only the first few are checked.
const MAX_EVENTS_CHECKED: usize = 8;

/// The current tip and its age in steps. Tips are not queued: a topic that appears while another is
/// shown is explained the next time that it appears.
#[derive(Default)]
pub struct Tips(Option<(Topic, u32)>);

impl Tips {
    /// Ages the current tip, or starts a new one if `may_start` is true. Call this after each step
    /// of `game`.
    pub fn observe(&mut self, game: &Game, may_start: bool, store: &mut Store) {
        self.0 =
            self.0.map(|(topic, age)| (topic, age + 1)).filter(|&(_, age)| age < DISPLAY_STEPS);
        if self.0.is_some() || !may_start {
            return;
        }
        let bricks_hit = game.events().iter().take(MAX_EVENTS_CHECKED).filter_map(brick_topic);
        let enemies = game.enemies().iter().map(|enemy| Topic::Enemy(enemy.species));
        let bonuses = game.pickups().iter().map(|falling| Topic::Bonus(falling.bonus));
        let mut topics = enemies.chain(bricks_hit).chain(bonuses);
        if let Some(topic) = topics.find(|topic| !store.progress().is_explained(topic.id())) {
            self.0 = Some((topic, 0));
            store.change_progress(move |progress| progress.mark_explained(topic.id()));
        }
    }

    /// Returns the tip to show, and its opacity. Values above 1 mean fully opaque.
    pub fn current(&self) -> Option<(Topic, f32)> {
        self.0.map(|(topic, age)| {
            let steps_from_either_end = age.min(DISPLAY_STEPS - age);
            (topic, steps_from_either_end as f32 / FADE_STEPS as f32)
        })
    }
}

/// Returns the topic of the brick that `event` hit. An ordinary one-hit brick needs no tip.
fn brick_topic(event: &Event) -> Option<Topic> {
    let Event::Hit { surface: Surface::Brick(brick, _), .. } = *event else { return None };
    match brick {
        Brick::Plain(_) | Brick::Tough(1) => None,
        _ => Some(Topic::Brick(brick)),
    }
}
