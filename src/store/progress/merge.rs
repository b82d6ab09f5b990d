//! Converts and merges progress from another data folder, for backups.

use std::collections::BTreeMap;

use super::{ClearedLevel, KnownSet, MAX_RECENT_SETS, Progress};
use crate::replay::SetId;

impl Progress {
    /// Replaces each set's path with `new_name(path)`, and forgets the paths of its copies.
    pub(in crate::store) fn map_file_paths(&mut self, new_name: impl Fn(&str) -> String) {
        for set in self.sets.values_mut() {
            set.file = set.file.as_deref().map(&new_name);
            set.copies.clear();
        }
    }

    /// Adds all the progress in `other`. Returns a map from its set ids to the local ones.
    pub(in crate::store) fn merge(&mut self, other: Progress) -> BTreeMap<SetId, SetId> {
        let mut local_ids = BTreeMap::new();
        for (their_id, mut theirs) in other.sets {
            let id = self.local_id(&their_id, &theirs);
            let cleared = std::mem::take(&mut theirs.cleared);
            let ours = self.sets.entry(id.clone()).or_default();
            if ours.fingerprint.is_none() {
                *ours = KnownSet { cleared: std::mem::take(&mut ours.cleared), ..theirs };
            }
            for ClearedLevel { level, stars, bests } in cleared {
                ours.award(&level, stars, &bests);
            }
            local_ids.insert(their_id, id);
        }
        for (name, levels) in other.version_1_stars {
            let ours = self.version_1_stars.entry(name).or_default();
            for (number, stars) in levels {
                ours.entry(number).or_default().add(stars);
            }
        }
        self.explained.extend(other.explained);
        let to_local_id = |id: SetId| local_ids.get(&id).cloned().unwrap_or(id);
        self.favourites.extend(other.favourites.into_iter().map(to_local_id));
        for id in other.recent.into_iter().map(to_local_id) {
            if self.recent.len() < MAX_RECENT_SETS && !self.recent.contains(&id) {
                self.recent.push(id);
            }
        }
        local_ids
    }

    /// Returns the local id for a set from another data folder. The set counts as new unless it is
    /// built in, or it matches a known set by file and title or by having identical levels.
    fn local_id(&self, their_id: &SetId, theirs: &KnownSet) -> SetId {
        if theirs.file.is_none() {
            return their_id.clone();
        }
        // Ranks are compared as tuples, so identical levels matter most.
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
