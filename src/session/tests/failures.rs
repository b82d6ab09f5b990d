//! A whole play session, repeated with the disk failing at each of its operations in turn.
//!
//! The session starts from version 1 files, so each migration is also interrupted at every point.

use super::*;
use crate::editor::Editor;
use crate::store::disk::memory::Failure;
use crate::store::{Draft, SetFingerprint};

const SET_PATH: &str = "/data/levels/short.toml";
const LEVELS: [(&str, &str); 2] = [("One", "......rr"), ("Two", "gggggggggggggg")];

/// What the player does, in order. If an earlier action has failed, each one still does as much as
/// it can, as a real player would.
const PLAYER_ACTIONS: [fn(&mut Session); 10] = [
    // Change a setting.
    |session| session.change_settings(|settings| settings.music = 70.try_into().unwrap()),
    // Continue the old saved game, and play it.
    |session| {
        let saves = session.profile.saves();
        if let Some(save) = saves.first()
            && session.try_continue(save)
        {
            session.pause();
        }
    },
    |session| _ = session.rally(seconds(5)),
    // Start a new game, clear a level, and play on.
    |session| {
        if let Some(game) = session.game_if_read(SET_PATH) {
            session.start(game);
            session.clear_level();
        }
    },
    |session| _ = session.idle(seconds(65)),
    |session| session.rally(seconds(5)).pause(),
    // End the new game, and enter its score.
    |session| {
        if session.setup().set.as_str() == "Short" {
            session.end_game();
            session.enter_score("Zoë");
        }
    },
    // Add text to the editor's draft.
    |session| {
        let (lock, old_draft) = session.profile.store.claim_draft();
        let text = old_draft.map_or(String::new(), |draft| draft.text) + "# newer";
        session.profile.store.save_draft(&lock, || Some(Draft { path: None, on_disk: None, text }));
    },
    // Edit the level set, and save it.
    |session| {
        let disk = session.profile.store.disk();
        if let Ok(mut editor) = Editor::open(disk, SET_PATH.as_ref()) {
            editor.edit(|level| level.author = "Zoë".into()).unwrap();
            _ = editor.save(disk, SET_PATH.as_ref(), false);
        }
    },
    |session| _ = session.close(),
];

fn initial_disk() -> Memory {
    let memory = with_version_1();
    memory.put(SET_PATH, set_text("Short", &LEVELS));
    memory
}

/// One number for each kind of player data, as it is found after a restart. The player's actions
/// only increase these numbers, so a smaller number means that data was lost.
#[derive(Debug)]
struct StoredData {
    music: u32,
    old_game_steps: u32,
    /// The new game's steps while it is a save, or `u32::MAX` once it is a score with a replay.
    new_game: u32,
    stars: u32,
    draft_bytes: u32,
    set_bytes: u32,
}

