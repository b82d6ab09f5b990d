use std::fs;

use tempfile::tempdir;

use super::memory::{Failure, Memory};
use super::*;

#[test]
fn a_failure_at_any_point_of_a_replace_leaves_the_old_bytes_or_the_new() {
    let path = Path::new("/data/scores");
    for failure in [Failure::Error, Failure::DiskFull, Failure::Crash] {
        for after in 0..6 {
            let memory = Memory::default();
            memory.put(path, "old");
            memory.fail_after(after, failure);
            let expected = if memory.disk().replace(path, b"new").is_ok() { "new" } else { "old" };
            assert_eq!(memory.get(path).unwrap(), expected.as_bytes(), "{failure:?} {after}");

            let memory = memory.restarted();
            memory.disk().replace(path, b"newer").unwrap();
            assert_eq!(memory.paths(), [path], "what a crash left is cleaned up");
        }
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("scores");
    Disk::real().replace(&path, b"old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let error = Disk::real().replace(&path, b"new").unwrap_err();
    assert_eq!(error.diagnostic.cause, "the file is read-only");
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn the_error_names_the_file_that_blocks_a_new_folder() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "").unwrap();
    for path in [file.clone(), file.join("data/saves")] {
        let error = Disk::real().create_folder(&path).unwrap_err();
        assert_eq!(error.path, file, "{error}");
        assert!(error.diagnostic.cause.contains("this is a file"), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn replacing_a_symlink_keeps_the_link_even_if_it_is_broken() {
    let folder = tempdir().unwrap();
    let [link, target, broken_link] =
        ["link", "target", "lost"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("target", &link).unwrap();
    std::os::unix::fs::symlink("unmounted/target", &broken_link).unwrap();
    for bytes in [b"one", b"two"] {
        Disk::real().replace(&link, bytes).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), bytes);
    }
    assert!(Disk::real().replace(&broken_link, b"one").is_err());
    assert!(broken_link.is_symlink());
    assert_eq!(
        Disk::real().create_folder(&broken_link).unwrap_err().diagnostic.cause,
        "this link leads nowhere"
    );
}

#[test]
#[cfg(unix)]
fn a_pipe_at_a_files_path_does_not_block_and_is_not_replaced() {
    let folder = tempdir().unwrap();
    let disk = Disk::real();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(disk.read_file(&pipe, 9).is_err());
    assert!(disk.replace(&pipe, b"new").is_err());
    assert!(disk.lock(&pipe).is_ok());
    assert_eq!(disk.info(&pipe).unwrap().unwrap().kind, FileKind::Stream);
}

#[test]
fn a_title_becomes_a_valid_windows_file_name() {
    let titles = ["Who? Me: \"A/B\"*", "nul", "COM1.toml", "Comb", "Wait...", "..."];
    assert_eq!(
        titles.map(portable_name),
        ["Who- Me- -A-B--", "_nul", "_COM1.toml", "Comb", "Wait", "_"]
    );
}
