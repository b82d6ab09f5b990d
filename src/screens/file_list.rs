//! Choosing a file: from a list of the Downloads folder, by typing a path, or with a browser's
//! chooser.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{Background, Next, Screen};
use crate::language::tr;
use crate::level::printable;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::folders::resolve_typed_path;
use crate::platform::window::PlatformCommand;
use crate::session::Session;
use crate::store::disk::{Disk, downloads, file_name};
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

/// The function that is called with the file that the player has chosen.
type OnChosen = fn(&Path, &mut Ui, &mut Session) -> Next;

pub struct FileList {
    title: &'static str,
    files: Vec<PathBuf>,
    /// If no file has exactly the typed name, each of these extensions is added to it in turn.
    extensions: Vec<&'static str>,
    on_chosen: OnChosen,
    menu: Menu,
    prompt: Option<Prompt>,
}

impl FileList {
    /// Opens the list of the downloaded files that have one of `extensions`, newest first.
    ///
    /// In a browser, this opens the browser's file chooser instead. The chosen file then arrives as
    /// a dropped file, so `on_chosen` is not called.
    pub fn choose(
        title: &'static str,
        extensions: &[&'static str],
        on_chosen: OnChosen,
        ui: &mut Ui,
        session: &Session,
    ) -> Next {
        if !HAS_FILE_PATHS {
            ui.send_command(PlatformCommand::ChooseFile);
            return Next::Stay;
        }
        let disk = session.profile.store().disk();
        let mut files = disk.list(&downloads()).unwrap_or_default();
        files.retain(|path| {
            extensions.iter().any(|&known| path.extension() == Some(known.as_ref()))
        });
        files.sort_by_cached_key(|path| {
            Reverse(disk.info(path).ok().flatten().map(|info| info.modified))
        });
        let extensions = extensions.to_vec();
        Next::push_private(FileList {
            title,
            files,
            extensions,
            on_chosen,
            menu: Menu::default(),
            prompt: None,
        })
    }

    fn path_for(&self, text: &str, disk: &Disk) -> PathBuf {
        let typed = resolve_typed_path(text, &downloads());
        let completed =
            self.extensions.iter().map(|extension| typed.with_added_extension(extension));
        let mut candidates = [typed.clone()].into_iter().chain(completed);
        candidates.find(|path| disk.is_taken(path)).unwrap_or(typed.clone())
    }
}

pub fn prompt_for_path(title: &'static str, fallback: String) -> Prompt {
    let note = tr!(
        "Type the name of a file in your {0} folder, or a whole path.",
        file_name(&downloads())
    );
    Prompt { title, note, text: String::new(), fallback }
}

impl Screen for FileList {
    fn background(&self) -> Background {
        if self.prompt.is_some() { Background::DimBackdrop(None) } else { Background::BesideMenu }
    }

    fn uses_letter_keys(&self) -> bool {
        self.prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        if let Some(mut prompt) = self.prompt.take() {
            match prompt.show(ui) {
                Answer::Given(text) if !text.is_empty() => {
                    let path = self.path_for(&text, session.profile.store().disk());
                    return (self.on_chosen)(&path, ui, session);
                }
                Answer::Given(_) | Answer::Waiting => self.prompt = Some(prompt),
                Answer::Cancelled => {}
            }
            return Next::Stay;
        }
        let row = |(index, path): (usize, &PathBuf)| {
            Row::new(
                Some(index),
                printable(&path.file_stem().unwrap_or_default().to_string_lossy()),
            )
        };
        let mut rows: Vec<_> = self.files.iter().enumerate().map(row).collect();
        rows.push(Row::new(None, tr("Another file…")));
        let intro = tr!(
            "These files are in your {0} folder. You can also drop a file on the window.",
            file_name(&downloads())
        );
        let (wants_back, choice) = self.menu.show_screen(ui, self.title, &intro, &rows);
        match choice {
            Some((Some(index), _)) => return (self.on_chosen)(&self.files[index], ui, session),
            Some((None, _)) => self.prompt = Some(prompt_for_path(self.title, String::new())),
            None => {}
        }
        Next::back_if(wants_back)
    }
}
