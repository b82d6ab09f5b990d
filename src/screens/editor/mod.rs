//! The level editor's screen. The editing itself is in [`crate::editor`].

mod board;
mod commands;
mod details;
mod dialogs;
mod files;
mod overview;
mod palette;
mod panel;
mod recovery;
mod toolbar;

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, vec2};

use super::{Background, Next, Screen};
use crate::draw::{FIELD_SIZE, centred, grown};
use crate::editor::{Brush, EditError, Editor, Proof};
use crate::level::{BRICK_DEPTH, Bonus, Level, Species, Warning, summarise_warnings};
use crate::platform::window::UsedKey;
use crate::session::{Session, Task};
use crate::store::DraftLock;
use crate::ui::{Menu, ScrollGrid, Ui};
use commands::TOOLS;
use details::Page;
use dialogs::Dialog;
use overview::ProofResults;
use palette::palette_index;
use panel::Pane;
use recovery::SuspendedSet;

const PANEL_WIDTH: f32 = 310.0;
const PHONE_PANEL_WIDTH: f32 = 370.0;
const GAP: f32 = 6.0;

pub struct EditorScreen {
    editor: Editor,
    /// Open dialogs, the top one last.
    dialogs: Vec<Dialog>,
    pane: Pane,
    /// The open pages of properties, the top one last. There is always at least one.
    pages: Vec<(Page, Menu)>,
    palette_grid: ScrollGrid,
    /// The version of the level that `warnings` and `proof` describe.
    checked_level: Arc<Level>,
    warnings: Vec<Warning>,
    /// The auto-test of the current level, while it runs.
    proof_task: Option<Task<Proof>>,
    proof: Option<Proof>,
    proof_results: ProofResults,
    /// The last brush that was used in each palette.
    last_brushes: [Brush; 3],
    /// The editor's revision when the draft was last saved.
    draft_revision: u64,
    /// The mouse button that began the current stroke, if a mouse began it.
    stroke_button: Option<MouseButton>,
    draft_lock: DraftLock,
    /// The set that was opened, while the author edits recovered work instead.
    suspended: Option<SuspendedSet>,
}

impl EditorScreen {
    pub fn new(session: &Session, editor: Editor) -> EditorScreen {
        let (draft_lock, draft) = session.profile.store().claim_draft();
        EditorScreen {
            dialogs: draft.map(Dialog::recovery).into_iter().collect(),
            checked_level: Arc::default(),
            warnings: Vec::new(),
            proof_task: None,
            proof: None,
            proof_results: ProofResults::default(),
            pane: Pane::Palette,
            pages: vec![(Page::Main, Menu::default())],
            palette_grid: ScrollGrid::default(),
            last_brushes: [
                editor.brush,
                Brush::Bonus(Bonus::Triple),
                Brush::Enemy(Species::Drifter),
            ],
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
        self.pages.truncate(1);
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
            self.proof_task = None;
            self.proof = None;
        }
        if let Some(proof) = self.proof_task.as_mut().and_then(Task::poll) {
            self.proof_results.record(&self.checked_level, &proof);
            self.proof_task = None;
            self.proof = Some(proof);
        }
        self.proof_results.update(&self.editor);
        if self.draft_revision != self.editor.revision() {
            self.draft_revision = self.editor.revision();
            session.profile.store().save_draft(&self.draft_lock, self.editor.draft());
        }
    }

    /// Returns the number of open dialogs and property pages, and the kind of the top dialog. If
    /// two results differ, a dialog or a page has opened or closed between them.
    fn dialog_state(&self) -> (usize, Option<Discriminant<Dialog>>) {
        (self.dialogs.len() + self.pages.len(), self.dialogs.last().map(discriminant))
    }

    /// Shows the toolbars, the board and the panel, and applies the author's command.
    fn show_workspace(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let page = ui.canvas.page();
        let content = if ui.is_phone() {
            grown(page, -GAP)
        } else {
            centred(page.center(), (page.size() - 24.0).min(vec2(1120.0, 820.0)))
        };
        let (mut command, mut top) = self.show_top_bar(ui, content);
        if !ui.is_phone() {
            let (tool, bottom) =
                self.show_tool_bar(ui, Rect { y: top + GAP, ..content }, TOOLS.len() + 1);
            command = command.or(tool);
            top = bottom + GAP;
        }
        let footer_height = if ui.is_phone() { 0.0 } else { 28.0 };
        let body =
            Rect { y: top + GAP, h: content.bottom() - top - GAP - footer_height, ..content };
        let (mut board, panel) = split_body(ui, body);
        if !self.editor.level().phases().is_empty() {
            let phase_bar = Rect { h: ui.touch_height(28.0), ..board };
            let phase_command = self.show_phase_bar(ui, phase_bar);
            command = command.or(phase_command);
            board = Rect { y: phase_bar.bottom() + GAP, h: board.h - phase_bar.h - GAP, ..board };
        }
        self.show_board(ui, board);
        let (clicked, next) = self.show_panel(ui, session, panel);
        self.draw_hints(ui, content);
        let command =
            command.or(clicked).or_else(|| commands::command_for_key(&ui.input, self.editor.brush));
        command.map_or(next, |command| self.apply(command, ui, session))
    }
}

/// Returns the areas of the board and the panel. On an upright phone, the panel is below the board.
fn split_body(ui: &Ui, body: Rect) -> (Rect, Rect) {
    if ui.is_phone_portrait() {
        let h = (body.w * BRICK_DEPTH as f32 / FIELD_SIZE.x + GAP).min(body.h / 2.0);
        return (Rect { h, ..body }, Rect { y: body.y + h + GAP, h: body.h - h - GAP, ..body });
    }
    let w = if ui.is_phone() { PHONE_PANEL_WIDTH } else { PANEL_WIDTH };
    (Rect { w: body.w - w - 2.0 * GAP, ..body }, Rect { x: body.right() - w, w, ..body })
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
        let is_loading_sets =
            matches!(self.dialogs.last(), Some(Dialog::Open(library, _)) if library.is_loading());
        self.proof_task.is_some() || self.proof_results.is_working() || is_loading_sets
    }

    /// Only dialogs scroll. The workspace always fits the window, so that the level stays visible.
    fn scrolls(&self) -> bool {
        !self.dialogs.is_empty()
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
        if let Some(notice) = summarise_warnings(&self.editor.take_load_warnings()) {
            ui.notify(notice);
        }
        let previous_dialog_state = self.dialog_state();
        let next = if self.dialogs.is_empty() {
            self.show_workspace(ui, session)
        } else if ui.is_phone() {
            self.show_dialog(ui, session)
        } else {
            // Draw the editor dimmed behind the dialog, and give it no input.
            let no_input = ui.input.without_events();
            let input = std::mem::replace(&mut ui.input, no_input);
            ui.faded(0.25, |ui| self.show_workspace(ui, session));
            ui.input = input;
            ui.disable_page();
            self.show_dialog(ui, session)
        };
        let is_confirming_loss = matches!(self.dialogs.last(), Some(Dialog::DataLoss(_)));
        if let Some(loss) = self.editor.pending_data_loss().filter(|_| !is_confirming_loss) {
            self.dialogs.push(Dialog::loss(loss));
        }
        if self.dialog_state() != previous_dialog_state {
            ui.begin_page();
        }
        self.last_brushes[palette_index(self.editor.brush)] = self.editor.brush;
        self.refresh(session);
        next
    }
}
