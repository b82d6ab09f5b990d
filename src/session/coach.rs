//! Teaching the moves by having the player do them: one in each of a player's first three levels.

use strum::VariantArray;

use crate::game::units::millis;
use crate::game::{Event, Game, Mode, Trick};
use crate::replay::Setup;
use crate::store::Store;

/// A lesson that has been learnt stays on show for this long.
const PRAISE: u32 = millis(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Lesson {
    Smash,
    Swerve,
    Strike,
}

#[derive(Default)]
pub struct Coach {
    /// The step at which the level in hand began.
    level: Option<u32>,
    lesson: Option<Lesson>,
    done: u32,
    praised_for: u32,
}

impl Lesson {
    /// How often the move must be made.
    pub fn goal(self) -> u32 {
        match self {
            Lesson::Smash => 3,
            Lesson::Swerve => 3,
            Lesson::Strike => 1,
        }
    }

    fn is_done_by(self, event: &Event) -> bool {
        match self {
            Lesson::Smash => matches!(event, Event::Smashed(_)),
            Lesson::Swerve => matches!(event, Event::Trick(Trick::Swerve, _)),
            Lesson::Strike => matches!(event, Event::Struck(_)),
        }
    }

    /// What stored files call it.
    fn id(self) -> &'static str {
        match self {
            Lesson::Smash => "SmashLesson",
            Lesson::Swerve => "SwerveLesson",
            Lesson::Strike => "StrikeLesson",
        }
    }
}

impl Coach {
    /// Call after each step of `game`.
    pub fn observe(&mut self, game: &Game, setup: &Setup, store: &mut Store) {
        let level = Some(game.level_start().step);
        if self.level != level {
            *self = Coach { level, lesson: lesson_for(game, setup, store), ..Coach::default() };
        }
        let Some(lesson) = self.lesson else { return };
        self.done += u32::from(game.events().iter().any(|event| lesson.is_done_by(event)));
        self.praised_for += u32::from(self.done >= lesson.goal());
        // Someone who clears the level without it is not nagged in the next.
        if self.praised_for == PRAISE || game.events().contains(&Event::LevelCleared) {
            self.lesson = None;
            store.change_progress(move |progress| progress.explain(lesson.id()));
        }
    }

    /// The lesson in hand, and how often its move has been made.
    pub fn current(&self) -> Option<(Lesson, u32)> {
        self.lesson.map(|lesson| (lesson, self.done.min(lesson.goal())))
    }
}

/// A set's first three levels each have their own. A later one has the first that is left.
fn lesson_for(game: &Game, setup: &Setup, store: &Store) -> Option<Lesson> {
    let own = Lesson::VARIANTS.get(setup.level_number(game) - 1);
    let mut lessons = own.into_iter().chain(Lesson::VARIANTS).copied();
    let has_lessons =
        setup.rules.moves.is_some() && setup.rules.players == 1 && setup.mode != Mode::Swarm;
    lessons.find(|lesson| has_lessons && !store.progress().is_explained(lesson.id()))
}
