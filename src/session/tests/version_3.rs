//! Every sample file in `tests/stored/v3` still loads.

use super::version_2::{score_of, with_files_of};
use super::*;
use crate::replay::Shared;
use crate::store::Backup;

const STORED: &str = "tests/stored/v3";
const SAVED_VOYAGE_HASH: u64 = 0x6b086bb2369ff913;

#[test]
fn the_logbook_a_theme_and_a_saved_voyage_load() {
    let memory = with_files_of(STORED);
    let mut session = launch(&memory);
    let logbook = session.profile.store.logbook();
    assert_eq!(logbook.experience, 4);
    assert_eq!(Vec::from_iter(&logbook.discovered), ["fire", "frost", "iron", "steam"]);
    session.profile.reload_themes();
    assert_eq!(session.theme().layers[0].levels, (1, 5));
    assert_eq!(session.errors(), [""; 0]);
    assert_eq!(saved_hashes(&memory), [SAVED_VOYAGE_HASH]);
}

#[test]
fn the_records_replay_bit_for_bit() {
    let scores = ["guardian", "versus", "voyage"].map(|name| {
        let bytes = fs::read(format!("{STORED}/rules/{name}.carom")).unwrap();
        score_of(Record::from_bytes(&bytes).unwrap())
    });
    assert_eq!(scores, [309_610, 185_800, 5_615_990]);
}

#[test]
fn a_set_with_parts_and_each_kind_of_code_open() {
    let disk = with_files_of(STORED).disk();
    let open = |path: &str| disk.load_shared(path.as_ref()).unwrap().shared;
    let Shared::Levels(set) = open("/data/levels/orrery.toml") else { panic!("no set") };
    assert!(!set.levels[0].parts.is_empty());
    assert_eq!(open("/codes/set.txt"), Shared::Levels(set));
    let Shared::Voyage(code) = open("/codes/voyage.txt") else { panic!("no voyage") };
    assert_eq!(code.seed, 7);
}

#[test]
fn a_backup_imports() {
    let backup = Backup::load(&with_files_of(STORED).disk(), "/all.carom-backup".as_ref()).unwrap();
    let memory = Memory::default();
    launch(&memory).import(backup).unwrap();
    assert_eq!(launch(&memory).profile.store.logbook().history[0].score, 375_340);
    assert_eq!(saved_hashes(&memory), [SAVED_VOYAGE_HASH]);
}
