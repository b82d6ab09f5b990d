//! Tests of writes that fail or are interrupted.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::*;

#[test]
fn read_only_files_give_one_notice_each_and_stay_unchanged() {
    let folder = tempdir().unwrap();
    write_every_file(&mut open_store(&folder));
    let paths = FILES.map(|name| folder.path().join(name));
    let before = paths.clone().map(|path| {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        fs::read(path).unwrap()
    });
    let mut store = open_store(&folder);
    for _ in 0..2 {
        write_every_file(&mut store);
    }
    assert_eq!(notices(&mut store).len(), FILES.len());
    assert_eq!(stored_points(&store), [3, 2, 1], "play goes on");
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), before);
}

#[test]
fn failed_writes_are_retried() {
    let folder = tempdir().unwrap();
    let paths =
        ["settings.toml", "progress.json", "drafts.json"].map(|name| folder.path().join(name));
    let mut store = open_store(&folder);
    let lock = store.claim_draft().0;
    for path in &paths {
        fs::create_dir(path).unwrap();
    }
    for _ in 0..2 {
        store.change_settings(|settings| settings.music.adjust(-1));
    }
    store.change_progress(|progress| {
        progress.award(&"Set".into(), &level_fingerprint(0), Stars::default())
    });
    store.save_draft(&lock, || Some(draft("mine")));
    assert_eq!(notices(&mut store).len(), 3);
    for path in &paths {
        fs::remove_dir(path).unwrap();
    }
    store.flush();
    drop(lock);

    let store = open_store(&folder);
    assert_eq!(store.settings().music.get(), 50);
    assert_eq!(store.claim_draft().1, Some(draft("mine")));
    assert!(stars_of_two_levels(store.progress())[0].is_some());
}

#[test]
fn a_folder_that_cannot_be_made_gives_a_notice() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut store = Store::open(Disk::real(), Folders::new(Some(&folder.path().join("file/data"))));
    write_every_file(&mut store);
    assert!(matches!(&notices(&mut store)[..], [first, ..] if first.starts_with("Saving failed")));
}

/// The test starts itself as a child process, and kills that process while it writes.
#[test]
fn a_kill_in_the_middle_of_a_write_leaves_every_file_intact() {
    const CHILD_FOLDER_VARIABLE: &str = "CAROM_TEST_VICTIM";
    if let Some(folder) = std::env::var_os(CHILD_FOLDER_VARIABLE) {
        let mut store = Store::open(Disk::real(), Folders::new(Some(folder.as_ref())));
        for _ in 0..1000 {
            write_every_file(&mut store);

            store.wait_for_writes();
        }
        return;
    }
    for millis in [0, 3, 7, 13, 29] {
        let folder = tempdir().unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap())
            .arg("a_kill_in_the_middle")
            .env(CHILD_FOLDER_VARIABLE, folder.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !folder.path().join("drafts.json").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(1));
        }
        thread::sleep(Duration::from_millis(millis));
        child.kill().unwrap();
        child.wait().unwrap();

        let mut store = open_store(&folder);
        assert_eq!(saved_records(&store), [sample_run().record()]);
        assert!(store.claim_draft().1.is_none_or(|draft| draft.text.len() % DRAFT_REPEATS == 0));
        assert!(!stored_points(&store).is_empty());
        assert_eq!(notices(&mut store), [""; 0]);
        let mut remaining_files = fs::read_dir(folder.path()).unwrap().flatten();
        assert!(
            !remaining_files.any(|file| file.file_name().to_string_lossy().starts_with(".carom-"))
        );
    }
}
