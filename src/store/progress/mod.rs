//! The sets that the player has met, the stars and bests won in them, and what has been explained.

mod merge;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, Hashes, LevelFingerprint, SetFingerprint};
use super::json::Json;
use super::{Bests, League};
use crate::game::Game;
use crate::platform::disk::{Disk, file_name};
use crate::replay::SetId;

/// The likeness, in percent, from which an edited level or a moved set is the same one.
const ALIKE: usize = 50;
const RECENT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    sets: BTreeMap<SetId, KnownSet>,
    /// Version 1's stars, by a set's name and a level's number. Each set of that name
    /// gets them when it is first seen, since only then are its levels known.
    numbered: BTreeMap<String, BTreeMap<u32, Stars>>,
    /// The ids of the bricks, bonuses and moves that have been explained.
    explained: BTreeSet<String>,
    #[serde(default)]
    pub favourites: BTreeSet<SetId>,
    /// The sets last played, the latest first.
    #[serde(default)]
    pub recent: Vec<SetId>,
}

/// A set as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct KnownSet {
    title: String,
    /// `None` for a built-in set.
    file: Option<String>,
    /// Other files that have held the very same levels. One that changes becomes a set of its own.
    copies: BTreeSet<String>,
    /// `None` for a set that has only been met in a save.
    fingerprint: Option<Fingerprint>,
    levels: Hashes,
    cleared: Vec<Cleared>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Cleared {
    level: LevelFingerprint,
    stars: Stars,
    bests: Vec<Bests>,
}

/// The stars of a cleared level, beside the one for clearing it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars {
    pub no_life_lost: bool,
    pub under_par: bool,
}

impl Stars {
    /// The stars for the level that `game` has just cleared.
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

    pub fn all(self) -> [bool; 3] {
        [true, self.no_life_lost, self.under_par]
    }
}

impl Progress {
    /// For each level of `set`, its stars if it has been cleared.
    pub fn stars(&self, id: Option<&SetId>, set: &SetFingerprint) -> Vec<Option<Stars>> {
        let cleared = id.and_then(|id| self.sets.get(id)).into_iter().flat_map(|set| &set.cleared);
        let by_key: HashMap<_, _> = cleared.map(|won| (won.level.key(), won.stars)).collect();
        set.levels.iter().map(|level| by_key.get(&level.key()).copied()).collect()
    }

    pub fn award(&mut self, id: &SetId, level: &LevelFingerprint, stars: Stars) {
        self.sets.entry(id.clone()).or_default().award(level, stars, &[]);
    }

    pub fn bests(&self, id: &SetId, level: &LevelFingerprint, league: League) -> Option<Bests> {
        let cleared = self.sets.get(id)?.cleared.iter().find(|cleared| cleared.level == *level)?;
        cleared.bests.iter().copied().find(|bests| bests.league == league)
    }

    pub(super) fn add_bests(&mut self, id: &SetId, level: &LevelFingerprint, bests: Bests) {
        self.sets.entry(id.clone()).or_default().award(level, Stars::default(), &[bests]);
    }

    /// The ids of the replays of every best.
    pub(super) fn replays(&self) -> impl Iterator<Item = u64> {
        let all = self.sets.values().flat_map(|set| &set.cleared).flat_map(|won| &won.bests);
        all.flat_map(Bests::replays)
    }

    pub fn title(&self, id: &SetId) -> String {
        let known = self.sets.get(id).filter(|set| set.fingerprint.is_some());
        known.map_or_else(|| id.to_string(), |set| set.title.clone())
    }

    /// The title, with the file's name if another set has that title too.
    pub fn label(&self, id: &SetId) -> String {
        let title = self.title(id);
        let is_shared = self.sets.iter().any(|(other, set)| other != id && set.title == title);
        match self.sets.get(id).and_then(|set| set.file.as_ref()).filter(|_| is_shared) {
            Some(file) => format!("{title} ({})", file_name(Path::new(file))),
            None => crate::level::builtin::translated_title(&title),
        }
    }

    pub fn note_played(&mut self, id: &SetId) {
        self.recent.retain(|other| other != id);
        self.recent.insert(0, id.clone());
        self.recent.truncate(RECENT);
    }

    pub fn is_explained(&self, id: &str) -> bool {
        self.explained.contains(id)
    }

    pub fn explain(&mut self, id: &str) {
        self.explained.insert(id.into());
    }

    /// The known set that `set` is, or is an edit of.
    pub(super) fn find(&self, set: &SetFingerprint, disk: &Disk) -> Option<SetId> {
        let Some(file) = &set.file else { return Some(set.title.as_str().into()) };
        let fingerprint = set.fingerprint();
        let rank = |known: &KnownSet| {
            let (theirs, their_file) = known.fingerprint.as_ref().zip(known.file.as_ref())?;
            let (likeness, same_title) = (fingerprint.likeness(theirs), known.title == set.title);
            let is_edit = their_file == file && (same_title || likeness > 0);
            let is_copy = *theirs == fingerprint;
            let has_moved = (likeness >= ALIKE || same_title && likeness > 0)
                && !disk.is_taken(Path::new(their_file));
            (is_copy || is_edit || has_moved).then_some((is_edit, is_copy, likeness))
        };
        let ranked = self.sets.iter().filter_map(|(id, known)| Some((rank(known)?, id)));
        ranked.max().map(|(_, id)| id.clone())
    }

