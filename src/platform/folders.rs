//! Where this system keeps things.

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
    /// For the settings.
    pub config: PathBuf,
    /// For all else.
    pub data: PathBuf,
}

impl Folders {
    /// The usual folders, or `data_dir` for everything.
    pub fn new(data_dir: Option<&Path>) -> Folders {
        let (config, data) = match (data_dir, ProjectDirs::from("", "", "carom")) {
            (Some(folder), _) => (folder.to_owned(), folder.to_owned()),
            _ if super::IS_BROWSER => ("/carom".into(), "/carom".into()),
            (None, Some(usual)) => (usual.config_dir().to_owned(), usual.data_dir().to_owned()),
            (None, None) => (".carom".into(), ".carom".into()),
        };
        Folders { config, data }
    }
}

/// Shows a folder in the system's file manager. Tells whether there is one.
pub fn reveal(folder: &Path) -> bool {
    cfg_select! {
        target_family = "wasm" => {
            _ = folder;
            false
        }
        _ => open::that_detached(super::disk::absolute(folder)).is_ok(),
    }
}

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

/// The player's Downloads folder, or else their home folder. Tests get the same one on every machine.
pub fn downloads() -> PathBuf {
    if cfg!(test) {
        return "/data".into();
    }
    let downloads = UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
    downloads.filter(|folder| folder.is_dir()).or_else(home).unwrap_or_default()
}

/// A path that the player has typed. `~/` is the home folder, and a bare name is in `folder`.
pub fn typed_path(text: &str, folder: &Path) -> PathBuf {
    match text.strip_prefix("~/").zip(home()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(text),
    }
}

/// Where LBreakout's sets may be, the player's own first.
pub fn lbreakout_levels() -> impl Iterator<Item = PathBuf> {
    let own = home().map(|home| home.join(".lbreakouthd/levels"));
    own.into_iter().chain(LBREAKOUT_FOLDERS.map(PathBuf::from))
}
