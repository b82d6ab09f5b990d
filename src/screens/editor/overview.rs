//! All of a set's levels at a glance, and proving them one after another.

use std::collections::HashMap;
use std::sync::Arc;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

use crate::draw::colours::{GOLD, GOOD};
use crate::draw::{self, Rgba, TextStyle, centred, grown};
use crate::editor::{Editor, Proof, prove};
use crate::game::units::clock;
use crate::input::Nav;
use crate::language::tr;
use crate::level::{Level, LevelSet};
use crate::platform::jobs::Task;
use crate::replay::Shared;
use crate::screens::sharing;
use crate::ui::{ScrollGrid, Ui};

const CARD_WIDTH: f32 = 150.0;

/// What Prove has found. An edited level is a new one, and so has no verdict.
#[derive(Default)]
pub struct Verdicts {
    /// The steps in which each was cleared, if it was. The level is held so that its address stays its own.
    known: HashMap<*const Level, (Arc<Level>, Option<u32>)>,
    /// While all are being proved.
    in_hand: Option<(Arc<Level>, Task<Proof>)>,
}

impl Verdicts {
    pub fn is_working(&self) -> bool {
        self.in_hand.is_some()
    }

    pub fn note(&mut self, level: &Arc<Level>, proof: &Proof) {
        self.known
            .insert(Arc::as_ptr(level), (level.clone(), proof.cleared.then_some(proof.steps)));
    }

    /// Call in each frame.
    pub fn work(&mut self, editor: &Editor) {
        if let Some((level, Some(proof))) =
            self.in_hand.as_mut().map(|(level, task)| (level.clone(), task.poll()))
        {
            self.note(&level, &proof);
            self.take_next(editor);
        }
    }

    fn take_next(&mut self, editor: &Editor) {
        let next = editor.levels().find(|level| self.of(level).is_none());
        self.in_hand = next.map(|level| (level.clone(), Task::start(prove(level))));
    }

    fn of(&self, level: &Arc<Level>) -> Option<Option<u32>> {
        self.known.get(&Arc::as_ptr(level)).map(|&(_, steps)| steps)
    }

    fn summary(&self, editor: &Editor) -> String {
        let verdicts = Vec::from_iter(editor.levels().filter_map(|level| self.of(level)));
        let (proved, all) = (verdicts.iter().flatten().count(), editor.levels().len());
        match verdicts.len() - proved {
            0 => tr!("{0} of {1} proved", proved, all),
            failed => tr!("{0} of {1} proved, {2} not", proved, all, failed),
        }
    }
}

#[derive(Default)]
pub struct Overview {
    /// `None` until the level being edited has been brought into view.
    grid: Option<ScrollGrid>,
    /// Whether each level that has been in view has a warning. None is edited while this is open.
    warned: HashMap<*const Level, bool>,
}

impl Overview {
    /// Tells whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, verdicts: &mut Verdicts) -> bool {
        let sheet = grown(ui.content_area(), -6.0);
        if !ui.is_phone() {
            ui.card(grown(sheet, 14.0));
        }
        let back = ui.heading(
            tr("Overview"),
            Rect { w: sheet.w * if ui.is_narrow() { 0.58 } else { 0.36 }, ..sheet },
        );
        // A phone has a row under the heading, with room for what elsewhere has only a key.
        let row = Rect {
            y: sheet.y + if ui.is_phone() { 58.0 } else { 6.0 },
            h: ui.touch_height(38.0),
            ..sheet
        };
        let button = Rect { x: row.right() - 160.0, w: 160.0, ..row };
        let shares =
            ui.is_phone() && ui.button(tr("Share the set"), "", Rect { w: 190.0, ..row }, false);
        let label = if verdicts.is_working() { tr("Cancel") } else { tr("Prove all") };
        if (ui.button(label, "F6", button, false) || ui.input.key() == Some(KeyCode::F6))
            && verdicts.in_hand.take().is_none()
        {
            verdicts.take_next(editor);
        }
        let style = ui.quiet_style(15.0).right();
        let end = if ui.is_phone() { sheet.right() } else { button.x - 14.0 };
        ui.canvas.text(
            &verdicts.summary(editor),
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
        if shares || sharing::wants_copy(ui) {
            let levels = editor.levels().map(|level| Level::clone(level)).collect();
            sharing::copy(ui, Shared::Levels(LevelSet { title: editor.title().into(), levels }));
        }
        let is_picked = self.cards(
            ui,
            editor,
            verdicts,
            Rect { y: row.bottom() + 12.0, h: sheet.h - 86.0, ..sheet },
        );
        !back && !is_picked && ui.input.key() != Some(KeyCode::F3)
    }

    /// Tells whether one was picked.
    fn cards(&mut self, ui: &mut Ui, editor: &mut Editor, verdicts: &Verdicts, area: Rect) -> bool {
        let columns = (area.w / CARD_WIDTH).round() as usize;
        let rows = (area.h / (CARD_WIDTH * 0.6 + 44.0)).round() as usize;

        let way = match ui.input.nav() {
            Some(Nav::Left) => -1,
            Some(Nav::Right) => 1,
            Some(Nav::Up) => -(columns as isize),
            Some(Nav::Down) => columns as isize,
            _ => 0,
        };
        match ui.input.press() {
            _ if way == 0 => {}
            Some(press) if press.shift => editor.move_level(way),
            _ => editor.switch_level(way),
        }
        let ((current, count), follows) =
            (editor.level_position(), way != 0 || self.grid.is_none());
        let grid = self.grid.get_or_insert_default();
        if follows {
            grid.bring_into_view(current / columns, rows);
        }
        let (levels, mut clicked) = (Vec::from_iter(editor.levels()), None);
        for (index, card) in grid.cells(ui, count, columns, area.h / rows as f32, area) {
            clicked = clicked.or(ui.button_background(card, index == current).then_some(index));
            let level = levels[index];
            let warned = self.warned.entry(Arc::as_ptr(level));
            let has_warning = *warned.or_insert_with(|| !level.warnings().is_empty());
            draw_card(ui, level, index, has_warning, verdicts, card);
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
    verdicts: &Verdicts,
    card: Rect,
) {
    let room = Rect::new(card.x + 6.0, card.y + 6.0, card.w - 12.0, card.h - 46.0);
    ui.canvas.rounded(room, 5.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, room);
    let start = vec2(card.x + 8.0, room.bottom() + 12.0);
    ui.canvas.text(
        &format!("{}  {}", index + 1, level.title),
        start,
        TextStyle::bold(13.5).within(room.w),
    );
    let (words, colour) = match verdicts.of(level) {
        Some(Some(steps)) => (tr!("Proved in {0}", clock(steps)), GOOD),
        _ if has_warning => (tr("Has a warning").into(), GOLD),
        Some(None) => (tr("Not proven").into(), GOLD),
        None => (String::new(), GOLD),
    };
    ui.canvas.text(
        &words,
        start + vec2(0.0, 17.0),
        TextStyle::bold(12.5).colour(colour).within(room.w),
    );
    if let Some((_, task)) =
        verdicts.in_hand.as_ref().filter(|(other, _)| Arc::ptr_eq(other, level))
    {
        ui.meter(
            task.fraction_done(),
            centred(vec2(card.center().x, start.y + 17.0), vec2(room.w, 5.0)),
        );
    }
}
