use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::game::{Difficulty, Input, Mode};
use crate::level::builtin;
use crate::replay::{Marks, Playback, Run, Setup};

fn run() -> Run {
    let mut run = Run::new(
        Setup::new(Mode::Classic, Difficulty::Normal, "Classic", 0, 1),
        builtin::classic().levels.into(),
    );
    (0..300).for_each(|_| _ = run.step(&[Input { fire: true, ..Input::default() }]));
    run
}

fn score(points: u64) -> Score {
    Score {
        name: "Zoë".into(),
        score: points,
        level: 1,
        date: 20270131,
        marks: Marks::default(),
        replay: points,
    }
}

fn open(folder: &TempDir) -> Store {
    Store::open(Some(folder.path()))
}

fn notices(store: &Store) -> Vec<String> {
    store.wait();
    store.notices().collect()
}

fn points(store: &Store) -> Vec<u64> {
    store.scores().tables.iter().flat_map(|table| &table.entries).map(|entry| entry.score).collect()
}

fn draft(text: &str) -> Draft {
    Draft { path: None, on_disk: None, text: text.into() }
}

fn key(name: &str) -> Key {
    name.to_owned().try_into().unwrap()
}

/// Writes to every file that the store has.
fn touch_everything(store: &mut Store) {
    store.change_settings(|settings| settings.muted ^= true);
    store.change_progress(|progress| progress.award("Set", 0, Stars::default()));
    store.add_score(score(store.scores().best(run().setup()) + 1), run().record());
    store.save_game(vec![run().record()], 0);
    store.save_draft(&store.claim_desk().0, || None);
}

const FILES: [&str; 5] =
    ["settings.toml", "scores.json", "progress.json", "game.save", "drafts.json"];

#[test]
fn everything_comes_back_after_a_restart() {
    let folder = tempdir().unwrap();
    touch_everything(&mut open(&folder));
    let store = open(&folder);
    assert!(store.settings().muted);
    assert_eq!((points(&store), store.progress().reached("Set")), (vec![1], 1));
    assert_eq!(store.saved_game().records().unwrap(), [run().record()]);
    assert_eq!(Record::load(&store.disk.replay(1)).unwrap(), run().record());
    assert_eq!(notices(&store), [""; 0]);
}

#[test]
fn a_table_keeps_the_best_ten_and_only_their_replays() {
    let folder = tempdir().unwrap();
    let mut store = open(&folder);
    [5, 12, 1, 7, 3, 9, 11, 2, 8, 10, 4, 6]
        .into_iter()
        .for_each(|points| store.add_score(score(points), run().record()));
    drop(store);
    assert_eq!(points(&open(&folder)), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(fs::read_dir(folder.path().join("replays")).unwrap().count(), 10);
}

#[test]
fn stars_once_won_are_kept() {
    let mut progress = Progress::default();
    progress.award("Set", 2, Stars { no_life_lost: true, under_par: false });
    progress.award("Set", 2, Stars { no_life_lost: false, under_par: true });
    assert_eq!(progress.stars("Set", 2).map(Stars::all), Some([true; 3]));
    assert_eq!((progress.stars("Set", 1), progress.reached("Set")), (None, 3));
}

#[test]
fn two_games_running_together_lose_no_score() {
    let folder = tempdir().unwrap();
    let stores = [open(&folder), open(&folder)];
    thread::scope(|scope| {
        for (mut store, first) in stores.into_iter().zip([1, 6]) {
            scope.spawn(move || {
                (first..first + 5).for_each(|points| store.add_score(score(points), run().record()))
            });
        }
    });
    assert_eq!(points(&open(&folder)), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
}

#[test]
fn two_editors_keep_a_draft_each_and_neither_is_offered_the_others() {
    let folder = tempdir().unwrap();
    let store = open(&folder);
    let desks = ["one", "two"].map(|text| {
        let (desk, offered) = store.claim_desk();
        assert_eq!(offered, None);
        store.save_draft(&desk, move || Some(draft(text)));
        desk
    });
    desks.into_iter().for_each(drop);
    let claims: Vec<_> = (0..2).map(|_| store.claim_desk()).collect();
    assert_eq!([&claims[0].1, &claims[1].1], [&Some(draft("one")), &Some(draft("two"))]);
}

#[test]
fn a_line_that_is_not_toml_falls_back_alone_and_a_key_bound_twice_is_named() {
    let file = SettingsFile::decode(b"music = 30\nname=Zoe\n[keys]\npause = 'A'\n").unwrap();
    let (settings, faults) = file.read();
    assert_eq!((settings.music.get(), settings.name.as_str()), (30, "Player"));
    assert!(faults[0].to_string().starts_with("line 2: \"name\" is ignored"), "{faults:?}");
    assert_eq!(faults[1].to_string(), "the key A has two uses, and only the first works");
    assert!(String::from_utf8(file.encode()).unwrap().contains("# name=Zoe"));
}

#[test]
fn a_damaged_file_is_kept_aside_and_reported() {
    for name in FILES {
        let folder = tempdir().unwrap();
        for (round, damage) in [(1, "{ half a fi"), (2, "= worse")] {
            fs::write(folder.path().join(name), damage).unwrap();
            let mut store = open(&folder);
            touch_everything(&mut store);
            let told = notices(&store);
            assert!(
                matches!(&told[..], [notice] if notice.contains(&format!("kept as {name}.kept-{round}"))),
                "{told:?}"
            );
        }
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("{name}.kept-1"))).unwrap(),
            "{ half a fi"
        );
    }
}

