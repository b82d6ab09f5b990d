//! The level editor's screen. The editing itself is in [`crate::editor`].

mod board;
mod commands;
mod details;
mod dialogs;
mod overview;
mod recovery;
mod toolbar;

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, vec2};

use super::{Background, Next, Screen};
use crate::draw::{FIELD_SIZE, Layout, centred};
use crate::editor::{Brush, EditError, Editor, Proof};
use crate::level::{Bonus, Level, Warning, summarise_warnings};
use crate::platform::window::UsedKey;
use crate::session::{Session, Task};
use crate::store::DraftLock;
use crate::ui::Ui;
use dialogs::Dialog;
use overview::ProofResults;
use recovery::SuspendedSet;

const PANEL_WIDTH: f32 = 226.0;
const PHONE_PANEL_WIDTH: f32 = 300.0;
/// Where notices start, as a fraction of the page's height. This keeps them clear of the buttons
/// and of most bricks.
const NOTICES_TOP: f32 = 0.8;

pub struct EditorScreen {
    editor: Editor,
    /// Open dialogs, the top one last.
    dialogs: Vec<Dialog>,
    /// The version of the level that `warnings` and `proof` describe.
    checked_level: Arc<Level>,
    warnings: Vec<Warning>,
    prover: Option<Task<Proof>>,
    proof: Option<Proof>,
    proof_results: ProofResults,
    /// The last brush used in the other palette, of bricks or of bonuses.
    other_brush: Brush,
    /// The editor's revision when the draft was last saved.
    draft_revision: u64,
    /// The mouse button that began the current stroke, if a mouse began it.
    stroke_button: Option<MouseButton>,
    draft_lock: DraftLock,
    suspended: Option<SuspendedSet>,
}

impl EditorScreen {
    pub fn new(session: &Session, editor: Editor) -> EditorScreen {
        let (draft_lock, draft) = session.profile.store().claim_draft();
        EditorScreen {
            dialogs: draft.map(Dialog::recovery).into_iter().collect(),
            checked_level: Arc::default(),
            warnings: Vec::new(),
            prover: None,
            proof: None,
            proof_results: ProofResults::default(),
            other_brush: Brush::Bonus(Bonus::Triple),
            stroke_button: None,
            draft_revision: editor.revision(),
            editor,
            draft_lock,
            suspended: None,
        }
    }

    /// Switches to editing another set, and returns the previous editor.
    fn switch_to(&mut self, editor: Editor) -> Editor {
        self.dialogs.clear();
        self.draft_revision = editor.revision();
        std::mem::replace(&mut self.editor, editor)
    }

    /// Updates everything that depends on the level: its warnings, its proof and the saved draft.
    fn refresh(&mut self, session: &Session) {
        if !Arc::ptr_eq(&self.checked_level, self.editor.level()) {
            self.checked_level = self.editor.level().clone();
            // Every new level starts empty, and needs no warning for that.
            self.warnings = if self.checked_level.is_empty() {
                Vec::new()
            } else {
                self.checked_level.warnings()
            };
            self.prover = None;
            self.proof = None;
        }
        if let Some(proof) = self.prover.as_mut().and_then(Task::poll) {
            self.proof_results.record(&self.checked_level, &proof);
            self.prover = None;
            self.proof = Some(proof);
        }
        self.proof_results.update(&self.editor);
        if self.draft_revision != self.editor.revision() {
            self.draft_revision = self.editor.revision();
            session.profile.store().save_draft(&self.draft_lock, self.editor.draft());
        }
    }

    /// Returns the number of open dialogs and the kind of the top one. Comparing two results shows
    /// whether the visible dialog has changed.
    fn top_dialog(&self) -> (usize, Option<Discriminant<Dialog>>) {
        (self.dialogs.len(), self.dialogs.last().map(discriminant))
    }

