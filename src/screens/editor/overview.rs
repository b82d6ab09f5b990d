//! The overview of all the levels in a set, which can also run the auto-test (a proof) on each
//! level in turn.

use std::collections::HashMap;
use std::sync::Arc;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use super::report_edit_error;
use crate::draw;
use crate::draw::colours::{GOLD, GOOD};
use crate::draw::{Rgba, TextStyle, centred, grown};
use crate::editor::{Editor, Proof, prove};
use crate::game::units::format_time;
use crate::input::Nav;
use crate::language::tr;
use crate::level::Level;
use crate::replay::Shared;
use crate::screens::sharing;
use crate::session::Task;
use crate::ui::{ScrollGrid, Ui};

const CARD_WIDTH: f32 = 150.0;

#[derive(Clone, Copy)]
enum Button {
    Add,
    Duplicate,
    Delete,
    MoveEarlier,
    MoveLater,
    TestAll,
}

/// The result of each proof so far. Editing a level creates a new `Arc`, so an edited level has no
/// result.
#[derive(Default)]
pub struct ProofResults {
    /// For each level, by its address: the steps that clearing it took, or `None` if the proof
    /// failed. Holding the `Arc` stops another level from reusing the address.
    by_level: HashMap<*const Level, (Arc<Level>, Option<u32>)>,
    /// The level that is being proved and its task, while every level is being tested.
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
            0 => tr!("{0} of {1} passed the test", proved, total),
            failed => tr!("{0} of {1} passed the test, {2} failed", proved, total, failed),
        }
    }
}

#[derive(Default)]
pub struct Overview {
    grid: ScrollGrid,
    /// The level that was last brought into view.
    shown_level: Option<usize>,
    /// Caches whether each level has a warning. Holding the `Arc` stops another level from reusing
    /// the address.
    has_warning_cache: HashMap<*const Level, (Arc<Level>, bool)>,
}

impl Overview {
    /// Shows the overview, and returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        proof_results: &mut ProofResults,
    ) -> bool {
        let content = grown(ui.content_area(), -6.0);
        if !ui.is_phone() {
            ui.card(grown(content, 14.0));
        }
        let wants_back = ui.heading(tr("All levels"), Rect { w: content.w * 0.55, ..content });
        let style = ui.muted_style(15.0).right().within_two_lines(content.w * 0.42);
        ui.canvas.text(
            &proof_results.summary(editor),
            vec2(content.right(), content.y + 25.0),
            style,
        );
        let buttons_bottom = show_buttons(
            ui,
            editor,
            proof_results,
            Rect { y: content.y + 56.0, h: ui.touch_height(34.0), ..content },
        );
        ui.footer(
            &[("Enter", tr("Edit")), ("Shift+Arrows", tr("Move the level")), ("Esc", tr("Back"))],
            content,
        );
        if sharing::wants_copy(ui) {
            sharing::copy(ui, Shared::Levels(editor.to_set()));
        }
        let cards = Rect {
            y: buttons_bottom + 10.0,
            h: content.bottom() - buttons_bottom - 36.0,
            ..content
        };
        let is_picked = self.show_cards(ui, editor, proof_results, cards);
        !wants_back && !is_picked && ui.input.key() != Some(KeyCode::F3)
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
        let should_scroll = self.shown_level != Some(current);
        self.shown_level = Some(current);
        let grid = &mut self.grid;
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
            let (_, has_warning) =
                *cached.or_insert_with(|| (level.clone(), !level.warnings().is_empty()));
            draw_card(ui, level, index, has_warning, proof_results, card);
        }
        if let Some(index) = clicked {
            editor.switch_level(index as isize - current as isize);
        }
        clicked.is_some() || ui.input.nav() == Some(Nav::Confirm)
    }
}

/// Shows the buttons that act on the current level or on the set. Returns the y coordinate of their
/// bottom edge.
fn show_buttons(
    ui: &mut Ui,
    editor: &mut Editor,
    proof_results: &mut ProofResults,
    first_row: Rect,
) -> f32 {
    let test = if proof_results.is_working() { tr("Cancel") } else { tr("Test them all") };
    let buttons = [
        (Button::Add, (tr("Add a level"), "N")),
        (Button::Duplicate, (tr("Duplicate"), "D")),
        (Button::Delete, (tr("Delete"), "Del")),
        (Button::MoveEarlier, (tr("Move earlier"), "")),
        (Button::MoveLater, (tr("Move later"), "")),
        (Button::TestAll, (test, "F6")),
    ];
    let labels = buttons.map(|(_, label)| label);
    let columns = if ui.is_phone_portrait() { 3 } else { buttons.len() };
    let (clicked, bottom) = ui.button_rows(&labels, columns, first_row, |_| false);
    let pressed = match ui.input.key() {
        Some(KeyCode::N) => Some(Button::Add),
        Some(KeyCode::D) => Some(Button::Duplicate),
        Some(KeyCode::Delete) => Some(Button::Delete),
        Some(KeyCode::F6) => Some(Button::TestAll),
        _ => None,
    };
    match clicked.map(|index| buttons[index].0).or(pressed) {
        Some(Button::Add) => report_edit_error(ui, editor.add_level(false)),
        Some(Button::Duplicate) => report_edit_error(ui, editor.add_level(true)),
        Some(Button::Delete) => report_edit_error(ui, editor.delete_level()),
        Some(Button::MoveEarlier) => editor.move_level(-1),
        Some(Button::MoveLater) => editor.move_level(1),
        Some(Button::TestAll) if proof_results.is_working() => proof_results.running = None,
        Some(Button::TestAll) => proof_results.start_next(editor),
        None => {}
    }
    bottom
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
        Some(Some(steps)) => (tr!("Passed in {0}", format_time(steps)), GOOD),
        _ if has_warning => (tr("Has a warning").into(), GOLD),
        Some(None) => (tr("Failed the test").into(), GOLD),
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
        ui.progress_bar(
            task.fraction_done(),
            centred(vec2(card.center().x, start.y + 17.0), vec2(picture.w, 5.0)),
        );
    }
}
