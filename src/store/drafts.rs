//! The editor's unsaved work. Each open editor has a desk of its own to keep it on.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, make_folder_for};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts {
    desks: BTreeMap<u32, Draft>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The file that it was to be saved to.
    pub path: Option<String>,
    /// The CRC-32 of that file's text when it was last seen.
    pub on_disk: Option<u32>,
    /// The set, in our format.
    pub text: String,
}

impl Draft {
    pub fn path(&self) -> Option<PathBuf> {
        self.path.as_ref().map(PathBuf::from)
    }
}

/// No other editor takes a desk while this is held. A crash lets go of it.
pub struct Desk {
    number: u32,
    lock: Option<File>,
}

impl Drop for Desk {
    /// Closing alone would leave it locked for as long as any child process has a copy.
    fn drop(&mut self) {
        self.lock.iter().for_each(|lock| _ = lock.unlock());
    }
}

impl Store {
    /// A free desk, with the work that was left on it. One that has some is taken first.
    pub fn claim_desk(&self) -> (Desk, Option<Draft>) {
        self.wait();
        let mut drafts = self.disk.load::<Drafts>().desks;
        let claim = |number: u32| {
            let path = self.disk.path::<Drafts>().with_file_name(format!(".desk-{number}"));
            let lock = make_folder_for(&path).ok().and_then(|()| File::create(path).ok());
            let taken = lock
                .as_ref()
                .is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
            (!taken).then(|| Desk { number, lock })
        };
        let desk = drafts
            .keys()
            .copied()
            .chain(0..)
            .find_map(claim)
            .expect("there are fewer editors than numbers");
        let draft = drafts.remove(&desk.number);
        (desk, draft)
    }

    /// Keeps a draft on a desk, or clears it. The draft is put into words on the other thread.
    pub fn save_draft(&self, desk: &Desk, draft: impl FnOnce() -> Option<Draft> + Send + 'static) {
        let number = desk.number;
        self.write(move |disk| {
            let draft = draft();
            disk.update(|drafts: &mut Drafts| match draft {
                Some(draft) => _ = drafts.desks.insert(number, draft),
                None => _ = drafts.desks.remove(&number),
            })
        });
    }
}
