//! Offers to recover a draft, which holds the work that was unsaved when the editor last closed.
//! The set that the author has just opened is not lost.

use std::path::Path;

use super::EditorScreen;
use super::dialogs::Dialog;
use crate::editor::Editor;
use crate::language::tr;
use crate::screens::Next;
use crate::session::Session;
use crate::store::{Draft, DraftLock};
use crate::ui::{Question, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recovery {
    Now,
    Later,
    Discard,
}

/// The set that the author opened. It waits here while the author edits the recovered work.
pub struct SuspendedSet {
    editor: Editor,
    /// The lock on this set's draft. The draft stays on disk if the program ends before the author
    /// returns to the set.
    draft_lock: DraftLock,
}

impl Dialog {
    /// Creates the dialog that offers to recover a draft.
    pub fn recovery(draft: Draft) -> Dialog {
        let note = match draft.path.as_ref().and_then(|path| Path::new(path).file_stem()) {
            Some(name) => {
                tr!("The editor closed before your changes to {0} were saved.", name.display())
            }
            None => tr("The editor closed before your new level was saved.").into(),
        };
        let answers = [
            (Recovery::Now, tr("Recover it")),
            (Recovery::Later, tr("Keep it for later")),
            (Recovery::Discard, tr("Discard it")),
        ];
        Dialog::Recovery(draft, Question::new(tr("Recover unsaved work?"), note, &answers))
    }
}

impl EditorScreen {
    pub(super) fn recover(
        &mut self,
        draft: &Draft,
        answer: Recovery,
        ui: &mut Ui,
        session: &Session,
    ) -> Next {
        let store = session.profile.store();
        match answer {
            Recovery::Now => match Editor::recover(draft) {
                Ok(recovered) => {
                    let opened = self.switch_to(recovered);
                    if opened.exists_only_in_memory() {
                        let draft_lock = store.claim_empty_draft_slot();
                        store.save_draft(&draft_lock, opened.full_draft());
                        self.suspended = Some(SuspendedSet { editor: opened, draft_lock });
                        ui.notify(tr(
                            "The levels that you opened will come back when you close these.",
                        ));
                    }
                }
                Err(diagnostic) => store.reject_drafts(diagnostic),
            },
            // Use another draft slot from now on, so that new edits do not overwrite the old draft.
            Recovery::Later => self.draft_lock = store.claim_empty_draft_slot(),
            Recovery::Discard => store.save_draft(&self.draft_lock, || None),
        }
        Next::Stay
    }

    /// Deletes the current set's draft. Then returns to the suspended set if there is one, and
    /// otherwise leaves the editor.
    pub(super) fn close_set(&mut self, session: &Session) -> Next {
        session.profile.store().save_draft(&self.draft_lock, || None);
        let Some(SuspendedSet { editor, draft_lock }) = self.suspended.take() else {
            return Next::BACK;
        };
        self.switch_to(editor);
        self.draft_lock = draft_lock;
        Next::Stay
    }
}
