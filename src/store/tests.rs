use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::{TempDir, tempdir};

use super::drafts::Drafts;
use super::files::Stored;
use super::*;
use crate::date::Date;
use crate::file::{Diagnostic, crc32};
use crate::game::{Difficulty, Input, Mode};
use crate::input::{Action, Key};
use crate::level::{Level, builtin};
use crate::replay::{Run, RunFlags, Setup};
use crate::store::clock;
use crate::task::finish;

fn run() -> Run {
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

fn open(folder: &TempDir) -> Store {
    Store::open(Disk::real(), Folders::new(Some(folder.path())))
}

fn notices(store: &mut Store) -> Vec<String> {
    store.wait();
    store.take_notices().iter().map(ToString::to_string).collect()
}

fn points(store: &Store) -> Vec<u64> {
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
    store.change_settings(|settings| settings.muted ^= true);
    store.change_progress(|progress| progress.award(&"Set".into(), &level(0), Stars::default()));
    let best = store.scores().best(run().setup()).unwrap_or(0);
    store.change_progress(move |progress| {
        progress.award(&"Other".into(), &level(best), Stars::default())
    });
    store.add_score(score(best + 1), run().record());
    let continued = store.saves().list().into_iter().flatten().next();
    let game = SavedGame {
        title: "Classic".into(),
        runs: vec![run().state()],
        turn: 0,
        played_at: clock::now(),
        activity: 1,
    };
    store.save_game(continued.map_or_else(SaveTicket::for_new_game, SaveTicket::continuing), game);
    store
        .save_draft(&store.claim_draft().0, move || Some(draft(&best.to_string().repeat(1 << 16))));
}

const FILES: [&str; 4] = ["settings.toml", "scores.json", "progress.json", "drafts.json"];

fn level(number: u64) -> LevelFingerprint {
    LevelFingerprint::of(&Level { title: number.to_string(), ..Level::default() })
}

fn stars(progress: &Progress) -> Vec<Option<[bool; 3]>> {
    let set = SetFingerprint { title: "Set".into(), file: None, levels: vec![level(0), level(1)] };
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
fn everything_comes_back_after_a_restart() {
    let folder = tempdir().unwrap();
    write_every_file(&mut open(&folder));
    let mut store = open(&folder);
    assert!(store.settings().muted);
    assert_eq!(points(&store), [1]);
    assert!(stars(store.progress())[0].is_some());
    assert_eq!(saved_records(&store), [run().record()]);
    assert_eq!(
        store.replay_of(&score(1)).unwrap(),
        with_player_name(run().record(), &score(1).name)
    );
    assert_eq!(notices(&mut store), [""; 0]);
}

#[test]
fn a_table_keeps_the_best_ten_and_only_their_replays() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    for points in [5, 12, 1, 7, 3, 9, 11, 2, 8, 10, 4, 6] {
        store.add_score(score(points), run().record());
    }
    drop(store);
    assert_eq!(points(&open(&folder)), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(fs::read_dir(folder.path().join("replays")).unwrap().count(), 10);
}

#[test]
fn stars_once_won_are_kept() {
    let mut progress = Progress::default();
    progress.award(&"Set".into(), &level(1), Stars { no_life_lost: true, under_par: false });
    progress.award(&"Set".into(), &level(1), Stars { no_life_lost: false, under_par: true });
    assert_eq!(stars(&progress), [None, Some([true; 3])]);
}

#[test]
fn two_games_running_together_lose_no_score() {
    let folder = tempdir().unwrap();
    let stores = [open(&folder), open(&folder)];
    thread::scope(|scope| {
        for (mut store, first) in stores.into_iter().zip([1, 6]) {
            scope.spawn(move || {
                for points in first..first + 5 {
                    store.add_score(score(points), run().record());
                }
            });
        }
    });
    assert_eq!(points(&open(&folder)), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn two_editors_keep_separate_drafts() {
    let folder = tempdir().unwrap();
    let store = open(&folder);
    let locks = ["one", "two"].map(|text| {
        let (lock, offered) = store.claim_draft();
        assert_eq!(offered, None);
        store.save_draft(&lock, move || Some(draft(text)));
        lock
    });
    drop(locks);
    let claims: Vec<_> = (0..2).map(|_| store.claim_draft()).collect();
    assert_eq!([&claims[0].1, &claims[1].1], [&Some(draft("one")), &Some(draft("two"))]);
}

#[test]
fn an_invalid_line_affects_only_its_setting_and_a_key_bound_twice_is_reported() {
    let file = SettingsFile::decode(b"music = 30\nname=Zoe\n[keys]\npause = 'at A'\n").unwrap();
    let (settings, errors) = file.read();
    assert_eq!((settings.music.get(), settings.name.as_str()), (30, "Player"));
    assert!(errors[0].to_string().starts_with("line 2: \"name\" is ignored"), "{errors:?}");
    assert_eq!(errors[1].to_string(), "the key A has two uses, and only one works");
    assert_eq!(file.encode(), b"music = 30\nname=Zoe\n[keys]\npause = 'at A'\n");
}

#[test]
fn a_damaged_file_is_moved_aside_and_reported() {
    for name in FILES {
        let folder = tempdir().unwrap();
        for (round, damage) in [(1, "{ half a fi"), (2, "= worse")] {
            fs::write(folder.path().join(name), damage).unwrap();
            let mut store = open(&folder);
            write_every_file(&mut store);
            let messages = notices(&mut store);
            assert!(
                matches!(&messages[..], [notice] if notice.contains(&format!("kept as {name}.kept-{round}"))),
                "{messages:?}"
            );
        }
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("{name}.kept-1"))).unwrap(),
            "{ half a fi"
        );
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_alone_even_if_it_comes_in_mid_game() {
    let json = br#"{ "version": 3, "all": "different" }"#;
    for (name, newer) in FILES.into_iter().zip([b"version = 2".as_slice(), json, json, json]) {
        let folder = tempdir().unwrap();
        let mut store = open(&folder);
        fs::write(folder.path().join(name), newer).unwrap();
        write_every_file(&mut store);
        let messages = notices(&mut store);
        assert!(
            !messages.is_empty()
                && messages.iter().all(|notice| notice.contains("from a newer Carom"))
        );
        write_every_file(&mut open(&folder));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), newer);
        assert!(!folder.path().join(format!("{name}.kept-1")).exists());
    }
}

#[test]
fn a_save_of_version_1_with_any_bit_changed_or_cut_anywhere_is_refused() {
    let bytes = fs::read(samples().join("game.save")).unwrap();
    let memory = crate::store::disk::memory::Memory::default();
    let error_message = |bytes: &[u8]| {
        memory.put("/data/game.save", bytes);
        let mut saves = Saves::new(memory.disk(), &Folders::new(Some("/data".as_ref()))).list();
        saves.remove(0).unwrap_err().into_file_error().diagnostic.cause
    };
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(error_message(&changed).contains("damaged"));
        assert!(error_message(&bytes[..index]).contains("cut off"));
    }
    let mut newer = [b"CAROMSAV".as_slice(), &9_u32.to_le_bytes()].concat();
    newer.extend(crc32(&newer).to_le_bytes());
    assert!(error_message(&newer).contains("from a newer Carom"));
}

