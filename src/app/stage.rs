//! The game on the field: the player's, a replay, or the autoplayer's behind the title.

use super::session::Session;
use crate::autoplay::{Attempt, Skill};
use crate::file::Fault;
use crate::game::units::millis;
use crate::game::{Aids, Difficulty, Event, Game, Input, Mode, Phase};
use crate::level::{LevelSet, builtin};
use crate::replay::{Playback, Run, Setup, fresh_seed};
use crate::store::Store;

/// Time slows this long before the last brick breaks, to this much of its speed.
const SLOW_MOTION: (u32, f32) = (millis(200), 0.22);
const REWIND_SPEED: f32 = 2.0;

pub enum Show {
    Session(Session),
    /// With the reason, once it has turned out not to be true.
    Replay(Playback, Option<Fault>),
    /// With the set that it goes through.
    Demo(Attempt, LevelSet),
}

/// How time runs. The top screen sets it anew in each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tempo {
    Still,
    /// At this many times the usual speed.
    Forward(f32),
    Backward,
}

pub struct Stage {
    pub show: Show,
    pub tempo: Tempo,
    pub lens: bool,
}

impl Show {
    pub fn demo() -> Show {
        let set = builtin::campaign();
        Show::Demo(demo_of(&set, 0), set)
    }
}

fn demo_of(set: &LevelSet, index: usize) -> Attempt {
    let setup = Setup::new(Mode::Campaign, Difficulty::Normal, &set.title, index, fresh_seed());
    Attempt::new(Run::new(setup, set.levels[index..=index].into()), Skill::Full, Aids::default())
}

impl Stage {
    pub fn new(show: Show) -> Stage {
        Stage { show, tempo: Tempo::Still, lens: false }
    }

    pub fn game(&self) -> &Game {
        match &self.show {
            Show::Session(session) => session.run().game(),
            Show::Replay(playback, _) => playback.game(),
            Show::Demo(trial, _) => trial.game(),
        }
    }

    pub fn setup(&self) -> &Setup {
        match &self.show {
            Show::Session(session) => session.run().setup(),
            Show::Replay(playback, _) => &playback.record().setup,
            Show::Demo(trial, _) => trial.run.setup(),
        }
    }

    pub fn session(&self) -> Option<&Session> {
        if let Show::Session(session) = &self.show { Some(session) } else { None }
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        if let Show::Session(session) = &mut self.show { Some(session) } else { None }
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.show, Show::Demo(..))
    }

    /// How many times faster than usual steps should come.
    pub fn speed(&self) -> f32 {
        match self.tempo {
            Tempo::Still => 0.0,
            Tempo::Forward(speed) => speed,
            Tempo::Backward => REWIND_SPEED,
        }
    }

    /// Lets time run at `speed`, or in slow motion if the last brick is about to break.
    pub fn run_at(&mut self, speed: f32, slow_motion: bool) {
        let (warning, slowness) = SLOW_MOTION;
        let game = self.game();
        let nearly_done = game.fight().map_or(game.bricks().left() == 1, |fight| fight.health == 1);
        let imminent = slow_motion && nearly_done && game.phase() == Phase::Play && {
            let mut future = game.lookahead(64);
            (0..warning).any(|_| {
                future.step();
                future.events().contains(&Event::LevelCleared)
            })
        };
        self.tempo = Tempo::Forward(if imminent { speed * slowness } else { speed });
    }

    /// Runs one step, and returns the game if that step has news to show and sound.
    pub fn step(&mut self, input: Input, store: &mut Store) -> Option<&Game> {
        let before = self.game().steps();
        match &mut self.show {
            Show::Session(session) if self.tempo == Tempo::Backward => session.rewind(),
            Show::Session(session) => session.step(input, store),
            Show::Replay(playback, fault @ None) => *fault = playback.step().err(),
            Show::Replay(_, Some(_)) => {}
            Show::Demo(trial, _) if !trial.is_over() => trial.step(),
            Show::Demo(..) => {}
        }
        Some(self.game()).filter(|game| game.steps() == before + 1)
    }

    /// Takes a demo that has ended on to another level. Tells whether it did.
    pub fn renew_demo(&mut self) -> bool {
        let Show::Demo(trial, set) = &mut self.show else { return false };
        let over = trial.is_over();
        if over {
            *trial = demo_of(set, (trial.run.setup().first_level as usize + 7) % set.levels.len());
        }
        over
    }
}
