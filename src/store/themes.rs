//! The player's own themes, read again whenever their files change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use strum::VariantArray;

use super::Store;
use super::disk::Disk;
use super::library::files_in;
use super::settings::SettingsFile;
use crate::file::{Diagnostic, FileError};
use crate::language::tr;
use crate::level::theme::{self, Theme};
use crate::level::{Palette, printable};
use crate::platform::files::FileInfo;

const MAX_THEMES: usize = 100;

#[derive(Default)]
pub struct Themes {
    /// The player's themes, by file name in lower case.
    custom: BTreeMap<String, CustomTheme>,
    has_folder: bool,
}

struct CustomTheme {
    file_info: Option<FileInfo>,
    /// The theme from the last successful read of the file. It stays in use while the file is
    /// invalid.
    theme: Option<Arc<Theme>>,
}

impl Themes {
    /// Returns the theme named `chosen` if there is one, and otherwise the theme of `palette`. A
    /// player's theme that is named after a palette replaces that palette's built-in theme.
    pub fn get(&self, chosen: &str, palette: Palette) -> &Arc<Theme> {
        let custom = |name: &str| self.custom.get(name)?.theme.as_ref();
        let palette = chosen.parse().unwrap_or(palette);
        custom(chosen).or_else(|| custom(&name_of(palette))).unwrap_or(Theme::built_in(palette))
    }

    /// Returns the names of all themes that can be chosen.
    pub fn names(&self) -> Vec<String> {
        let custom = self.custom.keys().filter(|name| name.parse::<Palette>().is_err()).cloned();
        Palette::VARIANTS.iter().copied().map(name_of).chain(custom).collect()
    }

    pub fn has_folder(&self) -> bool {
        self.has_folder
    }

    /// Reloads the files that have changed, and returns the errors in them.
    pub(super) fn refresh(&mut self, disk: &Disk, folder: &Path) -> Vec<FileError> {
        let mut previous = std::mem::take(&mut self.custom);
        let mut errors = Vec::new();
        self.has_folder = disk.is_taken(folder);
        let is_theme = |path: &Path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        };
        let theme_files = files_in(disk, folder).into_iter().filter(|path| is_theme(path));
        for path in theme_files.take(MAX_THEMES) {
            let name =
                printable(&path.file_stem().unwrap_or_default().to_string_lossy()).to_lowercase();
            if self.custom.contains_key(&name) {
                continue;
            }
            let file_info = disk.info(&path).ok().flatten();
            let mut custom =
                previous.remove(&name).unwrap_or(CustomTheme { file_info: None, theme: None });
            if custom.file_info != file_info {
                custom.file_info = file_info;
                let read = |bytes: Vec<u8>| {
                    theme::read(&bytes, name.parse().unwrap_or_default())
                        .map_err(|diagnostic| diagnostic.in_file(&path))
                };
                match disk.read(&path, theme::MAX_FILE_BYTES).and_then(read) {
                    Ok((theme, warnings)) => {
                        custom.theme = Some(theme.into());
                        errors.extend(warnings.into_iter().map(|warning| warning.in_file(&path)));
                    }
                    Err(error) => errors.push(error),
                }
            }
            self.custom.insert(name, custom);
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
            self.files.notify(Diagnostic::new(cause).in_file(&self.files.path::<SettingsFile>()));
        }
    }
}

fn name_of(palette: Palette) -> String {
    palette.to_string().to_lowercase()
}
