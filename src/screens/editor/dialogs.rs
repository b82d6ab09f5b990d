//! The editor's questions: for text, and before anything could be lost.

use std::path::{Path, PathBuf};

use super::details::Page;
use super::overview::Overview;
use super::recovery::Recovery;
use super::{EditorScreen, report};
use crate::editor::{Editor, Loss, SaveSetError};
use crate::language::tr;
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::disk::portable_name;
use crate::screens::Next;
use crate::session::Session;
use crate::store::Draft;
use crate::ui::{Answer, Menu, Prompt, Question, Ui};

/// What was asked for, and waits on the work being safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Stay,
    Leave,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Text {
    Title,
    Author,
    Hint,
    Chapter,
    Intro,
    Ending,
    Guardian,
}

impl Text {
    pub fn of(self, level: &Level) -> String {
        self.place_in(&mut level.clone()).cloned().unwrap_or_default()
    }

    fn place_in(self, level: &mut Level) -> Option<&mut String> {
        Some(match self {
            Text::Title => &mut level.title,
            Text::Author => &mut level.author,
            Text::Hint => &mut level.hint,
            Text::Chapter => &mut level.chapter,
            Text::Intro => &mut level.intro,
            Text::Ending => &mut level.ending,
            Text::Guardian => &mut level.guardian.as_mut()?.name,
        })
    }

