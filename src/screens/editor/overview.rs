//! The overview of all the levels in a set, which can also prove them one after another.

use std::collections::HashMap;
use std::sync::Arc;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::draw::colours::{GOLD, GOOD};
use crate::draw::{self, Rgba, TextStyle, centred, grown};
use crate::editor::{Editor, Proof, prove};
use crate::game::units::format_time;
use crate::input::Nav;
use crate::language::tr;
use crate::level::{Level, LevelSet};
use crate::replay::Shared;
use crate::screens::sharing;
use crate::session::Task;
use crate::ui::{ScrollGrid, Ui};

const CARD_WIDTH: f32 = 150.0;

/// The result of each proof so far. Editing a level creates a new `Arc`, so an edited level has no
/// result.
#[derive(Default)]
pub struct ProofResults {
    /// For each level, by its address: the steps that clearing it took, or `None` if the proof
    /// failed. Holding the `Arc` stops another level from reusing the address.
    by_level: HashMap<*const Level, (Arc<Level>, Option<u32>)>,
    /// The level that is being proved and its task, while "Prove all" is running.
    running: Option<(Arc<Level>, Task<Proof>)>,
}

impl ProofResults {
    pub fn is_working(&self) -> bool {
        self.running.is_some()
    }

    pub fn record(&mut self, level: &Arc<Level>, proof: &Proof) {
        self.by_level
            .insert(Arc::as_ptr(level), (level.clone(), proof.cleared.then_some(proof.steps)));
    }

    /// Records the running proof if it has finished, and starts the next. Call this in each frame.
    pub fn update(&mut self, editor: &Editor) {
        let Some((level, task)) = &mut self.running else { return };
        if let Some(proof) = task.poll() {
            let level = level.clone();
            self.record(&level, &proof);
            self.start_next(editor);
        }
    }

    fn start_next(&mut self, editor: &Editor) {
        let next = editor.levels().find(|level| self.result_for(level).is_none());
        self.running = next.map(|level| (level.clone(), Task::start(prove(level))));
    }

    /// Returns `None` if the level has not been tried, `Some(None)` if its proof failed, and
    /// otherwise the steps that clearing it took.
    fn result_for(&self, level: &Arc<Level>) -> Option<Option<u32>> {
        self.by_level.get(&Arc::as_ptr(level)).map(|&(_, steps)| steps)
    }

    fn summary(&self, editor: &Editor) -> String {
        let results: Vec<_> = editor.levels().filter_map(|level| self.result_for(level)).collect();
        let proved = results.iter().flatten().count();
        let total = editor.levels().len();
        match results.len() - proved {
            0 => tr!("{0} of {1} proved", proved, total),
            failed => tr!("{0} of {1} proved, {2} not", proved, total, failed),
        }
    }
}

#[derive(Default)]
pub struct Overview {
    /// `None` until the level being edited has been brought into view.
    grid: Option<ScrollGrid>,
    /// Caches whether each level has a warning. No level can be edited while the overview is open,
    /// so the cache stays valid.
    has_warning_cache: HashMap<*const Level, bool>,
}

