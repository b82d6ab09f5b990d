//! The editor's dialogs: prompts for text, and confirmations before anything could be lost.

use std::path::{Path, PathBuf};

use macroquad::math::{Rect, vec2};

use super::overview::Overview;
use super::recovery::Recovery;
use super::{EditorScreen, report_edit_error};
use crate::editor::{Editor, Loss, SaveSetError};
use crate::file::FileError;
use crate::language::tr;
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::files::folder_of;
use crate::replay::Shared;
use crate::screens::{Next, sharing};
use crate::session::{Library, LibrarySet, Session};
use crate::store::Draft;
use crate::store::disk::{file_name, portable_name};
use crate::ui::{Answer, Menu, Prompt, Question, Row, Ui};

/// What to do once the author's changes have been saved or discarded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PendingAction {
    Stay,
    Leave,
    Open,
}

/// One of the texts of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelText {
    Title,
    Author,
    Hint,
    Chapter,
    Intro,
    Ending,
    Guardian,
}

impl LevelText {
    pub fn of(self, level: &Level) -> String {
        self.field_mut(&mut level.clone()).cloned().unwrap_or_default()
    }

    fn field_mut(self, level: &mut Level) -> Option<&mut String> {
        Some(match self {
            LevelText::Title => &mut level.title,
            LevelText::Author => &mut level.author,
            LevelText::Hint => &mut level.hint,
            LevelText::Chapter => &mut level.chapter,
            LevelText::Intro => &mut level.intro,
            LevelText::Ending => &mut level.ending,
            LevelText::Guardian => &mut level.guardian.as_mut()?.name,
        })
    }

    fn heading(self) -> &'static str {
        match self {
            LevelText::Title => tr("The level's title"),
            LevelText::Author => tr("The level's author"),
            LevelText::Hint => tr("A hint, shown at the serve"),
            LevelText::Chapter => tr("The chapter's title"),
            LevelText::Intro => tr("The chapter's introduction"),
            LevelText::Ending => tr("The ending"),
            LevelText::Guardian => tr("The guardian's name"),
        }
    }
}

/// What a text prompt is asking for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PromptField {
    Level(LevelText),
    SetTitle,
    Export,
    SaveAs(PendingAction),
    Open,
}

/// The answer to a question about work that could be lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkChoice {
    Keep,
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShareChoice {
    Level,
    Set,
}

pub enum Dialog {
    /// The list of sets to open.
    Open(Library, Menu),
    /// Asks whether to share every level, or only the current one.
    Share(Question<ShareChoice>),
    Overview(Overview),
    Text(PromptField, Prompt),
    Unsaved(PendingAction, Question<WorkChoice>),
    Replace(PathBuf, PendingAction, Question<WorkChoice>),
    Loss(Question<WorkChoice>),
    Recovery(Draft, Question<Recovery>),
}

impl Dialog {
    /// Creates the confirmation for an edit that would lose work. The safe answer has the focus.
    pub fn loss(loss: Loss) -> Dialog {
        let (title, note) = loss.question();
        Dialog::Loss(Question::destructive(title, note, &[(WorkChoice::Discard, tr("Delete it"))]))
    }
}

