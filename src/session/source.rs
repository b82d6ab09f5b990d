//! The three sources of the game on the field: people playing, a replay, and the demo.

use std::time::Duration;

use super::{LiveGame, game_seed};
use crate::autoplay::{Attempt, Skill};
use crate::file::Diagnostic;
use crate::game::{Aids, Difficulty, Game, Mode};
use crate::level::{LevelSet, builtin};
use crate::platform::clock::Stopwatch;
use crate::replay::{Labels, Playback, Record, Run, Setup};

/// How long one frame may spend on seeking.
const MAX_SEEK_TIME_PER_FRAME: Duration = Duration::from_millis(30);
/// The demo advances by this many levels at a time, so that it soon shows every chapter.
const DEMO_LEVEL_STRIDE: usize = 7;

pub enum Source {
    Live(LiveGame),
    Replay(ReplayViewer),
    /// The autoplayer's game, which is shown beside the menus.
    Demo(Demo),
}

/// A replay that is being watched.
pub struct ReplayViewer {
    playback: Playback,
    labels: Labels,
    /// The reason why playback has stopped, if the replay failed verification.
    mismatch: Option<Diagnostic>,
}

pub struct Demo {
    attempt: Attempt,
    set: LevelSet,
}

impl Source {
    pub(super) fn game(&self) -> &Game {
        match self {
            Source::Live(live) => live.run().game(),
            Source::Replay(viewer) => viewer.playback.game(),
            Source::Demo(demo) => demo.attempt.game(),
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        match self {
            Source::Live(live) => live.run().setup(),
            Source::Replay(viewer) => &viewer.playback.record().setup,
            Source::Demo(demo) => demo.attempt.run.setup(),
        }
    }

    /// Returns whether the game or the replay has reached its end.
    pub fn is_at_end(&self) -> bool {
        match self {
            Source::Replay(viewer) => viewer.playback.is_at_end(),
            Source::Live(_) | Source::Demo(_) => self.game().is_finished(),
        }
    }
}

impl ReplayViewer {
    pub(super) fn new(record: Record) -> ReplayViewer {
        ReplayViewer { labels: record.labels(), playback: Playback::new(record), mismatch: None }
    }

    pub fn labels(&self) -> Labels {
        self.labels
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Returns the length of the replay in steps.
    pub fn length(&self) -> u32 {
        self.playback.record().steps()
    }

    pub fn mismatch(&self) -> Option<&Diagnostic> {
        self.mismatch.as_ref()
    }

    pub(super) fn step(&mut self) {
        if self.mismatch.is_none() {
            self.mismatch = self.playback.step().err();
        }
    }

    /// Moves toward the step `target` for a limited time. Returns whether more calls are needed.
    pub(super) fn seek(&mut self, target: u32) -> bool {
        if target < self.playback.game().steps() {
            self.mismatch = None;
        }
        self.playback.jump_toward(target);
        let stopwatch = Stopwatch::start();
        while self.playback.game().steps() < target.min(self.length()) && self.mismatch.is_none() {
            if stopwatch.elapsed() > MAX_SEEK_TIME_PER_FRAME {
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

    /// Runs one step, or starts another level if this one is over. Returns whether it started
    /// another level.
    pub(super) fn step(&mut self) -> bool {
        let is_over = self.attempt.is_over();
        if is_over {
            let next = self.attempt.run.setup().first_level as usize + DEMO_LEVEL_STRIDE;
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
