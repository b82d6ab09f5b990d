//! Tests of stored files that are damaged, or that come from a newer version.

use std::path::Path;

use super::*;
use crate::file::crc32;
use crate::rng::Rng;

fn version_1_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1")
}

/// Returns `sample` with one random change.
fn corrupted(sample: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    let at = rng.index(bytes.len());
    let from = rng.index(bytes.len());
    let length = rng.index(12).min(bytes.len() - at.max(from));
    match rng.index(4) {
        0 => bytes[at] = rng.pick(b"\"'[]{}=,.-09e \n#\\\xff"),
        1 => _ = bytes.drain(at..at + length),
        2 => _ = bytes.splice(at..at, sample[from..from + length].to_vec()),
        _ => {
            let text = rng.pick(&["4294967295", "99999999", "-1", "\nkeys = 1\n", "\n[music]\n"]);
            _ = bytes.splice(at..at, text.bytes());
        }
    }
    bytes
}

#[test]
fn a_damaged_file_is_moved_aside_and_reported() {
    for name in FILES {
        let folder = tempdir().unwrap();
        for (round, damage) in [(1, "{ half a fi"), (2, "= worse")] {
            fs::write(folder.path().join(name), damage).unwrap();
            let mut store = open_store(&folder);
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
fn a_file_from_a_newer_version_is_not_changed_even_if_it_appears_during_play() {
    let json = br#"{ "version": 3, "all": "different" }"#;
    for (name, newer) in FILES.into_iter().zip([b"version = 2".as_slice(), json, json, json]) {
        let folder = tempdir().unwrap();
        let mut store = open_store(&folder);
        fs::write(folder.path().join(name), newer).unwrap();
        write_every_file(&mut store);
        let messages = notices(&mut store);
        assert!(!messages.is_empty());
        assert!(messages.iter().all(|notice| notice.contains("from a newer Carom")));
        write_every_file(&mut open_store(&folder));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), newer);
        assert!(!folder.path().join(format!("{name}.kept-1")).exists());
    }
}

#[test]
fn a_save_of_version_1_with_any_bit_changed_or_cut_anywhere_is_refused() {
    let bytes = fs::read(version_1_folder().join("game.save")).unwrap();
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

/// A fuzz test. If a randomly corrupted file is accepted, it must be usable, and it must still be
/// readable after it is written again.
#[test]
fn mangled_files_never_panic() {
    fn fuzz<T: Stored>(rounds: usize, exercise: impl Fn(&mut T)) {
        let sample = fs::read(version_1_folder().join(T::NAME)).unwrap();
        let mut rng = Rng::new(7);
        let mut accepted = 0;
        for _ in 0..rounds {
            let bytes = corrupted(&sample, &mut rng);
            if let Ok(mut stored) = T::decode(&bytes) {
                exercise(&mut stored);
                assert!(T::decode(&stored.encode()).is_ok(), "{}", String::from_utf8_lossy(&bytes));
                accepted += 1;
            }
        }
        assert!(accepted > 0, "no {} got past its reader", T::NAME);
    }
    let rounds = std::env::var("CAROM_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let record = sample_run().record();
    fuzz(rounds, |file: &mut SettingsFile| {
        let (old, _) = file.read();
        let mut new = old.clone();
        new.music.adjust(-1);
        new.keys.swap(Action::Left, key("R"), &Default::default());
        file.change(&old, &new);
    });
    fuzz(rounds, |scores: &mut Scores| _ = scores.add(&record.setup, score(5)));
    fuzz(rounds, |progress: &mut Progress| {
        let set = SetFingerprint {
            title: "Sample".into(),
            file: None,
            levels: vec![level_fingerprint(0)],
        };
        progress.update_set(&"Sample".into(), &set, &Disk::real())
    });

    fuzz(rounds, |_: &mut Drafts| {});
}
