//! Every set that can be played, and the search through them.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::app::session::set_name;
use crate::file::FileError;
use crate::game::Mode;
use crate::level::builtin;
use crate::store::{Shelved, Source, find_sets};

pub struct Entry {
    pub shelved: Shelved,
    pub mode: Mode,
    /// The name of its scores and progress.
    pub name: String,
    /// For each level, all that a search can match, folded.
    words: Vec<String>,
}

pub struct Shelf {
    pub entries: Vec<Entry>,
    /// Each entry with a match, and its levels that match.
    pub found: Vec<(usize, Vec<usize>)>,
    /// The sets still being read on another thread.
    incoming: Option<Receiver<Result<Entry, FileError>>>,
}

/// Without case or accents, so that "ecole" finds "École".
fn folded(text: &str) -> String {
    text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

impl Entry {
    fn new(shelved: Shelved, mode: Mode) -> Entry {
        let set = &shelved.set;
        let words = set
            .levels
            .iter()
            .map(|level| folded(&format!("{} {} {}", set.title, level.title, level.author)))
            .collect();
        Entry { name: set_name(set, shelved.path.is_some()), mode, words, shelved }
    }

    /// The levels that have every word of `query`.
    fn matches(&self, query: &str) -> Vec<usize> {
        let query = folded(query);
        (0..self.words.len())
            .filter(|&level| query.split_whitespace().all(|word| self.words[level].contains(word)))
            .collect()
    }
}

impl Shelf {
    /// The built-in sets at once, with those in `own` and LBreakout's to come.
    pub fn new(own: PathBuf) -> Shelf {
        let (sender, incoming) = channel();
        thread::spawn(move || {
            find_sets(&own).try_for_each(|found| {
                sender.send(found.map(|shelved| Entry::new(shelved, Mode::Campaign))).ok()
            })
        });
        let built_in = [(builtin::campaign(), Mode::Campaign), (builtin::swarm(), Mode::Swarm)];
        let entries = built_in
            .map(|(set, mode)| {
                Entry::new(Shelved { set, source: Source::BuiltIn, path: None }, mode)
            })
            .into();
        let mut shelf = Shelf { entries, found: Vec::new(), incoming: Some(incoming) };
        shelf.search("");
        shelf
    }

    pub fn is_filling(&self) -> bool {
        self.incoming.is_some()
    }

    /// Takes in the sets that have been read, and returns why any could not be.
    pub fn fill(&mut self, query: &str) -> Vec<FileError> {
        let (known, mut errors) = (self.entries.len(), Vec::new());
        while let Some(incoming) = &self.incoming {
            match incoming.try_recv() {
                Ok(Ok(entry)) => self.entries.push(entry),
                Ok(Err(error)) => errors.push(error),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.incoming = None,
            }
        }
        if self.entries.len() > known {
            self.search(query);
        }
        errors
    }

    pub fn search(&mut self, query: &str) {
        let all = self.entries.iter().map(|entry| entry.matches(query)).enumerate();
        self.found = all.filter(|(_, levels)| !levels.is_empty()).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_ignores_case_accents_and_the_order_of_words() {
        let text = "version = 1\ntitle = 'Paris'\nlevel = [{ title = 'École', author = 'Zoë', bricks = '' }, { title = 'Gare', bricks = '' }]";
        let set = crate::level::read(text).unwrap();
        let entry = Entry::new(Shelved { set, source: Source::Own, path: None }, Mode::Campaign);
        assert_eq!(
            ["ZOE ecole", "paris", "gare zoe"].map(|query| entry.matches(query)),
            [vec![0], vec![0, 1], vec![]]
        );
    }
}