    /// A new set's id. The first of each name gets that name, under which version 1 kept its scores.
    pub(super) fn free_id(&self, name: &str) -> SetId {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut ids = [name.to_owned()].into_iter().chain(numbered).map(|id| id.as_str().into());
        let is_free = |id: &SetId| self.sets.get(id).is_none_or(|set| set.fingerprint.is_none());
        ids.find(is_free).expect("there are fewer sets than numbers")
    }

    /// Whether a set that is not known would start with stars.
    pub(super) fn would_inherit_stars(&self, set: &SetFingerprint) -> bool {
        self.numbered.contains_key(&set.name()) || self.original_of(set).is_some()
    }

    pub(super) fn is_up_to_date(&self, id: &SetId, set: &SetFingerprint, disk: &Disk) -> bool {
        self.sets.get(id).is_some_and(|known| {
            let mut noted = known.clone();
            noted.note(set, disk);
            noted == *known
        })
    }

    /// Takes `set` as what `id` now is.
    pub(super) fn note(&mut self, id: &SetId, set: &SetFingerprint, disk: &Disk) {
        // A copy that has become a set of its own starts with the stars that it showed.
        let original = self.original_of(set).filter(|_| !self.sets.contains_key(id));
        let first = KnownSet {
            cleared: original.map(|set| set.cleared.clone()).unwrap_or_default(),
            ..KnownSet::default()
        };
        let known = self.sets.entry(id.clone()).or_insert(first);
        let numbered = self.numbered.get(&set.name()).filter(|_| known.fingerprint.is_none());
        for (&number, &stars) in numbered.into_iter().flatten() {
            if let Some(level) = set.levels.get((number as usize).wrapping_sub(1)) {
                known.award(level, stars, &[]);
            }
        }
        known.note(set, disk);
    }

    fn original_of(&self, set: &SetFingerprint) -> Option<&KnownSet> {
        let file = set.file.as_ref()?;
        self.sets.values().find(|known| known.copies.contains(file))
    }
}

impl KnownSet {
    /// Stars once won are kept, and so is a best until it is beaten.
    fn award(&mut self, level: &LevelFingerprint, won: Stars, new_bests: &[Bests]) {
        let Some(Cleared { stars, bests, .. }) =
            self.cleared.iter_mut().find(|cleared| cleared.level == *level)
        else {
            return self.cleared.push(Cleared {
                level: level.clone(),
                stars: won,
                bests: new_bests.into(),
            });
        };
        stars.add(won);
        for &new in new_bests {
            match bests.iter_mut().find(|old| old.league == new.league) {
                Some(old) => old.merge(new),
                None => bests.push(new),
            }
        }
    }

    /// The stars of a level that is gone move to the one that it has become, or wait for its return.
    fn note(&mut self, set: &SetFingerprint, disk: &Disk) {
        if self.file != set.file
            && self.file.as_ref().is_some_and(|file| disk.is_taken(Path::new(file)))
        {
            return self.copies.extend(set.file.clone());
        }
        let present: HashSet<u64> = set.levels.iter().map(LevelFingerprint::key).collect();
        let is_gone = |cleared: &mut Cleared| !present.contains(&cleared.level.key());
        for gone in Vec::from_iter(self.cleared.extract_if(.., is_gone)) {
            self.award(
                self.successor(&gone.level, set).unwrap_or(&gone.level),
                gone.stars,
                &gone.bests,
            );
        }
        self.title = set.name();
        self.file.clone_from(&set.file);
        (self.fingerprint, self.levels) = (Some(set.fingerprint()), set.level_keys());
    }

    fn successor<'a>(
        &self,
        gone: &LevelFingerprint,
        set: &'a SetFingerprint,
    ) -> Option<&'a LevelFingerprint> {
        let namesakes = set.levels.iter().filter(|level| level.title == gone.title).count();
        let rank = |level: &LevelFingerprint| {
            let (same_bricks, likeness) =
                (level.bricks == gone.bricks, level.bricks.likeness(&gone.bricks));
            let same_title = level.title == gone.title && !level.title.is_empty() && namesakes == 1;
            // A level that was there beside it is not an edit of it, however alike.
            let is_new = !self.levels.0.contains(&(level.key() as u32));
            let fits = same_bricks || same_title || is_new && likeness >= ALIKE;
            fits.then_some((is_new, same_bricks, same_title, likeness))
        };
        let ranked = set.levels.iter().filter_map(|level| Some((rank(level)?, level)));
        ranked.max_by_key(|&(rank, _)| rank).map(|(_, level)| level)
    }
}

impl Json for Progress {
    const NAME: &str = "progress.json";
    const VERSION: u64 = 2;

    fn migrate(text: &str) -> serde_json::Result<Progress> {
        #[derive(Deserialize)]
        struct Version1 {
            sets: BTreeMap<String, BTreeMap<u32, Stars>>,
            explained: BTreeSet<String>,
        }
        let old: Version1 = serde_json::from_str(text)?;
        // It kept the English names.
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
        Ok(Progress { numbered: old.sets, explained: explained.collect(), ..Progress::default() })
    }
}
