//! Exporting a backup from one data folder, and importing it into another.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::version_2::with_version_2;
use super::*;
use crate::game::Difficulty;
use crate::store::disk::memory::Failure;
use crate::store::{Backup, Draft};

const FILE: &str = "/backup";
const SET: &str = "/data/levels/mine.toml";

fn export(from: &Memory) -> Vec<u8> {
    launch(from).backup().unwrap().to_bytes().unwrap()
}

/// Imports a backup's bytes into a disk. Returns whether the backup held anything new.
fn import(bytes: &[u8], into: &Memory) -> Result<bool, FileError> {
    let backup_disk = Memory::default();
    backup_disk.put(FILE, bytes);
    launch(into).import(Backup::load(&backup_disk.disk(), FILE.as_ref())?)
}

fn contents(memory: &Memory) -> BTreeMap<PathBuf, Vec<u8>> {
    memory.paths().into_iter().map(|path| (path.clone(), memory.get(path).unwrap())).collect()
}

/// Returns the disk of a player who has a star, a score and a save in their set "Mine". The bricks
/// of its first level are `row`.
fn player_with_set(name: &str, row: &str) -> Memory {
    let memory = Memory::default();
    memory.put(SET, set_text("Mine", &[("One", row), ("Two", "rrr\n#############?")]));
    let mut session = launch(&memory);
    session.play(SET).clear_level().end_game();
    session.enter_score(name).unwrap();
    session.play(SET).rally(50).quit();
    memory
}

#[test]
fn all_version_2_data_can_be_imported_into_an_empty_folder() {
    let old = with_version_2();
    let new = Memory::default();
    old.put("/data/kept/Best ever.carom", "a replay");
    assert!(import(&export(&old), &new).unwrap());

    assert_eq!(saved_hashes(&new), saved_hashes(&old));
    let [mut before, mut after] = [launch(&old), launch(&new)];
    assert_eq!(after.settings(), before.settings());
    assert_eq!(after.profile.store.scores(), before.profile.store.scores());
    assert_eq!(after.profile.store.logbook(), before.profile.store.logbook());
    assert_eq!(
        LibrarySet::campaign(&mut after.profile).stars,
        LibrarySet::campaign(&mut before.profile).stars
    );
    let draft_text = |session: &Session| session.profile.store.claim_draft().1.unwrap().text;
    assert_eq!(draft_text(&after), draft_text(&before));
    for folder in ["levels", "themes", "kept", "replays", "bests"] {
        let [imported, original] = [&new, &old].map(|memory| {
            let mut files = contents(memory);
            files.retain(|path, _| path.starts_with(Path::new(DATA).join(folder)));
            files
        });
        assert!(!imported.is_empty(), "{folder}");
        assert!(imported == original, "{folder}");
    }
    assert_eq!(after.errors(), [""; 0]);
}

#[test]
fn a_version_1_save_can_be_exported_and_imported() {
    let old = with_version_1();
    let new = Memory::default();
    let backup = export(&old);
    import(&backup, &new).unwrap();
    assert_eq!(saved_hashes(&new), saved_hashes(&old));
    assert_eq!(launch(&new).points_on_tables(), launch(&old).points_on_tables());
    import(&backup, &old).unwrap();
    assert_eq!(saved_hashes(&old).len(), 1);
}

#[test]
fn importing_twice_or_into_the_folder_that_it_came_from_changes_nothing() {
    let sources = [with_version_2(), player_with_set("Ann", "rrrrrr")];
    let local = player_with_set("Bob", "....gggggg");
    for source in sources {
        let backup = export(&source);
        assert!(import(&backup, &local).unwrap());
        for memory in [&local, &source] {
            let before = contents(memory);
            assert!(!import(&backup, memory).unwrap());
            assert!(contents(memory) == before);
        }
    }
}

#[test]
fn two_sets_with_one_name_keep_their_own_files_scores_stars_and_saves() {
    let ann = player_with_set("Ann", "rrrrrr");
    let bob = player_with_set("Bob", "....gggggg");
    import(&export(&ann), &bob).unwrap();
    assert_eq!(bob.get("/data/levels/mine 2.toml"), ann.get(SET));

    let mut session = launch(&bob);
    for (path, name) in [(SET, "Bob"), ("/data/levels/mine 2.toml", "Ann")] {
        let id = session.game_in(path).identify(&mut session.profile.store);
        let table =
            session.profile.store.scores().tables.iter().find(|table| table.set == id).unwrap();
        let names: Vec<_> = table.entries.iter().map(|entry| &entry.name).collect();
        assert_eq!(names, [name]);
        let save = session.profile.saves().into_iter().find(|save| save.set == id).unwrap();
        assert!(!save.is_replaced);
        assert!(session.try_continue(&save));
        assert_eq!(session.setup().set, id);
        assert!(session.bests_to_beat().is_some());
    }

    // In the other direction, Ann gains Bob's set, and her own is not duplicated.
    import(&export(&bob), &ann).unwrap();
    assert_eq!(ann.disk().list("/data/levels".as_ref()).unwrap().len(), 2);
    assert_eq!(saved_hashes(&ann).len(), 2);
    assert_eq!(launch(&ann).points_on_tables().concat().len(), 2);
}

