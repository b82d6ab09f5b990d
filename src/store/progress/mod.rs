//! The player's progress: the level sets that they have opened, the stars and bests won in them,
//! and which tips have been shown.

mod merge;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk::{Disk, file_name};
use super::fingerprint::{Fingerprint, Hashes, LevelFingerprint, SetFingerprint};
use super::json::Json;
use super::{Bests, ScoreTableKey};
use crate::game::Game;
use crate::replay::SetId;

/// An edited level or a moved set counts as the same one if it is at least this similar.
const MIN_SIMILARITY_PERCENT: usize = 50;
const MAX_RECENT_SETS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    sets: BTreeMap<SetId, KnownSet>,
    /// The stars from version 1 of the file, by set name and level number. Version 1 did not store
    /// the levels, so these stars are assigned to a set's levels when a set of that name is first
    /// opened.
    #[serde(rename = "numbered")]
    version_1_stars: BTreeMap<String, BTreeMap<u32, Stars>>,
    /// The ids of the bricks, bonuses and moves whose tips have been shown.
    explained: BTreeSet<String>,
    #[serde(default)]
    pub favourites: BTreeSet<SetId>,
    /// The sets last played, the latest first.
    #[serde(default)]
    pub recent: Vec<SetId>,
}

/// What is stored about a set, from when it was last opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct KnownSet {
    title: String,
    /// `None` for a built-in set.
    file: Option<String>,
    /// Other files that have held identical levels. A copy that is edited becomes a separate set.
    copies: BTreeSet<String>,
    /// `None` for a set that is known only from a saved game.
    fingerprint: Option<Fingerprint>,
    /// The keys of the set's levels, truncated to 32 bits.
    levels: Hashes,
    cleared: Vec<ClearedLevel>,
}

/// The progress on one level that has been cleared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ClearedLevel {
    level: LevelFingerprint,
    stars: Stars,
    bests: Vec<Bests>,
}

/// The two extra stars of a cleared level. Clearing the level earns the first star.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars {
    pub no_life_lost: bool,
    pub under_par: bool,
}

impl Stars {
    /// Returns the stars for the level that `game` has just cleared.
    pub fn earned(game: &Game) -> Stars {
        Stars {
            no_life_lost: game.level_totals().lives_lost == 0,
            under_par: game.level_totals().play_steps < game.par(),
        }
    }

    fn add(&mut self, other: Stars) {
        self.no_life_lost |= other.no_life_lost;
        self.under_par |= other.under_par;
    }

    pub fn count(self) -> usize {
        1 + usize::from(self.no_life_lost) + usize::from(self.under_par)
    }

    /// Returns whether each of the three stars is earned.
    pub fn all(self) -> [bool; 3] {
        [true, self.no_life_lost, self.under_par]
    }
}

impl Progress {
    /// Returns the stars of each level of `set`, or `None` for a level that has not been cleared.
    pub fn stars(&self, id: Option<&SetId>, set: &SetFingerprint) -> Vec<Option<Stars>> {
        let cleared = id.and_then(|id| self.sets.get(id)).into_iter().flat_map(|set| &set.cleared);
        let by_key: HashMap<_, _> =
            cleared.map(|cleared| (cleared.level.key(), cleared.stars)).collect();
        set.levels.iter().map(|level| by_key.get(&level.key()).copied()).collect()
    }

    pub fn award(&mut self, id: &SetId, level: &LevelFingerprint, stars: Stars) {
        self.sets.entry(id.clone()).or_default().award(level, stars, &[]);
    }

    pub fn bests(
        &self,
        id: &SetId,
        level: &LevelFingerprint,
        table_key: ScoreTableKey,
    ) -> Option<Bests> {
        let cleared = self.sets.get(id)?.cleared.iter().find(|cleared| cleared.level == *level)?;
        cleared.bests.iter().copied().find(|bests| bests.table_key == table_key)
    }

    pub(super) fn add_bests(&mut self, id: &SetId, level: &LevelFingerprint, bests: Bests) {
        self.sets.entry(id.clone()).or_default().award(level, Stars::default(), &[bests]);
    }

    /// Returns the replay ids of all bests.
    pub(super) fn replays(&self) -> impl Iterator<Item = u64> {
        let all =
            self.sets.values().flat_map(|set| &set.cleared).flat_map(|cleared| &cleared.bests);
        all.flat_map(Bests::replays)
    }

