//! The editor's dialogs: prompts for text, and confirmations before anything could be lost.

use std::path::PathBuf;

use super::files::{path_for, path_in_levels_folder, unused_name};
use super::overview::Overview;
use super::recovery::Recovery;
use super::{EditorScreen, report_edit_error};
use crate::editor::{DataLoss, Editor};
use crate::language::tr;
use crate::level::Level;
use crate::replay::Shared;
use crate::screens::{Next, sharing};
use crate::session::{Library, Session};
use crate::store::Draft;
use crate::ui::{Answer, Menu, Prompt, Question, Ui};

/// What to do once the author's changes have been saved or discarded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PendingAction {
    Stay,
    Leave,
    Open,
}

/// A text field of a level that the author can edit.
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

/// The author's answer when an action would lose work: keep that work, or discard it.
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
    /// Asks whether to save the changes before the pending action.
    Unsaved(PendingAction, Question<WorkChoice>),
    /// Asks whether to overwrite the file at this path.
    Replace(PathBuf, PendingAction, Question<WorkChoice>),
    /// Asks the author to confirm an edit that also deletes content that is not visible.
    DataLoss(Question<WorkChoice>),
    /// Offers to recover work that was left unsaved.
    Recovery(Draft, Question<Recovery>),
}

impl Dialog {
    /// Creates the confirmation for an edit that would lose work. The safe answer has the focus.
    pub fn loss(loss: DataLoss) -> Dialog {
        let (title, note) = loss.question();
        Dialog::DataLoss(Question::destructive(
            title,
            note,
            &[(WorkChoice::Discard, tr("Delete it"))],
        ))
    }
}

impl EditorScreen {
    /// Shows the top dialog. The dialog is popped first, and pushed back only if it stays open.
    pub(super) fn show_dialog(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Some(mut dialog) = self.dialogs.pop() else { return Next::Stay };
        match &mut dialog {
            Dialog::Open(library, menu) => {
                let stays_open = self.show_set_list(library, menu, ui, session);
                if !stays_open {
                    return Next::Stay;
                }
            }
            Dialog::Share(question) => match question.show(ui) {
                Answer::Waiting => {}
                Answer::Cancelled => return Next::Stay,
                Answer::Given(choice) => {
                    self.copy_code(choice, ui);
                    return Next::Stay;
                }
            },
            Dialog::Overview(overview) => {
                let stays_open = overview.show(ui, &mut self.editor, &mut self.proof_results);
                if !stays_open {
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
            Dialog::DataLoss(question) => match question.show(ui) {
                Answer::Waiting => {}
                answer => {
                    self.editor
                        .resolve_data_loss(matches!(answer, Answer::Given(WorkChoice::Discard)));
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

    /// Copies the level as a code. If the set has several levels, first asks whether to share this
    /// level or all of them.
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

    /// Opens the text prompt for `field`.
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

    /// Acts on the text that the author has entered at the prompt for `field`.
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
            PromptField::Export => self.export(&text, ui, session),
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
}