#[test]
fn a_file_from_a_newer_version_is_kept_aside_even_if_it_comes_in_mid_game() {
    let mut save = [b"CAROMSAV".as_slice(), &2_u32.to_le_bytes()].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());
    let json = br#"{ "version": 2, "all": "different" }"#;
    for (name, newer) in FILES.into_iter().zip([b"version = 2".as_slice(), json, json, &save, json])
    {
        let folder = tempdir().unwrap();
        let mut store = open(&folder);
        fs::write(folder.path().join(name), newer).unwrap();
        touch_everything(&mut store);
        let told = notices(&store);
        assert!(matches!(&told[..], [notice] if notice.contains("from a newer Carom")), "{told:?}");
        assert_eq!(fs::read(folder.path().join(format!("{name}.kept-1"))).unwrap(), newer);
    }
}

#[test]
fn a_save_with_any_bit_changed_or_cut_anywhere_is_refused() {
    let bytes = Save::new(&[run().record(), run().record()], 1).encode();
    assert_eq!(Save::decode(&bytes).unwrap().turn, 1);
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(
            Save::decode(&changed).is_err() && Save::decode(&bytes[..index]).is_err(),
            "at byte {index}"
        );
    }
}

#[test]
fn read_only_files_give_one_notice_each_and_stay_whole() {
    let folder = tempdir().unwrap();
    touch_everything(&mut open(&folder));
    let paths = FILES.map(|name| folder.path().join(name));
    let before = paths.clone().map(|path| {
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        fs::read(path).unwrap()
    });
    let mut store = open(&folder);
    (0..2).for_each(|_| touch_everything(&mut store));
    assert_eq!(notices(&store).len(), FILES.len());
    assert_eq!(points(&store), [3, 2, 1], "play goes on");
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), before);
}

#[test]
fn a_folder_that_cannot_be_made_gives_a_notice() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut store = Store::open(Some(&folder.path().join("file/data")));
    touch_everything(&mut store);
    assert!(matches!(&notices(&store)[..], [first, ..] if first.starts_with("Could not save")));
}

