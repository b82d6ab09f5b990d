//! Tests of the store with a real folder, and the helpers that they share.

mod damaged_files;
mod editor_drafts;
mod failed_writes;
mod settings_and_keys;

use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use super::drafts::Drafts;
use super::files::Stored;
use super::*;
use crate::date::Date;
use crate::game::{Difficulty, Input, Mode};
use crate::input::{Action, Key};
use crate::level::{Level, builtin};
use crate::replay::{Run, RunFlags, Setup};
use crate::store::clock;
use crate::task::finish;

fn sample_run() -> Run {
    let mut run = Run::new(
        Setup::new(Mode::Classic, Difficulty::Normal, "Classic", 0, 1),
        builtin::classic().levels.into(),
    );
    for _ in 0..300 {
        run.step(&[Input { fire: true, ..Input::default() }]);
    }
    run
}

fn score(points: u64) -> Score {
    Score {
        name: "Zoë".into(),
        score: points,
        first_level: Some(1),
        level: 1,
        date: Date(20270131),
        flags: RunFlags::default(),
        replay: points,
    }
}

fn open_store(folder: &TempDir) -> Store {
    Store::open(Disk::real(), Folders::new(Some(folder.path())))
}

fn notices(store: &mut Store) -> Vec<String> {
    store.wait_for_writes();
    store.take_notices().iter().map(ToString::to_string).collect()
}

fn stored_points(store: &Store) -> Vec<u64> {
    store.scores().tables.iter().flat_map(|table| &table.entries).map(|entry| entry.score).collect()
}

fn draft(text: &str) -> Draft {
    Draft { path: None, on_disk: None, text: text.into() }
}

fn key(name: &str) -> Key {
    Key::parse(name).unwrap()
}

/// Writes to every file that the store has.
fn write_every_file(store: &mut Store) {
    store.change_settings(|settings| settings.muted = !settings.muted);
    store.change_progress(|progress| {
        progress.award(&"Set".into(), &level_fingerprint(0), Stars::default())
    });
    let best = store.scores().best(sample_run().setup()).unwrap_or(0);
    store.change_progress(move |progress| {
        progress.award(&"Other".into(), &level_fingerprint(best), Stars::default())
    });
    store.add_score(score(best + 1), sample_run().record());
    let continued = store.saves().list().into_iter().flatten().next();
    let game = SavedGame {
        title: "Classic".into(),
        runs: vec![sample_run().state()],
        turn: 0,
        played_at: clock::now(),
        activity: 1,
    };
    store.save_game(continued.map_or_else(SaveTicket::for_new_game, SaveTicket::continuing), game);
    store.save_draft(&store.claim_draft().0, move || {
        Some(draft(&best.to_string().repeat(DRAFT_REPEATS)))
    });
}

/// A draft repeats its text this many times, so that a partly written one can be detected.
const DRAFT_REPEATS: usize = 1 << 16;

const FILES: [&str; 4] = ["settings.toml", "scores.json", "progress.json", "drafts.json"];

fn level_fingerprint(number: u64) -> LevelFingerprint {
    LevelFingerprint::of(&Level { title: number.to_string(), ..Level::default() })
}

fn stars_of_two_levels(progress: &Progress) -> Vec<Option<[bool; 3]>> {
    let set = SetFingerprint {
        title: "Set".into(),
        file: None,
        levels: vec![level_fingerprint(0), level_fingerprint(1)],
    };
    progress
        .stars(Some(&"Set".into()), &set)
        .into_iter()
        .map(|stars| stars.map(Stars::all))
        .collect()
}

fn saved_records(store: &Store) -> Vec<Record> {
    let saves = store.saves();
    let load = |save: Result<SaveInfo, _>| {
        finish(saves.load(&save.unwrap())).unwrap().0.runs.remove(0).record
    };
    saves.list().into_iter().map(load).collect()
}

#[test]
fn all_stored_data_is_loaded_after_a_restart() {
    let folder = tempdir().unwrap();
    write_every_file(&mut open_store(&folder));
    let mut store = open_store(&folder);
    assert!(store.settings().muted);
    assert_eq!(stored_points(&store), [1]);
    assert!(stars_of_two_levels(store.progress())[0].is_some());
    assert_eq!(saved_records(&store), [sample_run().record()]);
    assert_eq!(
        store.replay_of(&score(1)).unwrap(),
        with_player_name(sample_run().record(), &score(1).name)
    );
    assert_eq!(notices(&mut store), [""; 0]);
}

#[test]
fn a_table_keeps_the_best_ten_and_only_their_replays() {
    let folder = tempdir().unwrap();
    let mut store = open_store(&folder);
    for points in [5, 12, 1, 7, 3, 9, 11, 2, 8, 10, 4, 6] {
        store.add_score(score(points), sample_run().record());
    }
    drop(store);
    assert_eq!(stored_points(&open_store(&folder)), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(fs::read_dir(folder.path().join("replays")).unwrap().count(), 10);
}

#[test]
fn a_later_clear_does_not_remove_earlier_stars() {
    let mut progress = Progress::default();
    progress.award(
        &"Set".into(),
        &level_fingerprint(1),
        Stars { no_life_lost: true, under_par: false },
    );
    progress.award(
        &"Set".into(),
        &level_fingerprint(1),
        Stars { no_life_lost: false, under_par: true },
    );
    assert_eq!(stars_of_two_levels(&progress), [None, Some([true; 3])]);
}

#[test]
fn two_instances_that_add_scores_at_the_same_time_lose_none() {
    let folder = tempdir().unwrap();
    let stores = [open_store(&folder), open_store(&folder)];
    thread::scope(|scope| {
        for (mut store, first) in stores.into_iter().zip([1, 6]) {
            scope.spawn(move || {
                for points in first..first + 5 {
                    store.add_score(score(points), sample_run().record());
                }
            });
        }
    });
    assert_eq!(stored_points(&open_store(&folder)), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}
