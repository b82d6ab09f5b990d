//! The tutorial, which has the player practise one move in each of their first three levels. The
//! meter usually fills long before the strike's lesson, so a separate tip explains the strike when
//! the meter first fills.

use strum::VariantArray;

use crate::game::units::{millis, seconds};
use crate::game::{Event, Game, Phase, Trick};
use crate::replay::Setup;
use crate::store::Store;

/// How long a completed lesson stays on the screen.
const COMPLETED_DISPLAY_STEPS: u32 = millis(1500);
/// The strike's tip is shown for this long in all, unless the player strikes sooner.
const STRIKE_TIP_STEPS: u32 = seconds(8);
/// The tip's id in the progress file.
const STRIKE_TIP_ID: &str = "StrikeTip";

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Lesson {
    Smash,
    Swerve,
    Strike,
}

#[derive(Default)]
pub struct Tutorial {
    /// The step at which the current level began.
    level_start_step: Option<u32>,
    lesson: Option<Lesson>,
    moves_made: u32,
    steps_since_completed: u32,
    strike_tip_steps_left: u32,
}

impl Lesson {
    /// Returns how many times the move must be made.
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
            Lesson::Swerve => matches!(event, Event::Trick { trick: Trick::Swerve, .. }),
            Lesson::Strike => matches!(event, Event::Struck(_)),
        }
    }

    /// Returns the lesson's id in the progress file.
    fn id(self) -> &'static str {
        match self {
            Lesson::Smash => "SmashLesson",
            Lesson::Swerve => "SwerveLesson",
            Lesson::Strike => "StrikeLesson",
        }
    }
}

impl Tutorial {
    /// Starts, advances and ends lessons. Call this after each step of `game`.
    pub fn observe(&mut self, game: &Game, setup: &Setup, store: &mut Store) {
        let level_start_step = Some(game.level_start().step);
        if self.level_start_step != level_start_step {
            let needs_tip = has_lessons(setup) && !store.progress().is_explained(STRIKE_TIP_ID);
            *self = Tutorial {
                strike_tip_steps_left: if needs_tip { STRIKE_TIP_STEPS } else { 0 },
                level_start_step,
                lesson: lesson_for(game, setup, store),
                ..Tutorial::default()
            };
        }
        self.advance_strike_tip(game, store);
        let Some(lesson) = self.lesson else { return };
        if game.events().iter().any(|event| lesson.is_done_by(event)) {
            self.moves_made += 1;
        }
        if self.moves_made >= lesson.goal() {
            self.steps_since_completed += 1;
        }
        // Clearing the level also ends the lesson, so that it is not repeated in the next level.
        if self.steps_since_completed == COMPLETED_DISPLAY_STEPS
            || game.events().contains(&Event::LevelCleared)
        {
            self.lesson = None;
            store.change_progress(move |progress| progress.mark_explained(lesson.id()));
        }
    }

    fn advance_strike_tip(&mut self, game: &Game, store: &mut Store) {
        if self.strike_tip_steps_left == 0 {
            return;
        }
        if game.events().iter().any(|event| Lesson::Strike.is_done_by(event)) {
            self.strike_tip_steps_left = 0;
        } else if self.shows_strike_tip(game) {
            self.strike_tip_steps_left -= 1;
        }
        if self.strike_tip_steps_left == 0 {
            store.change_progress(|progress| progress.mark_explained(STRIKE_TIP_ID));
        }
    }

    /// Returns whether to say that the meter is full, and how to strike.
    pub fn shows_strike_tip(&self, game: &Game) -> bool {
        self.strike_tip_steps_left > 0
            && game.phase() == Phase::Play
            && game.player().moves.is_full()
    }

    /// Returns the current lesson, and how many times its move has been made.
    pub fn current(&self) -> Option<(Lesson, u32)> {
        self.lesson.map(|lesson| (lesson, self.moves_made.min(lesson.goal())))
    }
}

/// Picks a lesson that the player has not had. Each of a set's first three levels prefers its own
/// lesson. Otherwise the first remaining lesson is used.
fn lesson_for(game: &Game, setup: &Setup, store: &Store) -> Option<Lesson> {
    if !has_lessons(setup) {
        return None;
    }
    let preferred = Lesson::VARIANTS.get(setup.level_number(game) - 1);
    let mut lessons = preferred.into_iter().chain(Lesson::VARIANTS).copied();
    lessons.find(|lesson| !store.progress().is_explained(lesson.id()))
}

fn has_lessons(setup: &Setup) -> bool {
    setup.rules.moves.is_some() && setup.rules.players == 1 && setup.mode.traits().teaches_moves
}
