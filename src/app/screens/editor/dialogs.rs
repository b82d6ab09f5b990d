//! The editor's questions: for text, and before anything could be lost.

use std::path::{Path, PathBuf};

use super::{EditorScreen, report};
use crate::app::Context;
use crate::app::screens::Next;
use crate::app::ui::{Answer, Menu, Prompt, Question};
use crate::editor::{Editor, SaveRefusal};
use crate::store::{Draft, Drafts};

/// What was asked for, and waits on the work being safe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Stay,
    Leave,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Title,
    Author,
    Hint,
    SetTitle,
    Guardian,
    SaveAs(Then),
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Keep,
    Discard,
}

pub enum Dialog {
    Details(Menu),
    Text(Field, Prompt),
    Unsaved(Then, Question<Work>),
    Replace(PathBuf, Then, Question<()>),
    Recovery(Draft, Question<Work>),
}

impl Dialog {
    /// The offer to recover a draft.
    pub fn recovery(draft: Draft) -> Dialog {
        let note = format!(
            "The editor closed with changes to {}.",
            draft.path.as_deref().unwrap_or("a new set")
        );
        let question = Question::new(
            "Recover unsaved work?",
            note,
            &[(Work::Keep, "Recover it"), (Work::Discard, "Discard it")],
        );
        Dialog::Recovery(draft, question)
    }
}

