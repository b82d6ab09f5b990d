//! Finding the level sets on this machine.

use std::fs;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::file::FileError;
use crate::level::{self, LevelSet};

const LBREAKOUT_FOLDERS: [&str; 2] =
    ["/usr/share/games/lbreakouthd/levels", "/usr/share/games/lbreakout2/levels"];
const LBREAKOUT_IN_HOME: &str = ".lbreakouthd/levels";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    BuiltIn,
    Own,
    LBreakout,
}

#[derive(Clone, Debug)]
pub struct Shelved {
    pub set: LevelSet,
    pub source: Source,
    pub path: Option<PathBuf>,
}

/// The player's own sets and then LBreakout's, each read when it is asked for.
pub fn find_sets(own: &Path) -> impl Iterator<Item = Result<Shelved, FileError>> + use<> {
    let in_home = BaseDirs::new().map(|folders| folders.home_dir().join(LBREAKOUT_IN_HOME));
    let mut theirs: Vec<PathBuf> = in_home
        .into_iter()
        .chain(LBREAKOUT_FOLDERS.map(PathBuf::from))
        .flat_map(|folder| files_in(&folder))
        .collect();
    // Sets named so are arenas for network play, and the two games share most of the others.
    theirs.retain(|path| !name(path).starts_with("n_"));
    theirs.sort_by_key(|path| name(path));
    theirs.dedup_by_key(|path| name(path));

    let paths = files_in(own)
        .into_iter()
        .map(|path| (path, Source::Own))
        .chain(theirs.into_iter().map(|path| (path, Source::LBreakout)));
    paths.map(|(path, source)| {
        Ok(Shelved { set: level::load(&path)?.set, source, path: Some(path) })
    })
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = all
        .filter(|path| path.is_file() && !name(path).starts_with('.') && !name(path).ends_with('~'))
        .collect();
    files.sort_by_key(|path| name(path));
    files
}