    pub fn title(&self, id: &SetId) -> String {
        let known = self.sets.get(id).filter(|set| set.fingerprint.is_some());
        known.map_or_else(|| id.to_string(), |set| set.title.clone())
    }

    /// Returns the set's title, followed by its file name if another set has the same title.
    pub fn label(&self, id: &SetId) -> String {
        let title = self.title(id);
        let is_title_ambiguous =
            self.sets.iter().any(|(other, set)| other != id && set.title == title);
        match self.sets.get(id).and_then(|set| set.file.as_ref()).filter(|_| is_title_ambiguous) {
            Some(file) => format!("{title} ({})", file_name(Path::new(file))),
            None => crate::level::builtin::translated_title(&title),
        }
    }

    pub fn mark_played(&mut self, id: &SetId) {
        self.recent.retain(|other| other != id);
        self.recent.insert(0, id.clone());
        self.recent.truncate(MAX_RECENT_SETS);
    }

    pub fn is_explained(&self, id: &str) -> bool {
        self.explained.contains(id)
    }

    pub fn mark_explained(&mut self, id: &str) {
        self.explained.insert(id.into());
    }

    /// Returns the id of the known set that best matches `set`: an edit of the same file, an exact
    /// copy, or a similar set whose old file no longer exists.
    pub(super) fn find(&self, set: &SetFingerprint, disk: &Disk) -> Option<SetId> {
        let Some(file) = &set.file else { return Some(set.title.as_str().into()) };
        let fingerprint = set.fingerprint();
        let rank = |known: &KnownSet| {
            let (theirs, their_file) = known.fingerprint.as_ref().zip(known.file.as_ref())?;
            let similarity = fingerprint.similarity(theirs);
            let same_title = known.title == set.title;
            let is_edit = their_file == file && (same_title || similarity > 0);
            let is_copy = *theirs == fingerprint;
            let is_similar = similarity >= MIN_SIMILARITY_PERCENT || (same_title && similarity > 0);
            let has_moved = is_similar && !disk.is_taken(Path::new(their_file));
            // Ranks are compared as tuples, so an edit beats a copy, and a copy beats a moved set.
            (is_copy || is_edit || has_moved).then_some((is_edit, is_copy, similarity))
        };
        let ranked = self.sets.iter().filter_map(|(id, known)| Some((rank(known)?, id)));
        ranked.max().map(|(_, id)| id.clone())
    }

    /// Returns an unused id for a new set. The first set of each name gets that name as its id,
    /// because version 1 stored scores by name.
    pub(super) fn free_id(&self, name: &str) -> SetId {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut ids = [name.to_owned()].into_iter().chain(numbered).map(|id| id.as_str().into());
        let is_free = |id: &SetId| self.sets.get(id).is_none_or(|set| set.fingerprint.is_none());
        ids.find(is_free).expect("there are fewer sets than numbers")
    }

    /// Returns whether a set that has no id yet would start with stars. They can come from version
    /// 1 of the file, or from the set that this one was copied from.
    pub(super) fn would_inherit_stars(&self, set: &SetFingerprint) -> bool {
        self.version_1_stars.contains_key(&set.name()) || self.original_of(set).is_some()
    }

    pub(super) fn is_up_to_date(&self, id: &SetId, set: &SetFingerprint, disk: &Disk) -> bool {
        self.sets.get(id).is_some_and(|known| {
            let mut updated = known.clone();
            updated.update_set(set, disk);
            updated == *known
        })
    }

    /// Records `set` as the current contents of the set with this id.
    pub(super) fn update_set(&mut self, id: &SetId, set: &SetFingerprint, disk: &Disk) {
        // A copy that becomes a separate set starts with the stars of its original.
        let original = self.original_of(set).filter(|_| !self.sets.contains_key(id));
        let initial = KnownSet {
            cleared: original.map(|set| set.cleared.clone()).unwrap_or_default(),
            ..KnownSet::default()
        };
        let known = self.sets.entry(id.clone()).or_insert(initial);
        let old_stars =
            self.version_1_stars.get(&set.name()).filter(|_| known.fingerprint.is_none());
        for (&number, &stars) in old_stars.into_iter().flatten() {
            if let Some(level) = set.levels.get((number as usize).wrapping_sub(1)) {
                known.award(level, stars, &[]);
            }
        }
        known.update_set(set, disk);
    }

