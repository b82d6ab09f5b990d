//! Tests of `Session`. They use an in-memory disk, and need no window.

mod backups;
mod bests;
mod credit;
mod failures;
mod identity;
mod play;
mod replaced_saves;
mod saves;
mod version_1;
mod version_2;
mod version_3;

use std::fs;
use std::path::Path;

use super::*;
use crate::autoplay::{Autoplayer, Skill};
use crate::game::units::seconds;
use crate::game::{Aids, Mode, Steer};
use crate::level;
use crate::platform::folders::Folders;
use crate::replay::Playback;
use crate::store::disk::memory::Memory;
use crate::store::{Bests, SaveInfo, SavedGame};
use crate::task::finish;

const DATA: &str = "/data";
const SERVE: Input = Input {
    steer: Steer::Still,
    fire: true,
    swerve: false,
    retry: false,
    choice: None,
    aids: Aids::DEFAULT,
};

/// Starts an instance of the game on this disk.
fn launch(memory: &Memory) -> Session {
    Session::new(Store::open(memory.disk(), Folders::new(Some(DATA.as_ref()))))
}

/// Returns the text of a level set's file. Each level is given as its title and its rows of bricks.
fn set_text(title: &str, levels: &[(&str, &str)]) -> String {
    let level = |(title, row): &(&str, &str)| {
        format!("[[level]]\ntitle = '{title}'\nbricks = '''\n{}{row}'''\n", ".\n".repeat(12))
    };
    format!("version = 1\ntitle = '{title}'\n{}", String::from_iter(levels.iter().map(level)))
}

/// Returns a disk with a set at `/wall.toml` that takes minutes to clear.
fn with_wall() -> Memory {
    let memory = Memory::default();
    memory.put("/wall.toml", set_text("Wall", &[("One", "rrr\n#############?\n?????????????#")]));
    memory
}

/// Returns a disk with every file that the first release stored.
fn with_version_1() -> Memory {
    let memory = with_wall();
    let files = ["settings.toml", "scores.json", "progress.json", "game.save", "drafts.json"];
    for name in files.into_iter().chain(["replays/2ef1269a5fc89e03.carom", "levels.toml"]) {
        memory
            .put(Path::new(DATA).join(name), fs::read(format!("tests/stored/v1/{name}")).unwrap());
    }
    memory
}

impl Session {
    /// Returns a new game, with seed 1, of the set in the file at `path`.
    fn game_in(&self, path: &str) -> NewGame {
        self.game_if_read(path).unwrap()
    }

    /// Like `game_in`, but returns `None` if the file cannot be read.
    fn game_if_read(&self, path: &str) -> Option<NewGame> {
        let set = self.profile.store.disk().load_levels(path.as_ref()).ok()?.set;
        Some(NewGame { seed: 1, ..NewGame::new(Mode::Campaign, &set, 0, Some(path.as_ref())) })
    }

    /// Starts a game as `carom play` does.
    fn play(&mut self, path: &str) -> &mut Session {
        self.start(self.game_in(path));
        self
    }

    /// Serves, and keeps the paddle near the ball.
    fn rally(&mut self, steps: u32) -> &mut Session {
        for _ in 0..steps {
            let game = self.game();
            // Move the aim along the paddle over time, so that the ball does not repeat one path.
            let offset = (game.steps() as i32 / 97 % 9 - 4) * 1500;
            let ball = game.all_balls().next().map_or(0, |ball| ball.rect.centre_x());
            self.step(&[Input { steer: Steer::point_at(ball + offset), ..SERVE }]);
        }
        self
    }

    fn clear_level(&mut self) -> &mut Session {
        while self.game().levels_cleared() == 0 {
            self.rally(1);
        }
        self
    }

    /// Plays until the game ends, or a voyage waits for a choice.
    fn autoplay(&mut self, skill: Skill) -> &mut Session {
        let mut player = Autoplayer::new(skill, Aids::default(), self.game().steps().into());
        while !self.game().is_finished() && self.game().phase() != Phase::Choosing {
            self.step(&[player.input(self.game())]);
        }
        self
    }

    fn score_a_brick(&mut self) -> &mut Session {
        while self.game().score() == 0 {
            self.rally(1);
        }
        self
    }

    fn retry(&mut self) -> &mut Session {
        self.request(Request::Retry);
        self.idle(1)
    }

    fn bests_to_beat(&self) -> Option<Bests> {
        self.live().unwrap().bests()
    }

    /// Runs steps with no input.
    fn idle(&mut self, steps: u32) -> &mut Session {
        for _ in 0..steps {
            self.step(&[]);
        }
        self
    }

    /// Closes the session as quitting does, and returns the hash of the game that was on the field.
    fn quit(&mut self) -> u64 {
        assert!(self.close().is_none());
        self.game().hash()
    }

    fn try_continue(&mut self, save: &SaveInfo) -> bool {
        let mut continuing = self.begin_loading_save(save);
        loop {
            match self.poll_loading_save(&mut continuing) {
                ContinueState::Loading(_) => std::thread::yield_now(),
                state => return matches!(state, ContinueState::Ready),
            }
        }
    }

    fn continue_latest(&mut self) -> &mut Session {
        let save = self.profile.saves().remove(0);
        assert!(self.try_continue(&save), "{:?}", self.take_notices());
        self
    }

    /// Waits for the background writes, and returns the details of each error notice.
    fn errors(&mut self) -> Vec<String> {
        self.profile.store.wait_for_writes();
        let error_text =
            |notice| if let Notice::Error(text) = notice { Some(text.details) } else { None };
        self.take_notices().into_iter().filter_map(error_text).collect()
    }

    /// Returns the scores on each score table.
    fn points_on_tables(&self) -> Vec<Vec<u64>> {
        let points = |table: &crate::store::ScoreTable| {
            table.entries.iter().map(|entry| entry.score).collect()
        };
        self.profile.store.scores().tables.iter().map(points).collect()
    }
}

/// Loads every save, newest first, and checks that replaying its record gives its snapshot.
fn saved_games(memory: &Memory) -> Vec<SavedGame> {
    let saves = crate::store::Saves::new(memory.disk(), &Folders::new(Some(DATA.as_ref())));
    let load = |save: Result<SaveInfo, _>| finish(saves.load(&save.unwrap())).unwrap().0;
    let games: Vec<SavedGame> = saves.list().into_iter().map(load).collect();
    for run in games.iter().flat_map(|game| &game.runs) {
        assert_eq!(Playback::verify(run.record.clone()).unwrap().hash(), run.game.hash());
    }
    games
}

fn saved_hashes(memory: &Memory) -> Vec<u64> {
    saved_games(memory).iter().map(|game| game.runs[game.turn].game.hash()).collect()
}

/// Returns the path of the only file whose name ends with `suffix`.
fn only_file(memory: &Memory, suffix: &str) -> std::path::PathBuf {
    let mut paths = memory.paths();
    paths.retain(|path| path.to_string_lossy().ends_with(suffix));
    assert_eq!(paths.len(), 1, "{paths:?}");
    paths.remove(0)
}

impl Session {
    /// Gives the player a score that would take too long to earn.
    pub fn set_score(&mut self, score: u64) {
        let Source::Live(live) = &mut self.source else { panic!("no game is being played") };
        live.set_score(score);
    }
}
