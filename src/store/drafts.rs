//! The editor's unsaved work. Each open editor has a numbered slot of its own to keep it in.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Store;
use super::files::Files;
use super::json::Json;
use crate::file::Fault;
use crate::platform::disk::{Lock, folder_of};

/// An editor that is open may hold a low slot that is still empty, and would write over it.
const FIRST_IMPORTED_SLOT: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts {
    #[serde(rename = "desks")]
    slots: BTreeMap<u32, Draft>,
}

impl Json for Drafts {
    const NAME: &str = "drafts.json";
    const VERSION: u64 = 1;
}

impl Drafts {
    /// Makes each draft one of a new set, since its file may not exist where it is going.
    pub(super) fn forget_paths(&mut self) {
        for draft in self.slots.values_mut() {
            draft.path = None;
            draft.on_disk = None;
        }
    }

    /// Adds the drafts of `other` whose text is new. They never name a file to save to.
    pub(super) fn merge(&mut self, mut other: Drafts) {
        other.forget_paths();
        for draft in other.slots.into_values() {
            if self.slots.values().all(|ours| ours.text != draft.text) {
                let slot = (FIRST_IMPORTED_SLOT..).find(|slot| !self.slots.contains_key(slot));
                self.slots.insert(slot.expect("there are fewer drafts than numbers"), draft);
            }
        }
    }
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

type MakeDraft = Box<dyn FnOnce() -> Option<Draft> + Send>;

/// No other editor takes the slot while this is held. A crash lets go of it.
pub struct DraftLock {
    slot: u32,
    _lock: Lock,
    /// The newest draft that has not been written. Those before it never are.
    unwritten: Arc<Mutex<Option<MakeDraft>>>,
}

impl Store {
    /// A free slot, with the work that was left in it. One that has some is taken first.
    pub fn claim_draft(&self) -> (DraftLock, Option<Draft>) {
        self.claim_slot(true)
    }

    /// A free slot in which no work was left.
    pub fn claim_empty_draft_slot(&self) -> DraftLock {
        self.claim_slot(false).0
    }

    fn claim_slot(&self, may_hold_work: bool) -> (DraftLock, Option<Draft>) {
        self.wait();
        let path = self.files.path::<Drafts>();
        _ = self.disk().create_folder(folder_of(&path));
        let (mut drafts, spare) = match self.files.read::<Drafts>() {
            Ok(drafts) => (drafts.slots, 0),
            // Any usual slot may hold work that could not be offered.
            Err(error) => {
                self.files.tell(error);
                (BTreeMap::new(), crate::platform::fresh_seed() as u32 / 2)
            }
        };
        let claim = |slot: u32| {
            let lock = self.disk().try_lock(&path.with_file_name(format!(".desk-{slot}")))?;
            Some(DraftLock { slot, _lock: lock, unwritten: Arc::default() })
        };
        let with_work = drafts.keys().copied().filter(|_| may_hold_work);
        let empty = (spare..).filter(|slot| !drafts.contains_key(slot));
        let lock = with_work.chain(empty).find_map(claim);
        let lock = lock.expect("there are fewer editors than numbers");
        let draft = drafts.remove(&lock.slot);
        (lock, draft)
    }

    /// Fills a slot, or clears it. `draft` is called in the background, if no later one comes first.
    pub fn save_draft(
        &self,
        lock: &DraftLock,
        draft: impl FnOnce() -> Option<Draft> + Send + 'static,
    ) {
        let (slot, unwritten) = (lock.slot, lock.unwritten.clone());
        *unwritten.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(draft));
        let mut made = None;
        let change = move |files: &Files| {
            // A later draft takes the place of one that is still waiting for the disk.
            let newest = unwritten.lock().unwrap_or_else(PoisonError::into_inner).take();
            made = newest.map(|make| make()).or(made.take());
            let Some(draft) = &made else { return Ok(()) };
            files.update(|drafts: &mut Drafts| match draft {
                Some(draft) => _ = drafts.slots.insert(slot, draft.clone()),
                None => _ = drafts.slots.remove(&slot),
            })
        };
        self.write_changes(Some((<Drafts as Json>::NAME, Box::new(change))));
    }

    /// Keeps the drafts aside, since one of them turned out not to be a set.
    pub fn reject_drafts(&self, fault: Fault) {
        let path = self.files.path::<Drafts>();
        self.write(move |files| files.keep_aside(&path, fault.in_file(&path)));
    }
}
