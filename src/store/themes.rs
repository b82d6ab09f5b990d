//! The player's own themes, read again whenever their files change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use strum::VariantArray;

use super::Store;
use super::library::files_in;
use super::settings::SettingsFile;
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::level::{Palette, printable};
use crate::platform::disk::{Disk, Info};
use crate::theme::{self, Theme};

const MAX_THEMES: usize = 100;

#[derive(Default)]
pub struct Themes {
    /// By the name of their file, in lower case.
    own: BTreeMap<String, Own>,
    has_folder: bool,
}

struct Own {
    file: Option<Info>,
    /// As it last could be read.
    theme: Option<Arc<Theme>>,
}

impl Themes {
    /// The theme that is `chosen`, if there is one of that name, or else that of `place`.
    /// One of the player's that is named after a place stands in for it.
    pub fn get(&self, chosen: &str, place: Palette) -> &Arc<Theme> {
        let own = |name: &str| self.own.get(name)?.theme.as_ref();
        let place = chosen.parse().unwrap_or(place);
        own(chosen).or_else(|| own(&name_of(place))).unwrap_or(Theme::built_in(place))
    }

    /// All that can be chosen.
    pub fn names(&self) -> Vec<String> {
        let own = self.own.keys().filter(|name| name.parse::<Palette>().is_err()).cloned();
        Palette::VARIANTS.iter().copied().map(name_of).chain(own).collect()
    }

    pub fn has_folder(&self) -> bool {
        self.has_folder
    }

    /// Returns what is wrong in the files that have changed.
    pub(super) fn refresh(&mut self, disk: &Disk, folder: &Path) -> Vec<FileError> {
        let (mut known, mut errors) = (std::mem::take(&mut self.own), Vec::new());
        self.has_folder = disk.is_taken(folder);
        let is_theme =
            |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        for path in
            files_in(disk, folder).into_iter().filter(|path| is_theme(path)).take(MAX_THEMES)
        {
            let name =
                printable(&path.file_stem().unwrap_or_default().to_string_lossy()).to_lowercase();
            if self.own.contains_key(&name) {
                continue;
            }
            let file = disk.info(&path).ok().flatten();
            let mut own = known.remove(&name).unwrap_or(Own { file: None, theme: None });
            if std::mem::replace(&mut own.file, file) != file {
                let read = |bytes: Vec<u8>| {
                    theme::read(&bytes, name.parse().unwrap_or_default())
                        .map_err(|fault| fault.in_file(&path))
                };
                match disk.read(&path, theme::MAX_FILE_BYTES).and_then(read) {
                    Ok((theme, faults)) => {
                        own.theme = Some(theme.into());
                        errors.extend(faults.into_iter().map(|fault| fault.in_file(&path)));
                    }
                    Err(error) => errors.push(error),
                }
            }
            self.own.insert(name, own);
        }
        errors
    }
}

impl Store {
    /// Gives a notice if the settings name a theme that does not exist.
    pub fn check_chosen_theme(&self) {
        let chosen = &self.settings.theme;
        let names = self.themes.names();
        if !chosen.is_empty() && !names.contains(chosen) {
            let cause =
                tr!("\"{0}\" cannot be \"{1}\": use {2}", "theme", chosen, names.join(", "));
            self.files.tell(Fault::new(cause).in_file(&self.files.path::<SettingsFile>()));
        }
    }
}

fn name_of(place: Palette) -> String {
    place.to_string().to_lowercase()
}
