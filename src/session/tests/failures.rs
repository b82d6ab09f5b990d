//! A whole play session, repeated with the disk failing at each of its operations in turn.
//!
//! It starts from the files of version 1, so each migration is interrupted at every point too.

use super::*;
use crate::editor::Editor;
use crate::store::disk::memory::Failure;
use crate::store::{Draft, SetFingerprint};

const SHORT: &str = "/data/levels/short.toml";
const LEVELS: [(&str, &str); 2] = [("One", "......rr"), ("Two", "gggggggggggggg")];

/// Each part does what it can after a failure in an earlier part, as a player would.
const JOURNEY: [fn(&mut Session); 10] = [
    |session| session.change_settings(|settings| settings.music = 70.try_into().unwrap()),
    |session| {
        if session.profile.saves().first().is_some_and(|save| session.try_continue(save)) {
            session.pause();
        }
    },
    |session| _ = session.rally(seconds(5)),
    |session| {
        if let Some(game) = session.game_if_read(SHORT) {
            session.start(game);
            session.clear_level();
        }
    },
    |session| _ = session.idle(seconds(65)),
    |session| session.rally(seconds(5)).pause(),
    |session| {
        if session.setup().set.as_str() == "Short" {
            session.end_game();
            session.enter_score("Zoë");
        }
    },
    |session| {
        let (lock, offered) = session.profile.store.claim_draft();
        let text = offered.map_or(String::new(), |draft| draft.text) + "# newer";
        session.profile.store.save_draft(&lock, || Some(Draft { path: None, on_disk: None, text }));
    },
    |session| {
        let disk = session.profile.store.disk();
        if let Ok(mut editor) = Editor::open(disk, SHORT.as_ref()) {
            editor.edit(|level| level.author = "Zoë".into()).unwrap();
            _ = editor.save(disk, SHORT.as_ref(), false);
        }
    },
    |session| _ = session.close(),
];

fn initial_disk() -> Memory {
    let memory = with_version_1();
    memory.put(SHORT, set_text("Short", &LEVELS));
    memory
}

/// A measure of each kind of player data after a restart. None may ever decrease.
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
    fn read_from(memory: &Memory) -> StoredData {
        let memory = memory.restarted();
        let mut session = launch(&memory);
        let (old, new): (Vec<_>, Vec<_>) =
            saved_games(&memory).into_iter().partition(|game| game.title != "Short");
        assert!(old.len() == 1 && new.len() <= 1, "no game is lost or doubled");

        let store = &session.profile.store;
        let has_valid_replay = |table: &crate::store::ScoreTable| {
            let replay = store.replay_of(&table.entries[0]).ok();
            replay.is_some_and(|replay| {
                Playback::verify(replay).unwrap().score() == table.entries[0].score
            })
        };
        assert!(has_valid_replay(&store.scores().tables[0]), "the old score stays");
        let is_scored = store.scores().tables.get(1).is_some_and(has_valid_replay);
        let set = store.disk().load_levels(SHORT.as_ref()).unwrap();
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
        let old_stars = SetFingerprint {
            title: "Sample".into(),
            ..SetFingerprint::of(&set.set, Some("/x".as_ref()))
        };
        let old_stars = SetFingerprint { levels: old_stars.levels[..1].to_vec(), ..old_stars };
        let id = session.profile.store.find_set_and_update_stars(&old_stars);
        assert!(
            session.profile.store.progress().stars(id.as_ref(), &old_stars)[0].is_some(),
            "the old stars stay"
        );
        assert_eq!(session.errors(), [""; 0], "nothing is damaged");
        let is_leftover = |path: &&std::path::PathBuf| {
            [".carom-", ".kept-"].iter().any(|mark| path.to_string_lossy().contains(mark))
        };
        assert_eq!(memory.paths().iter().find(is_leftover), None);
        stored
    }

    fn all(&self) -> [u32; 6] {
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
/// part.
fn checkpoints() -> Vec<(usize, StoredData)> {
    let memory = initial_disk();
    let mut checkpoints = vec![(0, StoredData::read_from(&memory))];
    let mut session = launch(&memory);
    for part in JOURNEY {
        part(&mut session);
        session.profile.store.wait_for_writes();
        checkpoints.push((memory.operations(), StoredData::read_from(&memory)));
    }
    let first = &checkpoints[0].1;
    let last = &checkpoints[JOURNEY.len()].1;
    assert!(first.all().iter().zip(last.all()).all(|(&first, last)| first < last), "{last:?}");
    checkpoints
}

/// Repeats the journey with the disk failing at every `stride`-th of its operations.
fn assert_nothing_is_lost(failure: Failure, stride: usize) {
    let checkpoints = checkpoints();
    let operations = checkpoints[JOURNEY.len()].0;
    assert!(3 * operations >= 1000, "{operations}");
    for at in (0..operations).step_by(stride) {
        let memory = initial_disk();
        memory.fail_after(at, failure);
        let mut session = launch(&memory);
        for part in JOURNEY {
            part(&mut session);
            session.profile.store.wait_for_writes();
        }
        let (_, safe) = checkpoints.iter().rfind(|(done, _)| *done <= at).unwrap();
        let stored = StoredData::read_from(&memory);
        let is_kept = stored.all().iter().zip(safe.all()).all(|(&now, then)| now >= then);
        assert!(is_kept, "{failure:?} at {at}: {stored:?} is less than {safe:?}");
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