    fn heading(self) -> &'static str {
        match self {
            Text::Title => tr("The level's title"),
            Text::Author => tr("The level's author"),
            Text::Hint => tr("A hint, shown at the serve"),
            Text::Chapter => tr("The chapter that it opens"),
            Text::Intro => tr("A line on the chapter"),
            Text::Ending => tr("The ending"),
            Text::Guardian => tr("The guardian's name"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Level(Text),
    SetTitle,
    Export,
    SaveAs(Then),
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Keep,
    Discard,
}

pub enum Dialog {
    Details(Page, Menu),
    Overview(Overview),
    Text(Field, Prompt),
    Unsaved(Then, Question<Work>),
    Replace(PathBuf, Then, Question<Work>),
    Loss(Question<Work>),
    Recovery(Draft, Question<Recovery>),
}

impl Dialog {
    /// The question before a change that would lose work. It opens on the safe answer.
    pub fn loss(loss: Loss) -> Dialog {
        let (title, note) = loss.question();
        Dialog::Loss(Question::destructive(title, note, &[(Work::Discard, tr("Delete it"))]))
    }
}

impl EditorScreen {
    /// Shows the top dialog.
    pub(super) fn dialog(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let Some(mut dialog) = self.dialogs.pop() else { return Next::Stay };
        match &mut dialog {
            Dialog::Details(page, menu) => {
                return self.details(*page, std::mem::take(menu), ui, session);
            }
            Dialog::Overview(overview) => {
                if !overview.show(ui, &mut self.editor, &mut self.verdicts) {
                    return Next::Stay;
                }
            }
            Dialog::Text(field, prompt) => match prompt.show(ui) {
                Answer::Given(text) => return self.take_text(*field, text, ui, session),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Unsaved(then, question) => match question.show(ui) {
                Answer::Given(Work::Keep) => return self.save(*then, ui, session),
                Answer::Given(Work::Discard) => return self.go_on(*then, session),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Replace(path, then, question) => match question.show(ui) {
                Answer::Given(Work::Discard) => {
                    return self.save_to(path, true, *then, ui, session);
                }
                Answer::Given(Work::Keep) => {
                    self.ask_for(Field::SaveAs(*then), session);
                    return Next::Stay;
                }
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Loss(question) => match question.show(ui) {
                Answer::Waiting => {}
                answer => {
                    self.editor.resolve_loss(matches!(answer, Answer::Given(Work::Discard)));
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

    pub(super) fn ask_for(&mut self, field: Field, session: &Session) {
        let (editor, level) = (&self.editor, self.editor.level());
        let folder = session.store().levels_folder();
        let place = match field {
            _ if !HAS_FILE_PATHS => tr("A name under which the level browser will find it.").into(),
            Field::SaveAs(_) => {
                tr!("A name in {0}, where the level browser finds it.", folder.display())
            }
            _ => tr!(
                "A name in {0}, where the level browser finds it, or a path that starts with /, ./ or ~/.",
                folder.display()
            ),
        };
        let (title, note, text) = match field {
            Field::Level(text) => (text.heading(), String::new(), text.of(level)),
            Field::SetTitle => (tr("The set's title"), String::new(), editor.title().to_owned()),
            Field::Export => (tr("Export for LBreakout"), place, String::new()),
            Field::SaveAs(_) => (tr("Save as"), place, String::new()),
            Field::Open => (tr("Open"), place, String::new()),
        };
        let fallback = if matches!(field, Field::SaveAs(_) | Field::Export) {
            unused_name(editor.title(), session)
        } else {
            String::new()
        };
        self.dialogs.push(Dialog::Text(field, Prompt { title, note, text, fallback }));
    }

    fn take_text(
        &mut self,
        field: Field,
        text: String,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        let editor = &mut self.editor;
        match field {
            Field::Level(which) => report(
                ui,
                editor.edit(|level| {
                    if let Some(place) = which.place_in(level) {
                        *place = text;
                    }
                }),
            ),
            Field::SetTitle => editor.rename_set(text),
            Field::SaveAs(_) | Field::Open | Field::Export if text.is_empty() => {
                self.ask_for(field, session)
            }
            Field::Export => {
                // LBreakout's files have no extension.
                let mut path = path_for(&text, session);
                if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
                    path.set_extension("");
                }
                match editor.export(session.store().disk(), &path) {
                    Ok(()) => ui.notify(tr!("Exported to {0}", path.display())),
                    Err(error) => {
                        ui.warn(error);
                        self.ask_for(field, session);
                    }
                }
            }
            Field::SaveAs(then) => {
                return self.save_to(&own_file(&text, session), false, then, ui, session);
            }
            Field::Open => match Editor::open(session.store().disk(), &path_for(&text, session)) {
                Ok(editor) => {
                    self.take_up(editor);
                    session.store().save_draft(&self.draft_lock, || None);
                }
                Err(error) => ui.warn(error),
            },
        }
        Next::Stay
    }

    pub(super) fn after_asking_to_save(&mut self, then: Then, session: &Session) -> Next {
        if !self.editor.is_modified() {
            return self.go_on(then, session);
        }
        let question = Question::new(
            tr("Save your changes?"),
            "",
            &[(Work::Keep, tr("Save them")), (Work::Discard, tr("Discard them"))],
        );
        self.dialogs.push(Dialog::Unsaved(then, question));
        Next::Stay
    }

    pub(super) fn save(&mut self, then: Then, ui: &mut Ui, session: &mut Session) -> Next {
        match self.editor.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, false, then, ui, session),
            None => {
                self.ask_for(Field::SaveAs(then), session);
                Next::Stay
            }
        }
    }

    fn save_to(
        &mut self,
        path: &Path,
        may_replace: bool,
        then: Then,
        ui: &mut Ui,
        session: &mut Session,
    ) -> Next {
        match self.editor.save(session.store().disk(), path, may_replace) {
            Ok(()) => {
                ui.notify(tr!("Saved {0}", path.file_name().unwrap_or_default().display()));
                return self.go_on(then, session);
            }
            Err(SaveSetError::WouldReplace) => {
                let note =
                    tr!("{0} holds something other than what was opened here.", path.display());
                let answers =
                    [(Work::Keep, tr("Choose another name")), (Work::Discard, tr("Replace it"))];
                let question = Question::new(tr("Replace that file?"), note, &answers);
                self.dialogs.push(Dialog::Replace(path.to_owned(), then, question));
            }
            Err(SaveSetError::Failed(error)) => {
                ui.warn(error);
                self.ask_for(Field::SaveAs(then), session);
            }
        }
        Next::Stay
    }

    fn go_on(&mut self, then: Then, session: &Session) -> Next {
        match then {
            Then::Stay => {}
            Then::Open => self.ask_for(Field::Open, session),
            Then::Leave => return self.close_set(session),
        }
        Next::Stay
    }
}

fn unused_name(title: &str, session: &Session) -> String {
    let base = portable_name(if title.is_empty() { "My set" } else { title });
    let mut names =
        (1..).map(|number| if number == 1 { base.clone() } else { format!("{base} {number}") });
    names
        .find(|name| !session.store().disk().is_taken(&path_for(name, session)))
        .unwrap_or_default()
}

/// The file among the player's own sets that a name stands for, whatever characters it has.
fn own_file(name: &str, session: &Session) -> PathBuf {
    let mut file = portable_name(name.trim_start_matches(['/', '\\', '.', '~']));
    if !file.to_lowercase().ends_with(".toml") {
        file += ".toml";
    }
    session.store().levels_folder().join(file)
}

/// For Open and Export, which take a path too. A bare name means a file among the player's own sets.
fn path_for(text: &str, session: &Session) -> PathBuf {
    let typed = match (text.strip_prefix("~/"), crate::platform::folders::home()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if Path::new(text).has_root() || text.starts_with("./") || text.starts_with("../") => {
            text.into()
        }
        _ => {
            // A file that is there already keeps whatever name it has.
            let folder = session.store().levels_folder();
            let as_typed = [text.to_owned(), format!("{text}.toml")].map(|name| folder.join(name));
            let is_there =
                |path: &PathBuf| matches!(session.store().disk().info(path), Ok(Some(_)));
            as_typed.into_iter().find(is_there).unwrap_or_else(|| folder.join(portable_name(text)))
        }
    };
    if session.store().disk().is_taken(&typed) || text.to_lowercase().ends_with(".toml") {
        typed
    } else {
        format!("{}.toml", typed.display()).into()
    }
}