impl Overview {
    /// Shows the overview, and returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        proof_results: &mut ProofResults,
    ) -> bool {
        let sheet = grown(ui.content_area(), -6.0);
        if !ui.is_phone() {
            ui.card(grown(sheet, 14.0));
        }
        let back = ui.heading(
            tr("Overview"),
            Rect { w: sheet.w * if ui.is_narrow() { 0.58 } else { 0.36 }, ..sheet },
        );
        // A phone has a row below the heading, with room for a Share button. Other devices use a
        // key.
        let row = Rect {
            y: sheet.y + if ui.is_phone() { 58.0 } else { 6.0 },
            h: ui.touch_height(38.0),
            ..sheet
        };
        let button = Rect { x: row.right() - 160.0, w: 160.0, ..row };
        let is_share_clicked =
            ui.is_phone() && ui.button(tr("Share the set"), "", Rect { w: 190.0, ..row }, false);
        let label = if proof_results.is_working() { tr("Cancel") } else { tr("Prove all") };
        if ui.button(label, "F6", button, false) || ui.input.key() == Some(KeyCode::F6) {
            if proof_results.is_working() {
                proof_results.running = None;
            } else {
                proof_results.start_next(editor);
            }
        }
        let style = ui.quiet_style(15.0).right();
        let end = if ui.is_phone() { sheet.right() } else { button.x - 14.0 };
        ui.canvas.text(
            &proof_results.summary(editor),
            vec2(end, sheet.y + 25.0),
            style.within(sheet.w * 0.38),
        );
        ui.footer(
            &[
                ("Enter", tr("Edit")),
                ("Shift+Arrows", tr("Move the level")),
                ("Ctrl+C", tr("Share the set")),
                ("Esc", tr("Back")),
            ],
            sheet,
        );
        if is_share_clicked || sharing::wants_copy(ui) {
            let levels = editor.levels().map(|level| Level::clone(level)).collect();
            sharing::copy(ui, Shared::Levels(LevelSet { title: editor.title().into(), levels }));
        }
        let is_picked = self.show_cards(
            ui,
            editor,
            proof_results,
            Rect { y: row.bottom() + 12.0, h: sheet.h - 86.0, ..sheet },
        );
        !back && !is_picked && ui.input.key() != Some(KeyCode::F3)
    }

    /// Shows a card for each level, and returns whether one was picked.
    fn show_cards(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        proof_results: &ProofResults,
        area: Rect,
    ) -> bool {
        let columns = (area.w / CARD_WIDTH).round() as usize;
        let rows = (area.h / (CARD_WIDTH * 0.6 + 44.0)).round() as usize;

        let offset = match ui.input.nav() {
            Some(Nav::Left) => -1,
            Some(Nav::Right) => 1,
            Some(Nav::Up) => -(columns as isize),
            Some(Nav::Down) => columns as isize,
            _ => 0,
        };
        if offset != 0 {
            let is_shift_held = ui.input.press().is_some_and(|press| press.shift);
            if is_shift_held {
                editor.move_level(offset);
            } else {
                editor.switch_level(offset);
            }
        }
        let (current, count) = editor.level_position();
        let should_scroll = offset != 0 || self.grid.is_none();
        let grid = self.grid.get_or_insert_default();
        if should_scroll {
            grid.bring_into_view(current / columns, rows);
        }
        let levels: Vec<_> = editor.levels().collect();
        let mut clicked = None;
        for (index, card) in grid.cells(ui, count, columns, area.h / rows as f32, area) {
            if ui.button_background(card, index == current) {
                clicked = clicked.or(Some(index));
            }
            let level = levels[index];
            let cached = self.has_warning_cache.entry(Arc::as_ptr(level));
            let has_warning = *cached.or_insert_with(|| !level.warnings().is_empty());
            draw_card(ui, level, index, has_warning, proof_results, card);
        }
        if let Some(index) = clicked {
            editor.switch_level(index as isize - current as isize);
        }
        clicked.is_some() || ui.input.nav() == Some(Nav::Pick)
    }
}

fn draw_card(
    ui: &mut Ui,
    level: &Arc<Level>,
    index: usize,
    has_warning: bool,
    proof_results: &ProofResults,
    card: Rect,
) {
    let picture = Rect::new(card.x + 6.0, card.y + 6.0, card.w - 12.0, card.h - 46.0);
    ui.canvas.rounded(picture, 5.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    let start = vec2(card.x + 8.0, picture.bottom() + 12.0);
    ui.canvas.text(
        &format!("{}  {}", index + 1, level.title),
        start,
        TextStyle::bold(13.5).within(picture.w),
    );
    let (text, colour) = match proof_results.result_for(level) {
        Some(Some(steps)) => (tr!("Proved in {0}", format_time(steps)), GOOD),
        _ if has_warning => (tr("Has a warning").into(), GOLD),
        Some(None) => (tr("Not proven").into(), GOLD),
        None => (String::new(), GOLD),
    };
    ui.canvas.text(
        &text,
        start + vec2(0.0, 17.0),
        TextStyle::bold(12.5).colour(colour).within(picture.w),
    );
    if let Some((_, task)) =
        proof_results.running.as_ref().filter(|(other, _)| Arc::ptr_eq(other, level))
    {
        ui.meter(
            task.fraction_done(),
            centred(vec2(card.center().x, start.y + 17.0), vec2(picture.w, 5.0)),
        );
    }
}