impl EditorScreen {
    /// Shows the top dialog.
    pub(super) fn dialog(&mut self, cx: &mut Context) -> Next {
        let Some(mut dialog) = self.dialogs.pop() else { return Next::Stay };
        match &mut dialog {
            Dialog::Details(menu) => return self.details(std::mem::take(menu), cx),
            Dialog::Text(field, prompt) => match prompt.show(cx) {
                Answer::Given(text) => return self.take_text(*field, text, cx),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Unsaved(then, question) => match question.show(cx) {
                Answer::Given(Work::Keep) => return self.save(*then, cx),
                Answer::Given(Work::Discard) => return self.go_on(*then, cx),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Replace(path, then, question) => match question.show(cx) {
                Answer::Given(()) => return self.save_to(path, true, *then, cx),
                Answer::Cancelled => return Next::Stay,
                Answer::Waiting => {}
            },
            Dialog::Recovery(draft, question) => match question.show(cx) {
                Answer::Given(work) => return self.recover(draft, work, cx),
                // Editing on would write over the draft, so an undecided author leaves.
                Answer::Cancelled => return Next::Pop,
                Answer::Waiting => {}
            },
        }
        self.dialogs.push(dialog);
        Next::Stay
    }

    fn recover(&mut self, draft: &Draft, work: Work, cx: &mut Context) -> Next {
        match (work, Editor::recover(draft)) {
            (Work::Keep, Ok(editor)) => self.take_up(editor),
            (Work::Keep, Err(fault)) => cx.store.keep_aside::<Drafts>(fault),
            (Work::Discard, _) => cx.store.save_draft(&self.desk, || None),
        }
        Next::Stay
    }

    pub(super) fn ask_for(&mut self, field: Field, cx: &Context) {
        let (editor, level) = (&self.editor, self.editor.level());
        let folder = format!(
            "A name in {}, where the level browser finds it, or a path that starts with /, ./ or ~/.",
            cx.store.disk.levels().display()
        );
        let accents =
            || "For an accent, you can also type ´ ` ^ ¨ or ~ and then the letter.".to_owned();
        let (title, note, text) = match field {
            Field::Title => ("The level's title", accents(), level.title.clone()),
            Field::Author => ("The level's author", accents(), level.author.clone()),
            Field::Hint => ("A hint", "One line, shown at the serve.".into(), level.hint.clone()),
            Field::SetTitle => ("The set's title", accents(), editor.title().to_owned()),
            Field::Guardian => (
                "The guardian's name",
                accents(),
                level.guardian.as_ref().map(|guardian| guardian.name.clone()).unwrap_or_default(),
            ),
            Field::SaveAs(_) => ("Save as", folder, String::new()),
            Field::Open => ("Open", folder, String::new()),
        };
        let fallback = if matches!(field, Field::SaveAs(_)) {
            unused_name(editor.title(), cx)
        } else {
            String::new()
        };
        self.dialogs.push(Dialog::Text(field, Prompt { title, note, text, fallback }));
    }

    fn take_text(&mut self, field: Field, text: String, cx: &mut Context) -> Next {
        let editor = &mut self.editor;
        match field {
            Field::Title => report(cx, editor.edit(|level| level.title = text)),
            Field::Author => report(cx, editor.edit(|level| level.author = text)),
            Field::Hint => report(cx, editor.edit(|level| level.hint = text)),
            Field::SetTitle => editor.rename_set(text),
            Field::Guardian => report(
                cx,
                editor.edit(|level| {
                    level.guardian.iter_mut().for_each(|guardian| guardian.name.clone_from(&text))
                }),
            ),
            Field::SaveAs(_) | Field::Open if text.is_empty() => self.ask_for(field, cx),
            Field::SaveAs(then) => return self.save_to(&path_for(&text, cx), false, then, cx),
            Field::Open => match Editor::open(&path_for(&text, cx)) {
                Ok(editor) => {
                    self.take_up(editor);
                    cx.store.save_draft(&self.desk, || None);
                }
                Err(error) => cx.notices.add(error.to_string()),
            },
        }
        Next::Stay
    }

    pub(super) fn after_asking_to_save(&mut self, then: Then, cx: &mut Context) -> Next {
        if !self.editor.is_modified() {
            return self.go_on(then, cx);
        }
        let question = Question::new(
            "Save your changes?",
            "",
            &[(Work::Keep, "Save them"), (Work::Discard, "Discard them")],
        );
        self.dialogs.push(Dialog::Unsaved(then, question));
        Next::Stay
    }

    pub(super) fn save(&mut self, then: Then, cx: &mut Context) -> Next {
        match self.editor.path().map(Path::to_owned) {
            Some(path) => self.save_to(&path, false, then, cx),
            None => {
                self.ask_for(Field::SaveAs(then), cx);
                Next::Stay
            }
        }
    }

    fn save_to(&mut self, path: &Path, may_replace: bool, then: Then, cx: &mut Context) -> Next {
        match self.editor.save(path, may_replace) {
            Ok(()) => {
                cx.notices
                    .mention(format!("Saved {}", path.file_name().unwrap_or_default().display()));
                return self.go_on(then, cx);
            }
            Err(SaveRefusal::WouldReplace) => {
                let note =
                    format!("{} holds something other than what was opened here.", path.display());
                self.dialogs.push(Dialog::Replace(
                    path.to_owned(),
                    then,
                    Question::new("Replace that file?", note, &[((), "Replace it")]),
                ));
            }
            Err(SaveRefusal::Failed(error)) => {
                cx.notices.add(error.to_string());
                self.ask_for(Field::SaveAs(then), cx);
            }
        }
        Next::Stay
    }

    fn go_on(&mut self, then: Then, cx: &mut Context) -> Next {
        match then {
            Then::Stay => {}
            Then::Open => self.ask_for(Field::Open, cx),
            Then::Leave => {
                cx.store.save_draft(&self.desk, || None);
                return Next::Pop;
            }
        }
        Next::Stay
    }
}

fn unused_name(title: &str, cx: &Context) -> String {
    let base = if title.is_empty() { "My set" } else { title };
    let names =
        (1..).map(|number| if number == 1 { base.to_owned() } else { format!("{base} {number}") });
    names.into_iter().find(|name| !path_for(name, cx).exists()).unwrap_or_default()
}

/// A bare name means a file among the player's own sets.
fn path_for(text: &str, cx: &Context) -> PathBuf {
    let typed = match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ if Path::new(text).has_root() || text.starts_with("./") || text.starts_with("../") => {
            text.into()
        }
        _ => cx.store.disk.levels().join(text.replace(std::path::is_separator, "-")),
    };
    if typed.exists() || text.to_lowercase().ends_with(".toml") {
        typed
    } else {
        format!("{}.toml", typed.display()).into()
    }
}