    /// Returns the known set that `set`'s file was once an identical copy of.
    fn original_of(&self, set: &SetFingerprint) -> Option<&KnownSet> {
        let file = set.file.as_ref()?;
        self.sets.values().find(|known| known.copies.contains(file))
    }
}

impl KnownSet {
    /// Adds stars and bests to a level. Stars are never lost, and a best stays until it is beaten.
    fn award(&mut self, level: &LevelFingerprint, won: Stars, new_bests: &[Bests]) {
        let Some(ClearedLevel { stars, bests, .. }) =
            self.cleared.iter_mut().find(|cleared| cleared.level == *level)
        else {
            self.cleared.push(ClearedLevel {
                level: level.clone(),
                stars: won,
                bests: new_bests.into(),
            });
            return;
        };
        stars.add(won);
        for &new in new_bests {
            match bests.iter_mut().find(|old| old.table_key == new.table_key) {
                Some(old) => old.merge(new),
                None => bests.push(new),
            }
        }
    }

    /// Updates this entry to match `set`. If a cleared level is no longer in the set, its progress
    /// moves to the edited version of that level. If there is no edited version, the progress is
    /// kept in case the level returns.
    fn update_set(&mut self, set: &SetFingerprint, disk: &Disk) {
        if self.file != set.file
            && self.file.as_ref().is_some_and(|file| disk.is_taken(Path::new(file)))
        {
            // The original file still exists, so `set` is only a copy.
            self.copies.extend(set.file.clone());
            return;
        }
        let current_keys: HashSet<u64> = set.levels.iter().map(LevelFingerprint::key).collect();
        let is_missing = |cleared: &mut ClearedLevel| !current_keys.contains(&cleared.level.key());
        let missing_levels: Vec<ClearedLevel> = self.cleared.extract_if(.., is_missing).collect();
        for missing in missing_levels {
            let level = self.find_edited_level(&missing.level, set).unwrap_or(&missing.level);
            self.award(level, missing.stars, &missing.bests);
        }
        self.title = set.name();
        self.file.clone_from(&set.file);
        self.fingerprint = Some(set.fingerprint());
        self.levels = set.level_keys();
    }

    /// Returns the level of `set` that is most likely to be an edit of the level `missing`.
    fn find_edited_level<'a>(
        &self,
        missing: &LevelFingerprint,
        set: &'a SetFingerprint,
    ) -> Option<&'a LevelFingerprint> {
        let levels_with_title =
            set.levels.iter().filter(|level| level.title == missing.title).count();
        let rank = |level: &LevelFingerprint| {
            let same_bricks = level.bricks == missing.bricks;
            let similarity = level.bricks.similarity(&missing.bricks);
            let same_title =
                level.title == missing.title && !level.title.is_empty() && levels_with_title == 1;
            // A level that was already in the set is not an edit, however similar it is.
            let is_new = !self.levels.0.contains(&(level.key() as u32));
            let is_match =
                same_bricks || same_title || (is_new && similarity >= MIN_SIMILARITY_PERCENT);
            is_match.then_some((is_new, same_bricks, same_title, similarity))
        };
        let ranked = set.levels.iter().filter_map(|level| Some((rank(level)?, level)));
        ranked.max_by_key(|&(rank, _)| rank).map(|(_, level)| level)
    }
}

impl Json for Progress {
    const NAME: &str = "progress.json";
    const VERSION: u64 = 2;

    fn migrate(json: &[u8]) -> serde_json::Result<Progress> {
        #[derive(Deserialize)]
        struct Version1 {
            sets: BTreeMap<String, BTreeMap<u32, Stars>>,
            explained: BTreeSet<String>,
        }
        let old: Version1 = serde_json::from_slice(json)?;
        // Version 1 stored each tip's English name instead of its id.
        let explained = old
            .explained
            .iter()
            .map(|name| match name.as_str() {
                "Extra ball" => "ExtraBall",
                "Extra life" => "Life",
                "Gold rush" => "GoldRush",
                "More time" => "Extend",
                name => name.split(' ').next().unwrap_or(name),
            })
            .map(str::to_owned);
        Ok(Progress {
            version_1_stars: old.sets,
            explained: explained.collect(),
            ..Progress::default()
        })
    }
}
