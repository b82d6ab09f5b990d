//! Moving progress between data folders, for backups.

use std::collections::BTreeMap;

use super::{Cleared, KnownSet, Progress, RECENT};
use crate::replay::SetId;

impl Progress {
    /// Gives each set's file another name, and forgets where its copies were.
    pub(in crate::store) fn move_files(&mut self, new_name: impl Fn(&str) -> String) {
        for set in self.sets.values_mut() {
            set.file = set.file.as_deref().map(&new_name);
            set.copies.clear();
        }
    }

    /// Adds all that `other` has. Returns the id that each of its sets has here.
    pub(in crate::store) fn merge(&mut self, other: Progress) -> BTreeMap<SetId, SetId> {
        let mut local_ids = BTreeMap::new();
        for (their_id, mut theirs) in other.sets {
            let id = self.local_id(&their_id, &theirs);
            let cleared = std::mem::take(&mut theirs.cleared);
            let ours = self.sets.entry(id.clone()).or_default();
            if ours.fingerprint.is_none() {
                *ours = KnownSet { cleared: std::mem::take(&mut ours.cleared), ..theirs };
            }
            for Cleared { level, stars, bests } in cleared {
                ours.award(&level, stars, &bests);
            }
            local_ids.insert(their_id, id);
        }
        for (name, levels) in other.numbered {
            let ours = self.numbered.entry(name).or_default();
            for (number, stars) in levels {
                ours.entry(number).or_default().add(stars);
            }
        }
        self.explained.extend(other.explained);
        let localised = |id: SetId| local_ids.get(&id).cloned().unwrap_or(id);
        self.favourites.extend(other.favourites.into_iter().map(localised));
        for id in other.recent.into_iter().map(localised) {
            if self.recent.len() < RECENT && !self.recent.contains(&id) {
                self.recent.push(id);
            }
        }
        local_ids
    }

    /// The id here of a set from another data folder. It is a new one unless the set is built in,
    /// or is in the same file or has the very same levels as one that is known here.
    fn local_id(&self, their_id: &SetId, theirs: &KnownSet) -> SetId {
        if theirs.file.is_none() {
            return their_id.clone();
        }
        let rank = |(id, ours): (&SetId, &KnownSet)| {
            let has_same_levels = ours.file.is_some() && ours.fingerprint == theirs.fingerprint;
            let is_same_file = ours.file == theirs.file && ours.title == theirs.title;
            (has_same_levels || is_same_file)
                .then(|| (has_same_levels, id == their_id, is_same_file, id.clone()))
        };
        match self.sets.iter().filter_map(rank).max() {
            Some((.., id)) => id,
            None if !self.sets.contains_key(their_id) => their_id.clone(),
            None => self.free_id(&theirs.title),
        }
    }
}
