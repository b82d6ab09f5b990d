//! Tests of invalid backups. The tests of valid ones are in `session/tests/backups.rs`.

use super::*;
use crate::store::disk::memory::Memory;

fn backup_with(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut contents = Vec::new();
    put_part(&mut contents, name.as_bytes());
    put_part(&mut contents, bytes);
    BACKUP_ENVELOPE.seal(&contents)
}

fn error_message(bytes: &[u8]) -> String {
    Backup::from_bytes(bytes).err().expect("it is refused").to_string()
}

#[test]
fn an_entry_cannot_name_a_path_outside_its_folder() {
    let names = [
        "../x.toml",
        "/etc/x",
        "levels/../../x",
        "levels/..",
        "levels/.",
        "levels/",
        "levels//x",
        "levels/a/b",
        "levels/..\\..\\x",
        "levels/C:x",
        "levels/con",
        "levels/.lock",
        "saves/x",
        "game.save",
    ];
    for name in names {
        assert!(
            error_message(&backup_with(name, b"x")).ends_with("a backup cannot hold this"),
            "{name}"
        );
    }
    assert_eq!(
        Backup::from_bytes(&backup_with("levels/Zoë's set.toml", b"x")).unwrap().summary().sets,
        1
    );
}

#[test]
fn a_backup_with_a_damaged_or_newer_entry_is_rejected_and_the_entry_is_named() {
    assert!(
        error_message(&backup_with("scores.json", b"{"))
            .starts_with("in its entry scores.json: line 1")
    );
    assert!(error_message(&backup_with("save", b"x")).ends_with("the save is cut off"));
    assert!(
        error_message(&backup_with("progress.json", b"{\"version\": 99}")).contains("newer Carom")
    );
    assert!(error_message(&BACKUP_ENVELOPE.seal_as(2, &[])).contains("newer Carom"));
    assert_eq!(error_message(b"version = 1"), "not a Carom backup");
}

#[test]
fn a_file_over_the_size_limit_is_rejected() {
    let memory = Memory::default();
    memory.put("/big", vec![0; Backup::MAX_FILE_BYTES as usize + 1]);
    let error = Backup::load(&memory.disk(), "/big".as_ref()).err().unwrap();
    assert_eq!(error.to_string(), "/big: larger than the limit of 64 MiB");
}
