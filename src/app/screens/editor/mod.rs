//! The level editor's screen. The editing itself is in [`crate::editor`].

mod board;
mod commands;
mod details;
mod dialogs;
mod toolbar;

use std::sync::Arc;

use macroquad::math::Rect;

use super::{Next, Screen};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::stage::Show;
use crate::draw::Layout;
use crate::editor::{Editor, Proof, Prover, Refusal};
use crate::level::{Cell, Level};
use crate::store::Desk;
use dialogs::Dialog;

const PANEL_WIDTH: f32 = 226.0;

pub struct EditorScreen {
    editor: Editor,
    /// Open dialogs, the top one last.
    dialogs: Vec<Dialog>,
    /// The level as it was last looked at, and what is known of it.
    studied: Arc<Level>,
    unreachable: Vec<Cell>,
    prover: Option<Prover>,
    proof: Option<Proof>,
    /// The revision that the draft on disk has.
    drafted: u64,
    desk: Desk,
}

impl EditorScreen {
    pub fn new(cx: &mut Context, editor: Editor) -> EditorScreen {
        let (desk, draft) = cx.store.claim_desk();
        EditorScreen {
            dialogs: draft.map(Dialog::recovery).into_iter().collect(),
            studied: Arc::default(),
            unreachable: Vec::new(),
            prover: None,
            proof: None,
            drafted: editor.revision(),
            editor,
            desk,
        }
    }

    /// Turns to another set.
    fn take_up(&mut self, editor: Editor) {
        self.dialogs.clear();
        self.drafted = editor.revision();
        self.editor = editor;
    }

    /// Brings all that depends on the level up to date.
    fn catch_up(&mut self, cx: &mut Context) {
        if !Arc::ptr_eq(&self.studied, self.editor.level()) {
            self.studied = self.editor.level().clone();
            self.unreachable = self.studied.unreachable();
            (self.prover, self.proof) = (None, None);
        }
        if let Some(prover) = self.prover.take_if(|prover| prover.is_done()) {
            self.proof = prover.finish();
        }
        if std::mem::replace(&mut self.drafted, self.editor.revision()) != self.editor.revision() {
            cx.store.save_draft(&self.desk, self.editor.draft());
        }
    }

    fn workbench(&mut self, cx: &mut Context) -> Option<commands::Command> {
        let page = cx.canvas.page();
        let sheet = crate::draw::centred(
            page.center(),
            (page.size() - 24.0).min(macroquad::math::vec2(1120.0, 820.0)),
        );
        let body = Rect { y: sheet.y + 90.0, h: sheet.h - 120.0, ..sheet };
        let layout = Layout::fitted(
            &cx.canvas,
            Rect { x: body.x + 4.0, w: body.w - PANEL_WIDTH - 22.0, ..body },
        );
        self.board(cx, layout);
        let panel = Rect { x: body.right() - PANEL_WIDTH, w: PANEL_WIDTH, ..body };
        let clicked = [
            self.top_bar(cx, sheet),
            self.tool_bar(cx, sheet.offset(macroquad::math::vec2(0.0, 42.0))),
            self.panel(cx, panel),
        ];
        self.hints(cx, sheet);
        clicked.into_iter().flatten().next().or_else(|| commands::of_key(&cx.inbox))
    }
}

/// Tells the author why a change was not made.
fn report(cx: &mut Context, result: Result<(), Refusal>) {
    if let Err(refusal) = result {
        cx.notices.mention(refusal);
    }
}

impl Screen for EditorScreen {
    fn scenery(&self) -> Scenery {
        Scenery::Sky(Some(self.editor.level().palette.unwrap_or_default()))
    }

    fn is_busy(&self) -> bool {
        self.prover.is_some()
    }

    fn takes_letters(&self) -> bool {
        true
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        // Back from a test or a replay.
        if !cx.stage.is_demo() {
            cx.show(Show::demo());
        }
        let next = if self.dialogs.is_empty() {
            self.workbench(cx).map_or(Next::Stay, |command| self.obey(command, cx))
        } else {
            // Drawn dim, and deaf to the input.
            let inbox = std::mem::take(&mut cx.inbox);
            cx.faded(0.25, |cx| self.workbench(cx));
            cx.inbox = inbox;
            self.dialog(cx)
        };
        self.catch_up(cx);
        next
    }
}
