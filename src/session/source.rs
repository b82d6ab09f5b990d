//! Where the inputs of the game on the field come from.

use std::time::Duration;

use super::LiveGame;
use crate::autoplay::{Attempt, Skill};
use crate::file::Fault;
use crate::game::{Aids, Difficulty, Game, Mode};
use crate::level::{LevelSet, builtin};
use crate::platform::clock::Stopwatch;
use crate::platform::game_seed;
use crate::replay::{Labels, Playback, Record, Run, Setup};

/// How long one frame may spend on seeking.
const SEEK_SLICE: Duration = Duration::from_millis(30);
/// The demo goes through the campaign by this many levels at a time, to show all the chapters soon.
const DEMO_STRIDE: usize = 7;

pub enum Source {
    Live(LiveGame),
    Replay(Viewing),
    /// The autoplayer, beside the menus.
    Demo(Demo),
}

pub struct Viewing {
    playback: Playback,
    labels: Labels,
    /// Why it has stopped, if it failed verification.
    mismatch: Option<Fault>,
}

pub struct Demo {
    attempt: Attempt,
    set: LevelSet,
}

impl Source {
    pub(super) fn game(&self) -> &Game {
        match self {
            Source::Live(live) => live.run().game(),
            Source::Replay(viewing) => viewing.playback.game(),
            Source::Demo(demo) => demo.attempt.game(),
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        match self {
            Source::Live(live) => live.run().setup(),
            Source::Replay(viewing) => &viewing.playback.record().setup,
            Source::Demo(demo) => demo.attempt.run.setup(),
        }
    }

    /// Whether there is no next step.
    pub fn is_at_end(&self) -> bool {
        match self {
            Source::Replay(viewing) => viewing.playback.is_at_end(),
            Source::Live(_) | Source::Demo(_) => self.game().is_finished(),
        }
    }
}

impl Viewing {
    pub(super) fn new(record: Record) -> Viewing {
        Viewing { labels: record.labels(), playback: Playback::new(record), mismatch: None }
    }

    pub fn labels(&self) -> Labels {
        self.labels
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// In steps.
    pub fn length(&self) -> u32 {
        self.playback.record().steps()
    }

    pub fn mismatch(&self) -> Option<&Fault> {
        self.mismatch.as_ref()
    }

    pub(super) fn step(&mut self) {
        if self.mismatch.is_none() {
            self.mismatch = self.playback.step().err();
        }
    }

    pub(super) fn seek(&mut self, goal: u32) -> bool {
        self.mismatch.take_if(|_| goal < self.playback.game().steps());
        self.playback.jump_toward(goal);
        let slice = Stopwatch::start();
        while self.playback.game().steps() < goal.min(self.length()) && self.mismatch.is_none() {
            if slice.elapsed() > SEEK_SLICE {
                return true;
            }
            self.step();
        }
        false
    }
}

impl Demo {
    pub(super) fn new() -> Demo {
        let set = builtin::campaign();
        Demo { attempt: attempt_at(&set, 0), set }
    }

    /// Tells whether it went on to another level.
    pub(super) fn step(&mut self) -> bool {
        let is_over = self.attempt.is_over();
        if is_over {
            let next = self.attempt.run.setup().first_level as usize + DEMO_STRIDE;
            self.attempt = attempt_at(&self.set, next % self.set.levels.len());
        } else {
            self.attempt.step();
        }
        is_over
    }
}

fn attempt_at(set: &LevelSet, index: usize) -> Attempt {
    let setup = Setup::new(Mode::Campaign, Difficulty::Normal, &set.title, index, game_seed());
    Attempt::new(Run::new(setup, set.levels[index..=index].into()), Skill::Full, Aids::default())
}
