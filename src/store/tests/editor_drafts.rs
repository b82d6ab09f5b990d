//! Tests of the editor's drafts.

use super::*;

#[test]
fn two_editors_keep_separate_drafts() {
    let folder = tempdir().unwrap();
    let store = open_store(&folder);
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
fn only_the_newest_of_many_queued_drafts_is_serialised() {
    let folder = tempdir().unwrap();
    let store = open_store(&folder);
    let lock = store.claim_draft().0;
    // Block the background writer until `release` is dropped.
    let (release, held) = channel::<()>();
    store.write_in_background(move |_| {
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
    let mut store = open_store(&folder);
    let lock = store.claim_draft().0;
    for bytes in [1, Drafts::MAX_BYTES as usize] {
        store.save_draft(&lock, move || Some(draft(&"r".repeat(bytes))));
        store.wait_for_writes();
    }
    drop(lock);
    assert!(notices(&mut store)[0].contains("larger than the limit"));
    assert_eq!(store.claim_draft().1, Some(draft("r")));
}