#[test]
fn a_table_keeps_its_best_ten_and_only_their_replays() {
    let with_scores = |first_seed: u64| {
        let memory = with_wall();
        let mut session = launch(&memory);
        for seed in first_seed..first_seed + 7 {
            session.start(NewGame { seed, ..session.game_in("/wall.toml") });
            session.score_a_brick().rally(100 * seed as u32).end_game();
            session.enter_score("Ann").unwrap();
        }
        session.quit();
        memory
    };
    let one = with_scores(1);
    let other = with_scores(8);
    let mut expected =
        [&one, &other].map(|memory| launch(memory).points_on_tables().concat()).concat();
    expected.sort_by(|a, b| b.cmp(a));
    import(&export(&other), &one).unwrap();

    let session = launch(&one);
    assert_eq!(session.points_on_tables(), [&expected[..10]]);
    assert_eq!(one.disk().list("/data/replays".as_ref()).unwrap().len(), 10);
    for entry in &session.profile.store.scores().tables[0].entries {
        let replay = session.profile.store.replay_of(entry).unwrap();
        assert_eq!(Playback::verify(replay).unwrap().score(), entry.score);
    }
}

#[test]
fn local_settings_win_counters_take_the_larger_value_and_drafts_are_merged() {
    let player = |settings: &str, bricks: u64, smashes: u64, achievement: &'static str| {
        let memory = Memory::default();
        memory.put("/data/settings.toml", settings);
        let mut session = launch(&memory);
        session.profile.store.change_logbook(move |logbook| {
            logbook.lifetime.bricks = bricks;
            logbook.lifetime.smashes = smashes;
            logbook.achievements.insert(achievement.into(), crate::date::Date(20270101));
        });
        let draft = Draft {
            path: Some("/far/away.toml".into()),
            on_disk: Some(1),
            text: achievement.into(),
        };
        session.profile.store.save_draft(&session.profile.store.claim_draft().0, || Some(draft));
        session.close();
        memory
    };
    let local = player("# Mine\nmusic = 10\n", 500, 1, "corner");
    let other = player("music = 90\ndifficulty = 'hard'\nwindow = [390, 750]", 200, 7, "parry");
    import(&export(&other), &local).unwrap();

    let session = launch(&local);
    assert_eq!(session.settings().music.get(), 10);
    assert_eq!(session.settings().difficulty, Difficulty::Hard);
    assert_eq!(session.settings().window, Settings::default().window);
    assert!(local.get("/data/settings.toml").unwrap().starts_with(b"# Mine"));
    let logbook = session.profile.store.logbook();
    assert_eq!([logbook.lifetime.bricks, logbook.lifetime.smashes], [500, 7]);
    assert_eq!(Vec::from_iter(logbook.achievements.keys()), ["corner", "parry"]);
    let claims = [session.profile.store.claim_draft(), session.profile.store.claim_draft()];
    let [ours, theirs] = claims.each_ref().map(|(_, draft)| draft.clone().unwrap());
    assert_eq!(ours.path.as_deref(), Some("/far/away.toml"));
    assert_eq!(theirs, Draft { path: None, on_disk: None, text: "parry".into() });
}

#[test]
fn a_corrupted_or_truncated_backup_is_rejected_entirely() {
    let backup = export(&player_with_set("Ann", "rrrrrr"));
    let local = Memory::default();
    for index in (0..backup.len()).step_by(37) {
        let mut changed = backup.clone();
        changed[index] ^= 1;
        assert!(import(&changed, &local).is_err());
        assert!(import(&backup[..index], &local).is_err());
    }
    assert_eq!(local.paths(), [""; 0].map(PathBuf::from));
}

#[test]
fn an_import_that_fills_the_disk_changes_nothing() {
    let backup = export(&player_with_set("Ann", "rrrrrr"));
    let original = player_with_set("Bob", "....gggggg");
    let complete = original.restarted();
    import(&backup, &complete).unwrap();
    let mut refusals = 0;
    for at in 0..complete.operations() {
        let local = original.restarted();
        local.fail_after(at, Failure::DiskFull);
        let result = import(&backup, &local);
        refusals += usize::from(result.is_err());
        let expected = if result.is_ok() { &complete } else { &original };
        assert!(contents(&local) == contents(expected), "at {at}");
    }
    assert!(refusals > 10);
}

#[test]
fn an_interrupted_import_loses_nothing_and_can_be_repeated() {
    let backup = export(&player_with_set("Ann", "rrrrrr"));
    let original = player_with_set("Bob", "....gggggg");
    let complete = original.restarted();
    import(&backup, &complete).unwrap();
    for at in 0..complete.operations() {
        let local = original.restarted();
        local.fail_after(at, Failure::Crash);
        _ = import(&backup, &local);
        let local = local.restarted();
        import(&backup, &local).unwrap();
        assert!(contents(&local) == contents(&complete), "at {at}");
    }
}

#[test]
fn export_overwrites_an_earlier_backup_but_no_other_file() {
    let memory = player_with_set("Ann", "rrrrrr");
    let backup = launch(&memory).backup().unwrap();
    let set = memory.get(SET);
    let error = backup.save(&memory.disk(), SET.as_ref()).unwrap_err();
    assert!(error.to_string().contains("not a backup"));
    assert_eq!(memory.get(SET), set);
    for _ in 0..2 {
        backup.save(&memory.disk(), FILE.as_ref()).unwrap();
    }
}