#[test]
fn only_the_newest_of_many_queued_drafts_is_serialised() {
    let folder = tempdir().unwrap();
    let store = open(&folder);
    let lock = store.claim_draft().0;
    // Block the background writer until `release` is dropped.
    let (release, held) = channel::<()>();
    store.write(move |_| {
        _ = held.recv();
        Ok(())
    });
    for _ in 0..9 {
        store.save_draft(&lock, || panic!("it is out of date"));
    }
    store.save_draft(&lock, || Some(draft("newest")));
    drop(release);
    drop(lock);
    assert_eq!(store.claim_draft().1, Some(draft("newest")));
}

#[test]
fn a_file_too_large_to_read_back_is_not_written() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    let lock = store.claim_draft().0;
    for bytes in [1, Drafts::MAX_BYTES as usize] {
        store.save_draft(&lock, move || Some(draft(&"r".repeat(bytes))));
        store.wait();
    }
    drop(lock);
    assert!(notices(&mut store)[0].contains("larger than the limit"));
    assert_eq!(store.claim_draft().1, Some(draft("r")));
}

#[test]
fn read_only_files_give_one_notice_each_and_stay_unchanged() {
    let folder = tempdir().unwrap();
    write_every_file(&mut open(&folder));
    let paths = FILES.map(|name| folder.path().join(name));
    let before = paths.clone().map(|path| {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        fs::read(path).unwrap()
    });
    let mut store = open(&folder);
    for _ in 0..2 {
        write_every_file(&mut store);
    }
    assert_eq!(notices(&mut store).len(), FILES.len());
    assert_eq!(points(&store), [3, 2, 1], "play goes on");
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), before);
}