impl StoredData {
    /// Restarts on a copy of the disk, asserts that nothing is damaged, and measures the data.
    fn read_from(memory: &Memory) -> StoredData {
        let memory = memory.restarted();
        let mut session = launch(&memory);
        let (old, new): (Vec<_>, Vec<_>) =
            saved_games(&memory).into_iter().partition(|game| game.title != "Short");
        assert_eq!(old.len(), 1, "no game is lost or doubled");
        assert!(new.len() <= 1, "no game is lost or doubled");

        let store = &session.profile.store;
        let has_valid_replay = |table: &crate::store::ScoreTable| {
            let replay = store.replay_of(&table.entries[0]).ok();
            replay.is_some_and(|replay| {
                Playback::verify(replay).unwrap().score() == table.entries[0].score
            })
        };
        assert!(has_valid_replay(&store.scores().tables[0]), "the old score stays");
        let is_scored = store.scores().tables.get(1).is_some_and(has_valid_replay);
        let set = store.disk().load_levels(SET_PATH.as_ref()).unwrap();
        let stars =
            store.progress().stars(Some(&"Short".into()), &SetFingerprint::of(&set.set, None));
        let stored = StoredData {
            music: store.settings().music.get().into(),
            old_game_steps: old[0].runs.iter().map(|run| run.game.steps()).sum(),
            new_game: if is_scored {
                u32::MAX
            } else {
                new.first().map_or(0, |new| new.runs[0].game.steps())
            },
            stars: stars.iter().flatten().count() as u32,
            draft_bytes: store.claim_draft().1.unwrap().text.len() as u32,
            set_bytes: set.text.len() as u32,
        };
        // The version 1 files have stars for the first level of a set called "Sample".
        let sample_set = SetFingerprint {
            title: "Sample".into(),
            ..SetFingerprint::of(&set.set, Some("/x".as_ref()))
        };
        let sample_set = SetFingerprint { levels: sample_set.levels[..1].to_vec(), ..sample_set };
        let id = session.profile.store.find_set_and_update_stars(&sample_set);
        let old_stars = session.profile.store.progress().stars(id.as_ref(), &sample_set);
        assert!(old_stars[0].is_some(), "the old stars stay");
        assert_eq!(session.errors(), [""; 0], "nothing is damaged");
        let is_leftover = |path: &&std::path::PathBuf| {
            [".carom-", ".kept-"].iter().any(|mark| path.to_string_lossy().contains(mark))
        };
        assert_eq!(memory.paths().iter().find(is_leftover), None);
        stored
    }

    fn numbers(&self) -> [u32; 6] {
        [
            self.music,
            self.old_game_steps,
            self.new_game,
            self.stars,
            self.draft_bytes,
            self.set_bytes,
        ]
    }
}

/// Returns the number of disk operations so far and the stored data, at the start and after each
/// action, when the disk does not fail.
fn checkpoints() -> Vec<(usize, StoredData)> {
    let memory = initial_disk();
    let mut checkpoints = vec![(0, StoredData::read_from(&memory))];
    let mut session = launch(&memory);
    for action in PLAYER_ACTIONS {
        action(&mut session);
        session.profile.store.wait_for_writes();
        checkpoints.push((memory.operations(), StoredData::read_from(&memory)));
    }
    let first = &checkpoints[0].1;
    let last = &checkpoints[PLAYER_ACTIONS.len()].1;
    // The actions must increase every number, or the test could not detect its loss.
    for (before, after) in first.numbers().into_iter().zip(last.numbers()) {
        assert!(before < after, "{last:?}");
    }
    checkpoints
}

/// Repeats the player's actions many times. In the first run the disk fails at its first operation,
/// and in each later run it fails `stride` operations later.
fn assert_nothing_is_lost(failure: Failure, stride: usize) {
    let checkpoints = checkpoints();
    let operations = checkpoints[PLAYER_ACTIONS.len()].0;
    // All the kinds of failure together must give at least 1,000 cases.
    assert!(FAILURES.len() * operations >= 1000, "{operations}");
    for at in (0..operations).step_by(stride) {
        let memory = initial_disk();
        memory.fail_after(at, failure);
        let mut session = launch(&memory);
        for action in PLAYER_ACTIONS {
            action(&mut session);
            session.profile.store.wait_for_writes();
        }
        // Everything that was stored before the failure must still be there.
        let (_, safe) = checkpoints.iter().rfind(|(done, _)| *done <= at).unwrap();
        let stored = StoredData::read_from(&memory);
        for (now, before) in stored.numbers().into_iter().zip(safe.numbers()) {
            assert!(now >= before, "{failure:?} at {at}: {stored:?} is less than {safe:?}");
        }
    }
}

const FAILURES: [Failure; 3] = [Failure::Error, Failure::DiskFull, Failure::Crash];

#[test]
fn a_failure_at_a_sample_of_operations_loses_nothing() {
    for failure in FAILURES {
        assert_nothing_is_lost(failure, 13);
    }
}

#[test]
#[ignore = "is slow, so only CI runs it"]
fn slow_a_failure_at_any_operation_loses_nothing() {
    for failure in FAILURES {
        assert_nothing_is_lost(failure, 1);
    }
}
