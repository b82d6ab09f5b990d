//! Opens, saves and exports level sets, and turns the names that the author types into paths.

use std::path::{Path, PathBuf};

use macroquad::math::{Rect, vec2};

use super::EditorScreen;
use super::dialogs::{Dialog, PendingAction, PromptField, WorkChoice};
use crate::editor::{Editor, SaveSetError};
use crate::file::FileError;
use crate::language::tr;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::files::folder_of;
use crate::screens::Next;
use crate::session::{Library, LibrarySet, Session};
use crate::store::disk::{file_name, portable_name};
use crate::ui::{Menu, Question, Row, Ui};

impl EditorScreen {
    /// Shows the list of sets to open. Returns whether it stays open.
    pub(super) fn show_set_list(
        &mut self,
        library: &mut Library,
        menu: &mut Menu,
        ui: &mut Ui,
        session: &mut Session,
    ) -> bool {
        library.poll(&mut session.profile);
        let row = |(index, set): (usize, &LibrarySet)| {
            Row::new(Some(index), set.name())
                .detail(tr!("{0} {0:level|levels}", set.set.levels.len()))
        };
        let mut rows: Vec<_> = library.sets.iter().enumerate().map(row).collect();
        if HAS_FILE_PATHS {
            rows.insert(0, Row::new(None, tr("Another file…")));
        }
        let inside = ui.card_or_page(vec2(700.0, 58.0 + ui.menu_height(10)), 18.0);
        let wants_back = ui.heading(tr("Open a level set"), inside);
        match menu.show(ui, &rows, Rect { y: inside.y + 58.0, h: ui.menu_height(10), ..inside }) {
            Some((Some(index), _)) => {
                self.open_set(library.sets[index].open_in_editor(&session.profile), ui, session)
            }
            Some((None, _)) => self.ask_for(PromptField::Open, session),
            None => return !wants_back,
        }
        false
    }

    pub(super) fn open_set(
        &mut self,
        editor: Result<Editor, FileError>,
        ui: &mut Ui,
        session: &Session,
    ) {
        match editor {
            Ok(editor) => {
                self.switch_to(editor);
                // Delete the previous set's draft.
                session.profile.store().save_draft(&self.draft_lock, || None);
            }
            Err(error) => ui.warn(error),
        }
    }

    /// Runs `pending`. If there are unsaved changes, first asks whether to save them.
    pub(super) fn after_asking_to_save(
        &mut self,
        pending: PendingAction,
        session: &mut Session,
    ) -> Next {
        if !self.editor.is_modified() {
            return self.run_pending(pending, session);
        }
        let question = Question::new(
            tr("Save your changes?"),
            "",
            &[(WorkChoice::Keep, tr("Save them")), (WorkChoice::Discard, tr("Discard them"))],
        );
        self.dialogs.push(Dialog::Unsaved(pending, question));
        Next::Stay
    }