#[test]
fn failed_writes_are_retried() {
    let folder = tempdir().unwrap();
    let paths =
        ["settings.toml", "progress.json", "drafts.json"].map(|name| folder.path().join(name));
    let mut store = open(&folder);
    let lock = store.claim_draft().0;
    for path in &paths {
        fs::create_dir(path).unwrap();
    }
    for _ in 0..2 {
        store.change_settings(|settings| settings.music.adjust(-1));
    }
    store.change_progress(|progress| progress.award(&"Set".into(), &level(0), Stars::default()));
    store.save_draft(&lock, || Some(draft("mine")));
    assert_eq!(notices(&mut store).len(), 3);
    for path in &paths {
        fs::remove_dir(path).unwrap();
    }
    store.flush();
    drop(lock);

    let store = open(&folder);
    assert_eq!(store.settings().music.get(), 50);
    assert_eq!(store.claim_draft().1, Some(draft("mine")));
    assert!(stars(store.progress())[0].is_some());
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

            store.wait();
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

        let mut store = open(&folder);
        assert_eq!(saved_records(&store), [run().record()]);
        assert!(store.claim_draft().1.is_none_or(|draft| draft.text.len() % (1 << 16) == 0));
        assert!(!points(&store).is_empty());
        assert_eq!(notices(&mut store), [""; 0]);
        let mut left = fs::read_dir(folder.path()).unwrap().flatten();
        assert!(!left.any(|file| file.file_name().to_string_lossy().starts_with(".carom-")));
    }
}

#[test]
fn a_wrong_setting_is_reported_and_only_it_uses_the_default() {
    let text = "version = 1\nmusic = 250\nEffects = 20\nquality = 'HIGH'\nmuted = 'maybe'\ncolour = 3\n[keys]\nleft = 'j'\nright = ['Thumb']\n";
    let (settings, errors) = SettingsFile::decode(text.as_bytes()).unwrap().read();
    let mut expected = Settings::default();
    expected.effects = 20.try_into().unwrap();
    expected.quality = QualityChoice::High;
    expected.keys = settings.keys.clone();
    assert_eq!(settings, expected);
    assert_eq!(settings.keys.keys(Action::Left), [key("J")]);
    assert_eq!(settings.keys.keys(Action::Right), [key("Right"), key("at D")]);
    let mut messages: Vec<String> = errors.iter().map(Diagnostic::to_string).collect();
    messages.sort();
    assert_eq!(messages[0], "line 2: \"music\" is ignored: 250 is not from 0 to 100");
    assert!(messages[1].starts_with("line 5: \"muted\" is ignored"));
    assert_eq!(
        messages[2..],
        [
            "line 6: \"colour\" is ignored: there is no such setting",
            "line 9: \"right\" is ignored: there is no key named \"Thumb\""
        ]
    );
}