/// The test runs itself as the process to be killed.
#[test]
fn a_kill_in_the_middle_of_a_write_leaves_every_file_whole() {
    const VICTIM: &str = "CAROM_TEST_VICTIM";
    if let Some(folder) = std::env::var_os(VICTIM) {
        let mut store = Store::open(Some(folder.as_ref()));
        for round in 0..1000 {
            touch_everything(&mut store);
            // Large, so that most of the time is spent inside a write.
            store.save_draft(&store.claim_desk().0, move || {
                Some(draft(&(round % 10).to_string().repeat(1 << 20)))
            });
            store.wait();
        }
        return;
    }
    for millis in [0, 3, 7, 13, 29] {
        let folder = tempdir().unwrap();
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .arg("a_kill_in_the_middle")
            .env(VICTIM, folder.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !folder.path().join("drafts.json").exists() {
            assert_eq!(victim.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(1));
        }
        thread::sleep(Duration::from_millis(millis));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let store = open(&folder);
        assert_eq!(store.saved_game().records().unwrap(), [run().record()]);
        assert!(
            store.claim_desk().1.is_none_or(|draft| draft.text.len() == 1 << 20)
                && !points(&store).is_empty()
        );
        assert_eq!(notices(&store), [""; 0]);
    }
}

#[test]
fn a_wrong_setting_is_named_and_falls_back_alone() {
    let text = "version = 1\nmusic = 250\nEffects = 20\nquality = 'HIGH'\nmuted = 'maybe'\ncolour = 3\n[keys]\nleft = 'j'\nright = ['Thumb']\n";
    let (settings, faults) = SettingsFile::decode(text.as_bytes()).unwrap().read();
    let mut expected = Settings::default();
    expected.effects = 20.try_into().unwrap();
    expected.quality = QualityChoice::High;
    expected.keys = settings.keys.clone();
    assert_eq!(settings, expected);
    assert_eq!(
        (settings.keys.keys(Action::Left), settings.keys.keys(Action::Right)),
        (&[key("J")][..], &[key("Right"), key("D")][..])
    );

    let mut told: Vec<String> = faults.iter().map(Fault::to_string).collect();
    told.sort();
    assert_eq!(told[0], "line 2: \"music\" is ignored: 250 is not from 0 to 100");
    assert!(told[1].starts_with("line 5: \"muted\" is ignored"));
    assert_eq!(
        told[2..],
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
    open(&folder).change_settings(|settings| settings.music.nudge(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), "# Mine\nMusic = 40 # quiet\neffects = 999\n");
    open(&folder).change_settings(|settings| settings.keys.bind(Action::Serve, key("Up")));
    assert_eq!(open(&folder).settings().keys.keys(Action::Serve), [key("Up")]);
}

#[test]
fn taking_another_actions_only_key_swaps_the_two() {
    let mut keys = Settings::default().keys;
    keys.bind(Action::Serve, key("R"));
    assert_eq!(
        (keys.action(&key("R")), keys.action(&key("Space"))),
        (Some(Action::Serve), Some(Action::Rewind))
    );
}

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1")
}

/// Never change these files: they stand for what players have on their disks.
#[test]
fn the_files_of_version_1_open_whole() {
    let folder = tempdir().unwrap();
    FILES
        .into_iter()
        .for_each(|name| _ = fs::copy(samples().join(name), folder.path().join(name)).unwrap());
    let store = open(&folder);

    assert_eq!((store.settings().name.as_str(), store.settings().music.get()), ("Zoë", 60));
    assert_eq!(store.progress().stars("Sample", 0).map(Stars::all), Some([true; 3]));
    let entry = &store.scores().tables[0].entries[0];
    let replay =
        Record::load(&samples().join(format!("replays/{:016x}.carom", entry.replay))).unwrap();
    assert_eq!(
        (entry.name.as_str(), Playback::verify(replay).unwrap().score()),
        ("Zoë", entry.score)
    );
    let players: Vec<_> = store
        .saved_game()
        .records()
        .unwrap()
        .into_iter()
        .map(|record| Playback::verify(record).unwrap())
        .collect();
    assert!(players.len() == 2 && players[0].score() > 0);
    assert_eq!(
        crate::level::read(&store.claim_desk().1.unwrap().text).unwrap().levels[0].bricks().count(),
        1
    );
    assert_eq!(notices(&store), [""; 0]);
}

/// Whatever a mangled file is taken for, it must be usable and survive being written again.
#[test]
fn mangled_files_never_panic() {
    fn fuzz<T: Stored>(rounds: usize, use_it: impl Fn(&mut T)) {
        let sample = fs::read(samples().join(T::NAME)).unwrap();
        let mut rng = crate::rng::Rng::new(7);
        let mut accepted = 0;
        for _ in 0..rounds {
            let mut bytes = sample.clone();
            let (at, from) = (rng.index(bytes.len()), rng.index(bytes.len()));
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
            if T::NAME == Save::NAME {
                let end = bytes.len() - 4;
                let checksum = crc32fast::hash(&bytes[..end]);
                bytes[end..].copy_from_slice(&checksum.to_le_bytes());
            }
            if let Ok(mut stored) = T::decode(&bytes) {
                use_it(&mut stored);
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
        new.music.nudge(-1);
        new.keys.bind(Action::Left, key("R"));
        file.change(&old, &new);
    });
    fuzz(rounds, |scores: &mut Scores| _ = scores.add(&record.setup, score(5)));
    fuzz(rounds, |progress: &mut Progress| {
        progress.award("Sample", progress.reached("Sample").min(9), Stars::default())
    });
    fuzz(rounds, |save: &mut Save| _ = save.records());
    fuzz(rounds, |_: &mut Drafts| {});
}