    /// Shows the toolbars, the board and the side panel. Returns the command that the author gave,
    /// if any.
    fn show_workspace(&mut self, ui: &mut Ui) -> Option<commands::Command> {
        let page = ui.canvas.page();
        let sheet = if ui.is_phone() {
            ui.content_area()
        } else {
            centred(page.center(), (page.size() - 24.0).min(vec2(1120.0, 820.0)))
        };
        let (top, below_top) = self.top_bar(ui, sheet);
        let (tool, below_tools) = self.tool_bar(ui, Rect { y: below_top + 8.0, ..sheet });
        let body = Rect { y: below_tools + 18.0, h: sheet.bottom() - below_tools - 48.0, ..sheet };
        let (board, panel) = if ui.is_narrow() {
            let board = Rect { h: body.w * FIELD_SIZE.y / FIELD_SIZE.x, ..body };
            (board, Rect { y: board.bottom() + 12.0, ..body })
        } else {
            let (w, h) = if ui.is_phone() {
                (PHONE_PANEL_WIDTH, page.h - 24.0)
            } else {
                (PANEL_WIDTH, body.h)
            };
            (
                Rect { x: body.x + 4.0, w: body.w - w - 22.0, h, ..body },
                Rect { x: body.right() - w, w, ..body },
            )
        };
        self.show_board(ui, Layout::fitted(&ui.canvas, board));
        let clicked = [top, tool, self.show_panel(ui, panel)];
        self.draw_hints(ui, sheet);
        clicked.into_iter().flatten().next().or_else(|| commands::command_for_key(&ui.input))
    }
}

/// Tells the author why an edit was refused, if it was.
fn report_edit_error(ui: &mut Ui, result: Result<(), EditError>) {
    if let Err(error) = result {
        ui.notify(error);
    }
}

impl Screen for EditorScreen {
    fn background(&self) -> Background {
        Background::DimBackdrop(Some(self.editor.level().palette.unwrap_or_default()))
    }

    fn is_working(&self) -> bool {
        self.prover.is_some() || self.proof_results.is_working()
    }

    fn may_have_unsaved_work(&self) -> bool {
        true
    }

    fn uses_letter_keys(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let keys = [KeyCode::Tab, KeyCode::F2, KeyCode::F3, KeyCode::F5, KeyCode::F6, KeyCode::F7];
        ui.used_keys.extend(keys.map(UsedKey::Plain));
        ui.used_keys.extend(['a', 's', 'x', 'y', 'z'].map(UsedKey::Ctrl));
        // Bring the demo back, in case the author has returned from a test or a replay.
        session.show_demo();
        ui.notices_top = NOTICES_TOP;
        let brush = self.editor.brush;
        if let Some(notice) = summarise_warnings(&self.editor.take_load_warnings()) {
            ui.notify(notice);
        }
        let previous_dialog = self.top_dialog();
        let next = if self.dialogs.is_empty() {
            self.show_workspace(ui).map_or(Next::Stay, |command| self.apply(command, ui, session))
        } else if ui.is_phone() {
            self.show_dialog(ui, session)
        } else {
            // Draw the editor dimmed behind the dialog, and give it no input.
            let no_input = ui.input.without_events();
            let input = std::mem::replace(&mut ui.input, no_input);
            ui.faded(0.25, |ui| self.show_workspace(ui));
            ui.input = input;
            ui.handles.clear();
            ui.canvas.cover(ui.canvas.page());
            self.show_dialog(ui, session)
        };
        let is_asking = matches!(self.dialogs.last(), Some(Dialog::Loss(_)));
        if let Some(loss) = self.editor.pending_loss().filter(|_| !is_asking) {
            self.dialogs.push(Dialog::loss(loss));
        }
        if self.top_dialog() != previous_dialog {
            ui.begin_page();
        }
        if discriminant(&brush) != discriminant(&self.editor.brush) {
            self.other_brush = brush;
        }
        self.refresh(session);
        next
    }
}