#[test]
fn saving_a_setting_leaves_the_rest_of_the_file_as_it_was_typed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    fs::write(&path, "# Mine\nMusic = 30 # quiet\neffects = 999\n").unwrap();
    open(&folder).change_settings(|settings| settings.music.adjust(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), "# Mine\nMusic = 40 # quiet\neffects = 999\n");
    open(&folder).change_settings(|settings| {
        settings.keys.swap(Action::Serve, key("Up"), &Default::default())
    });
    assert_eq!(open(&folder).settings().keys.keys(Action::Serve), [key("Up")]);

    fs::write(&path, "[keys]\nserve = [\n'Space', # the big one\n]").unwrap();
    open(&folder).change_settings(|settings| {
        settings.keys.swap(Action::Serve, key("Up"), &Default::default())
    });
    assert!(fs::read_to_string(&path).unwrap().contains("# the big one"));
}

#[test]
fn two_actions_can_swap_keys() {
    let mut keys = Settings::default().keys;
    keys.swap(Action::Serve, key("at R"), &Default::default());
    assert_eq!(
        [keys.keys(Action::Serve), keys.keys(Action::Rewind)],
        [[key("at R")], [key("Space")]]
    );
}

#[test]
fn a_custom_version_1_binding_keeps_its_key_and_a_default_one_is_updated() {
    let file = b"[keys]\nleft = ['Left', 'A']\nserve = ['W']\nmute = ['M']";
    let layout = crate::input::sample_layouts::french();
    let keys = SettingsFile::decode(file).unwrap().read().0.keys;
    let serve = if crate::platform::keyboard::MINIQUAD_NAMES_PLACES { 'w' } else { 'z' };
    for (place, action) in [('a', Action::Left), (serve, Action::Serve), (';', Action::Mute)] {
        assert_eq!(keys.actions(Key::Place(place), &layout), [action]);
    }
}

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1")
}

/// If a mangled file is accepted, it must be usable, and readable after it is written again.
#[test]
fn mangled_files_never_panic() {
    fn fuzz<T: Stored>(rounds: usize, exercise: impl Fn(&mut T)) {
        let sample = fs::read(samples().join(T::NAME)).unwrap();
        let mut rng = crate::rng::Rng::new(7);
        let mut accepted = 0;
        for _ in 0..rounds {
            let mut bytes = sample.clone();
            let at = rng.index(bytes.len());
            let from = rng.index(bytes.len());
            let length = rng.index(12).min(bytes.len() - at.max(from));
            match rng.index(4) {
                0 => bytes[at] = rng.pick(b"\"'[]{}=,.-09e \n#\\\xff"),
                1 => _ = bytes.drain(at..at + length),
                2 => _ = bytes.splice(at..at, sample[from..from + length].to_vec()),
                _ => {
                    _ = bytes.splice(
                        at..at,
                        rng.pick(&["4294967295", "99999999", "-1", "\nkeys = 1\n", "\n[music]\n"])
                            .bytes(),
                    )
                }
            }
            if let Ok(mut stored) = T::decode(&bytes) {
                exercise(&mut stored);
                assert!(T::decode(&stored.encode()).is_ok(), "{}", String::from_utf8_lossy(&bytes));
                accepted += 1;
            }
        }
        assert!(accepted > 0, "no {} got past its reader", T::NAME);
    }
    let rounds = std::env::var("CAROM_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let record = run().record();
    fuzz(rounds, |file: &mut SettingsFile| {
        let (old, _) = file.read();
        let mut new = old.clone();
        new.music.adjust(-1);
        new.keys.swap(Action::Left, key("R"), &Default::default());
        file.change(&old, &new);
    });
    fuzz(rounds, |scores: &mut Scores| _ = scores.add(&record.setup, score(5)));
    fuzz(rounds, |progress: &mut Progress| {
        let set = SetFingerprint { title: "Sample".into(), file: None, levels: vec![level(0)] };
        progress.update_set(&"Sample".into(), &set, &Disk::real())
    });

    fuzz(rounds, |_: &mut Drafts| {});
}
