//! The folders in which this operating system keeps settings, data and downloads.

use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};

const LBREAKOUT_FOLDERS: [&str; 4] = [
    "/usr/share/games/lbreakouthd/levels",
    "/usr/share/lbreakouthd/levels",
    "/usr/local/share/lbreakouthd/levels",
    "/usr/share/games/lbreakout2/levels",
];

#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds everything except the settings.
    pub data: PathBuf,
}

impl Folders {
    /// Returns the system's standard folders. If `data_dir` is given, it is used for everything.
    pub fn new(data_dir: Option<&Path>) -> Folders {
        let (config, data) = match (data_dir, ProjectDirs::from("", "", "carom")) {
            (Some(folder), _) => (folder.to_owned(), folder.to_owned()),
            _ if super::IS_BROWSER => ("/carom".into(), "/carom".into()),
            (None, Some(standard)) => {
                (standard.config_dir().to_owned(), standard.data_dir().to_owned())
            }
            (None, None) => (".carom".into(), ".carom".into()),
        };
        Folders { config, data }
    }
}

/// Opens a folder in the system's file manager. Returns whether a file manager could be started.
pub fn open_in_file_manager(folder: &Path) -> bool {
    cfg_select! {
        target_family = "wasm" => {
            _ = folder;
            false
        }
        _ => open::that_detached(crate::files::absolute(folder)).is_ok(),
    }
}

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

/// The player's Downloads folder, or else their home folder.
pub fn downloads() -> PathBuf {
    let downloads = UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
    downloads.filter(|folder| folder.is_dir()).or_else(home).unwrap_or_default()
}

/// Resolves a path that the player has typed. `~/` is the home folder, and a relative path starts
/// from `folder`.
pub fn resolve_typed_path(text: &str, folder: &Path) -> PathBuf {
    match text.strip_prefix("~/").zip(home()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(text),
    }
}

/// Returns the folders that may hold LBreakout's level sets, with the player's own folder first.
pub fn lbreakout_levels() -> impl Iterator<Item = PathBuf> {
    let user_folder = home().map(|home| home.join(".lbreakouthd/levels"));
    user_folder.into_iter().chain(LBREAKOUT_FOLDERS.map(PathBuf::from))
}
