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
use crate::platform::jobs::Task;
use crate::platform::window::UsedKey;
use crate::session::Session;
use crate::store::DraftLock;
use crate::ui::Ui;
use dialogs::Dialog;
use overview::Verdicts;
use recovery::Waiting;

const PANEL_WIDTH: f32 = 226.0;
const PHONE_PANEL_WIDTH: f32 = 300.0;
/// Of the page's height: clear of the buttons, and of most bricks.
const NOTICES_TOP: f32 = 0.8;

pub struct EditorScreen {
    editor: Editor,
    /// Open dialogs, the top one last.
    dialogs: Vec<Dialog>,
    /// The level as it was last looked at, and what is known of it.
    studied: Arc<Level>,
    warnings: Vec<Warning>,
    prover: Option<Task<Proof>>,
    proof: Option<Proof>,
    verdicts: Verdicts,
    /// The last brush of the kind that is not in hand.
    other_brush: Brush,
    /// The revision that the draft on disk has.
    drafted: u64,
    /// The mouse's button that began the stroke under way, if one did.
    stroke_button: Option<MouseButton>,
    draft_lock: DraftLock,
    waiting: Option<Waiting>,
}

impl EditorScreen {
    pub fn new(session: &Session, editor: Editor) -> EditorScreen {
        let (draft_lock, draft) = session.store().claim_draft();
        EditorScreen {
            dialogs: draft.map(Dialog::recovery).into_iter().collect(),
            studied: Arc::default(),
            warnings: Vec::new(),
            prover: None,
            proof: None,
            verdicts: Verdicts::default(),
            other_brush: Brush::Bonus(Bonus::Triple),
            stroke_button: None,
            drafted: editor.revision(),
            editor,
            draft_lock,
            waiting: None,
        }
    }

    /// Turns to another set, and returns the one that was in hand.
    fn take_up(&mut self, editor: Editor) -> Editor {
        self.dialogs.clear();
        self.drafted = editor.revision();
        std::mem::replace(&mut self.editor, editor)
    }

    /// Brings all that depends on the level up to date.
    fn catch_up(&mut self, session: &Session) {
        if !Arc::ptr_eq(&self.studied, self.editor.level()) {
            self.studied = self.editor.level().clone();
            // Every new level starts empty, and needs no warning for that.
            self.warnings =
                if self.studied.is_empty() { Vec::new() } else { self.studied.warnings() };
            (self.prover, self.proof) = (None, None);
        }
        if let Some(proof) = self.prover.as_mut().and_then(Task::poll) {
            self.verdicts.note(&self.studied, &proof);
            (self.prover, self.proof) = (None, Some(proof));
        }
        self.verdicts.work(&self.editor);
        if std::mem::replace(&mut self.drafted, self.editor.revision()) != self.editor.revision() {
            session.store().save_draft(&self.draft_lock, self.editor.draft());
        }
    }

    /// How many dialogs are open and the kind of the top one, which differ when another comes up.
    fn top_dialog(&self) -> (usize, Option<Discriminant<Dialog>>) {
        (self.dialogs.len(), self.dialogs.last().map(discriminant))
    }

    fn workbench(&mut self, ui: &mut Ui) -> Option<commands::Command> {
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
        self.board(ui, Layout::fitted(&ui.canvas, board));
        let clicked = [top, tool, self.panel(ui, panel)];
        self.hints(ui, sheet);
        clicked.into_iter().flatten().next().or_else(|| commands::of_key(&ui.input))
    }
}

/// Tells the author why a change was not made.
fn report(ui: &mut Ui, result: Result<(), EditError>) {
    if let Err(refusal) = result {
        ui.notify(refusal);
    }
}

impl Screen for EditorScreen {
    fn background(&self) -> Background {
        Background::Sky(Some(self.editor.level().palette.unwrap_or_default()))
    }

    fn is_working(&self) -> bool {
        self.prover.is_some() || self.verdicts.is_working()
    }

    fn holds_work(&self) -> bool {
        true
    }

    fn takes_letters(&self) -> bool {
        true
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let keys = [KeyCode::Tab, KeyCode::F2, KeyCode::F3, KeyCode::F5, KeyCode::F6, KeyCode::F7];
        ui.used_keys.extend(keys.map(UsedKey::Plain));
        ui.used_keys.extend(['a', 's', 'x', 'y', 'z'].map(UsedKey::Ctrl));
        // Back from a test or a replay.
        session.show_demo();
        ui.notices_top = NOTICES_TOP;
        let brush = self.editor.brush;
        if let Some(notice) = summarise_warnings(&self.editor.take_load_warnings()) {
            ui.notify(notice);
        }
        let shown = self.top_dialog();
        let next = if self.dialogs.is_empty() {
            self.workbench(ui).map_or(Next::Stay, |command| self.obey(command, ui, session))
        } else if ui.is_phone() {
            self.dialog(ui, session)
        } else {
            // Drawn dim, and deaf to the input.
            let deaf = ui.input.without_events();
            let input = std::mem::replace(&mut ui.input, deaf);
            ui.faded(0.25, |ui| self.workbench(ui));
            ui.input = input;
            ui.handles.clear();
            ui.canvas.cover(ui.canvas.page());
            self.dialog(ui, session)
        };
        let is_asking = matches!(self.dialogs.last(), Some(Dialog::Loss(_)));
        if let Some(loss) = self.editor.pending_loss().filter(|_| !is_asking) {
            self.dialogs.push(Dialog::loss(loss));
        }
        if self.top_dialog() != shown {
            ui.begin_page();
        }
        if discriminant(&brush) != discriminant(&self.editor.brush) {
            self.other_brush = brush;
        }
        self.catch_up(session);
        next
    }
}