    /// Saves the set, and then runs `pending`. Asks for a name if the set has no file yet.
    pub(super) fn save(
        &mut self,
        pending: PendingAction,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        if let Err(error) = self.rename_file(session) {
            ui.warn(error);
            self.ask_for(PromptField::SetTitle, session);
            return Next::Stay;
        }
        match self.editor.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, false, pending, ui, session),
            None => {
                self.ask_for(PromptField::SaveAs(pending), session);
                Next::Stay
            }
        }
    }

    /// Saves the set to `path`. If that is a different file, the set's title changes to the file's
    /// name, so that the two always match.
    pub(super) fn save_under_name(
        &mut self,
        path: &Path,
        may_replace: bool,
        pending: PendingAction,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        if self.editor.path() != Some(path) {
            self.editor.rename_set(path.file_stem().unwrap_or_default().to_string_lossy().into());
        }
        self.save_to(path, may_replace, pending, ui, session)
    }

    /// Renames the set's file to match a new title. Only a file in the player's levels folder is
    /// renamed.
    fn rename_file(&mut self, session: &Session) -> Result<(), FileError> {
        let store = session.profile.store();
        let own_path = self.editor.path().filter(|path| folder_of(path) == store.levels_folder());
        if let Some(path) = own_path.filter(|path| store.disk().is_taken(path))
            && self.editor.is_renamed()
            && !self.editor.title().is_empty()
        {
            let new_path = store.rename_kept(path, self.editor.title())?;
            self.editor.set_path(new_path);
        }
        Ok(())
    }

    fn save_to(
        &mut self,
        path: &Path,
        may_replace: bool,
        pending: PendingAction,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        match self.editor.save(session.profile.store().disk(), path, may_replace) {
            Ok(()) => {
                ui.notify(tr!("Saved as {0}.", path.file_stem().unwrap_or_default().display()));
                return self.run_pending(pending, session);
            }
            Err(SaveSetError::WouldReplace) => {
                let note = tr!(
                    "{0} already holds other levels, which would be lost.",
                    path.file_stem().unwrap_or_default().display()
                );
                let answers = [
                    (WorkChoice::Keep, tr("Choose another name")),
                    (WorkChoice::Discard, tr("Replace it")),
                ];
                let question = Question::new(tr("Replace that file?"), note, &answers);
                self.dialogs.push(Dialog::Replace(path.to_owned(), pending, question));
            }
            Err(SaveSetError::Failed(error)) => {
                ui.warn(error);
                self.ask_for(PromptField::SaveAs(pending), session);
            }
        }
        Next::Stay
    }

    pub(super) fn run_pending(&mut self, pending: PendingAction, session: &mut Session) -> Next {
        match pending {
            PendingAction::Stay => {}
            PendingAction::Open => self
                .dialogs
                .push(Dialog::Open(Library::open(&mut session.profile), Menu::default())),
            PendingAction::Leave => return self.close_set(session),
        }
        Next::Stay
    }

    /// Exports the set in LBreakout's format, to the name or path that the author has typed.
    pub(super) fn export(&mut self, typed: &str, ui: &mut Ui, session: &Session) {
        // LBreakout's files have no extension.
        let mut path = path_for(typed, session);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            path.set_extension("");
        }
        match self.editor.export(session.profile.store().disk(), &path) {
            Ok(()) => ui.notify(tr!(
                "{0} has been saved in the {1} folder.",
                file_name(&path),
                file_name(folder_of(&path))
            )),
            Err(error) => {
                ui.warn(error);
                self.ask_for(PromptField::Export, session);
            }
        }
    }
}

/// Returns a file name for a set's title, with a number added if that name is taken.
pub fn unused_name(title: &str, session: &Session) -> String {
    let base = portable_name(if title.is_empty() { tr("My levels") } else { title });
    let numbered = |number| if number == 1 { base.clone() } else { format!("{base} {number}") };
    let is_free =
        |name: &String| !session.profile.store().disk().is_taken(&path_for(name, session));
    (1..).map(numbered).find(is_free).unwrap_or_default()
}

/// Returns the path in the player's levels folder for a name. Any characters that are not safe in a
/// file name are replaced or removed.
pub fn path_in_levels_folder(name: &str, session: &Session) -> PathBuf {
    let mut file = portable_name(name.trim_start_matches(['/', '\\', '.', '~']));
    if !file.to_lowercase().ends_with(".toml") {
        file += ".toml";
    }
    session.profile.store().levels_folder().join(file)
}

/// Returns the path for text typed at Open or Export, which also accept paths. A bare name means a
/// file in the player's levels folder.
pub fn path_for(text: &str, session: &Session) -> PathBuf {
    let typed = match (text.strip_prefix("~/"), crate::platform::folders::home()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if Path::new(text).has_root() || text.starts_with("./") || text.starts_with("../") => {
            text.into()
        }
        _ => {
            // An existing file is found by its name as typed, even if that name is not portable.
            let folder = session.profile.store().levels_folder();
            let as_typed = [text.to_owned(), format!("{text}.toml")].map(|name| folder.join(name));
            let exists =
                |path: &PathBuf| matches!(session.profile.store().disk().info(path), Ok(Some(_)));
            as_typed.into_iter().find(exists).unwrap_or_else(|| folder.join(portable_name(text)))
        }
    };
    if session.profile.store().disk().is_taken(&typed) || text.to_lowercase().ends_with(".toml") {
        typed
    } else {
        format!("{}.toml", typed.display()).into()
    }
}