impl EditorScreen {
    /// Shows the top dialog.
    pub(super) fn show_dialog(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Some(mut dialog) = self.dialogs.pop() else { return Next::Stay };
        match &mut dialog {
            Dialog::Open(library, menu) => {
                if !self.show_set_list(library, menu, ui, session) {
                    return Next::Stay;
                }
            }
            Dialog::Share(question) => match question.show(ui) {
                Answer::Waiting => {}
                answer => {
                    if let Answer::Given(choice) = answer {
                        self.copy_code(choice, ui);
                    }
                    return Next::Stay;
                }
            },
            Dialog::Overview(overview) => {
                if !overview.show(ui, &mut self.editor, &mut self.proof_results) {
                    return Next::Stay;
                }
            }
            Dialog::Text(field, prompt) => match prompt.show(ui) {
                Answer::Given(text) => return self.apply_text(*field, text, ui, session),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Unsaved(pending, question) => match question.show(ui) {
                Answer::Given(WorkChoice::Keep) => return self.save(*pending, ui, session),
                Answer::Given(WorkChoice::Discard) => return self.run_pending(*pending, session),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Replace(path, pending, question) => match question.show(ui) {
                Answer::Given(WorkChoice::Discard) => {
                    return self.save_under_name(path, true, *pending, ui, session);
                }
                Answer::Given(WorkChoice::Keep) => {
                    self.ask_for(PromptField::SaveAs(*pending), session);
                    return Next::Stay;
                }
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Loss(question) => match question.show(ui) {
                Answer::Waiting => {}
                answer => {
                    self.editor.resolve_loss(matches!(answer, Answer::Given(WorkChoice::Discard)));
                    return Next::Stay;
                }
            },
            Dialog::Recovery(draft, question) => match question.show(ui) {
                Answer::Given(answer) => return self.recover(draft, answer, ui, session),
                Answer::Cancelled => return self.recover(draft, Recovery::Later, ui, session),
                Answer::Waiting => {}
            },
        }
        self.dialogs.push(dialog);
        Next::Stay
    }

    /// Shows the list of sets to open. Returns whether it stays open.
    fn show_set_list(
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
        let back = ui.heading(tr("Open a level set"), inside);
        match menu.show(ui, &rows, Rect { y: inside.y + 58.0, h: ui.menu_height(10), ..inside }) {
            Some((Some(index), _)) => {
                self.open_set(library.sets[index].open_in_editor(&session.profile), ui, session)
            }
            Some((None, _)) => self.ask_for(PromptField::Open, session),
            None => return !back,
        }
        false
    }

    fn open_set(&mut self, editor: Result<Editor, FileError>, ui: &mut Ui, session: &Session) {
        match editor {
            Ok(editor) => {
                self.switch_to(editor);
                session.profile.store().save_draft(&self.draft_lock, || None);
            }
            Err(error) => ui.warn(error),
        }
    }

    /// Copies the level as a code. If the set has more levels, asks which to share first.
    pub(super) fn share(&mut self, ui: &mut Ui) {
        if self.editor.levels().len() == 1 {
            return self.copy_code(ShareChoice::Level, ui);
        }
        let answers =
            [(ShareChoice::Level, tr("This level")), (ShareChoice::Set, tr("All levels"))];
        self.dialogs.push(Dialog::Share(Question::new(tr("Share"), "", &answers)));
    }

    fn copy_code(&self, choice: ShareChoice, ui: &mut Ui) {
        let set = match choice {
            ShareChoice::Level => Level::clone(self.editor.level()).into(),
            ShareChoice::Set => self.editor.to_set(),
        };
        sharing::copy(ui, Shared::Levels(set));
    }

    pub(super) fn ask_for(&mut self, field: PromptField, session: &Session) {
        let editor = &self.editor;
        let level = self.editor.level();
        let location_note =
            tr("Type the name of a file among your levels, or a whole path.").to_owned();
        let (title, note, text) = match field {
            PromptField::Level(text) => (text.heading(), String::new(), text.of(level)),
            PromptField::SetTitle => {
                (tr("Name your level set"), String::new(), editor.title().to_owned())
            }
            PromptField::Export => (tr("Export for LBreakout"), location_note, String::new()),
            PromptField::SaveAs(_) => (
                tr("Name your level set"),
                tr("You will find it under Create.").into(),
                String::new(),
            ),
            PromptField::Open => (tr("Open"), location_note, String::new()),
        };
        let fallback = if matches!(field, PromptField::SaveAs(_) | PromptField::Export) {
            unused_name(editor.title(), session)
        } else {
            String::new()
        };
        self.dialogs.push(Dialog::Text(field, Prompt { title, note, text, fallback }));
    }

    fn apply_text(
        &mut self,
        field: PromptField,
        text: String,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        let editor = &mut self.editor;
        match field {
            PromptField::Level(which) => {
                let result = editor.edit(|level| {
                    if let Some(field) = which.field_mut(level) {
                        *field = text;
                    }
                });
                report_edit_error(ui, result);
            }
            PromptField::SetTitle => editor.rename_set(text),
            PromptField::SaveAs(_) | PromptField::Open | PromptField::Export if text.is_empty() => {
                self.ask_for(field, session)
            }
            PromptField::Export => {
                // LBreakout's files have no extension.
                let mut path = path_for(&text, session);
                if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
                {
                    path.set_extension("");
                }
                match editor.export(session.profile.store().disk(), &path) {
                    Ok(()) => ui.notify(tr!(
                        "{0} has been saved in the {1} folder.",
                        file_name(&path),
                        file_name(folder_of(&path))
                    )),
                    Err(error) => {
                        ui.warn(error);
                        self.ask_for(field, session);
                    }
                }
            }
            PromptField::SaveAs(pending) => {
                let path = path_in_levels_folder(&text, session);
                return self.save_under_name(&path, false, pending, ui, session);
            }
            PromptField::Open => {
                let opened =
                    Editor::open(session.profile.store().disk(), &path_for(&text, session));
                self.open_set(opened, ui, session);
            }
        }
        Next::Stay
    }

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

    /// A set has one name, so saving to another file gives it that file's name.
    fn save_under_name(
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

    /// If the set has been renamed and is among the player's levels, its file is renamed too.
    fn rename_file(&mut self, session: &Session) -> Result<(), FileError> {
        let store = session.profile.store();
        let own_path = self.editor.path().filter(|path| folder_of(path) == store.levels_folder());
        if let Some(path) = own_path.filter(|path| store.disk().is_taken(path))
            && self.editor.is_renamed()
            && !self.editor.title().is_empty()
        {
            self.editor.set_path(store.rename_kept(path, self.editor.title())?);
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

    fn run_pending(&mut self, pending: PendingAction, session: &mut Session) -> Next {
        match pending {
            PendingAction::Stay => {}
            PendingAction::Open => self
                .dialogs
                .push(Dialog::Open(Library::open(&mut session.profile), Menu::default())),
            PendingAction::Leave => return self.close_set(session),
        }
        Next::Stay
    }
}

fn unused_name(title: &str, session: &Session) -> String {
    let base = portable_name(if title.is_empty() { tr("My levels") } else { title });
    let mut names =
        (1..).map(|number| if number == 1 { base.clone() } else { format!("{base} {number}") });
    names
        .find(|name| !session.profile.store().disk().is_taken(&path_for(name, session)))
        .unwrap_or_default()
}

/// Returns the path in the player's levels folder for a name. Any characters that are not safe in a
/// file name are replaced or removed.
fn path_in_levels_folder(name: &str, session: &Session) -> PathBuf {
    let mut file = portable_name(name.trim_start_matches(['/', '\\', '.', '~']));
    if !file.to_lowercase().ends_with(".toml") {
        file += ".toml";
    }
    session.profile.store().levels_folder().join(file)
}

/// Returns the path for text typed at Open or Export, which also accept paths. A bare name means a
/// file in the player's levels folder.
fn path_for(text: &str, session: &Session) -> PathBuf {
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
