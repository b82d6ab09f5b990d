//! The editor's unsaved work. Each open editor keeps its draft in its own numbered slot.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Store;
use super::files::Files;
use super::json::Json;
use crate::file::Diagnostic;
use crate::platform::files::{Lock, folder_of};

/// Imported drafts get slots from this number up. An open editor may have reserved a low slot that
/// is still empty, and would overwrite a draft that was imported there.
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
    /// Detaches each draft from its file, which may not exist on the machine that imports it.
    pub(super) fn forget_paths(&mut self) {
        for draft in self.slots.values_mut() {
            draft.path = None;
            draft.on_disk = None;
        }
    }

    /// Adds the drafts of `other` whose text is new, without their file paths.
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
    /// The file that the set was going to be saved to.
    pub path: Option<String>,
    /// The CRC-32 of that file's text when it was last seen.
    pub on_disk: Option<u32>,
    /// The set, in Carom's level format.
    pub text: String,
}

type MakeDraft = Box<dyn FnOnce() -> Option<Draft> + Send>;

/// Reserves a slot for one editor. The lock is released even if the game crashes.
pub struct DraftLock {
    slot: u32,
    _lock: Lock,
    /// The function that makes the newest draft, until the background writer takes it. A newer
    /// draft replaces it.
    unwritten: Arc<Mutex<Option<MakeDraft>>>,
}

impl Store {
    /// Locks a slot that no other editor holds, and returns any draft that was left in it. Slots
    /// that have a draft are tried first.
    pub fn claim_draft(&self) -> (DraftLock, Option<Draft>) {
        self.claim_slot(true)
    }

    /// Locks a free slot that holds no draft.
    pub fn claim_empty_draft_slot(&self) -> DraftLock {
        self.claim_slot(false).0
    }

    fn claim_slot(&self, may_hold_draft: bool) -> (DraftLock, Option<Draft>) {
        self.wait_for_writes();
        let path = self.files.path::<Drafts>();
        _ = self.disk().create_folder(folder_of(&path));
        let (mut drafts, first_slot) = match self.files.read::<Drafts>() {
            Ok(drafts) => (drafts.slots, 0),
            // Any low slot may hold a draft that could not be read, so start at a random one.
            Err(error) => {
                self.files.notify(error);
                (BTreeMap::new(), crate::platform::fresh_seed() as u32 / 2)
            }
        };
        let claim = |slot: u32| {
            let lock = self.disk().try_lock(&path.with_file_name(format!(".desk-{slot}")))?;
            Some(DraftLock { slot, _lock: lock, unwritten: Arc::default() })
        };
        let with_draft = drafts.keys().copied().filter(|_| may_hold_draft);
        let empty = (first_slot..).filter(|slot| !drafts.contains_key(slot));
        let lock = with_draft.chain(empty).find_map(claim);
        let lock = lock.expect("there are fewer editors than numbers");
        let draft = drafts.remove(&lock.slot);
        (lock, draft)
    }

    /// Writes a draft to its slot, or clears the slot if `draft` returns `None`. `draft` is called
    /// in the background, and is skipped if a newer draft arrives first.
    pub fn save_draft(
        &self,
        lock: &DraftLock,
        draft: impl FnOnce() -> Option<Draft> + Send + 'static,
    ) {
        let slot = lock.slot;
        let unwritten = lock.unwritten.clone();
        *unwritten.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(draft));
        let mut pending = None;
        let change = move |files: &Files| {
            // `pending` keeps the draft for a retry after a failed write, until a newer draft
            // replaces it.
            let newest = unwritten.lock().unwrap_or_else(PoisonError::into_inner).take();
            if let Some(make) = newest {
                pending = Some(make());
            }
            let Some(draft) = &pending else { return Ok(()) };
            files.update(|drafts: &mut Drafts| {
                match draft {
                    Some(draft) => drafts.slots.insert(slot, draft.clone()),
                    None => drafts.slots.remove(&slot),
                };
            })
        };
        self.write_changes(Some((<Drafts as Json>::NAME, Box::new(change))));
    }

    /// Moves the drafts file aside, because one of its drafts is not a valid set.
    pub fn reject_drafts(&self, diagnostic: Diagnostic) {
        let path = self.files.path::<Drafts>();
        self.write_in_background(move |files| files.move_aside(&path, diagnostic.in_file(&path)));
    }
}
