//! The editor's buttons, palette and hints. Each part returns the command that was clicked, if any.

use macroquad::input::MouseButton;
use macroquad::math::{Rect, Vec2, vec2};

use super::EditorScreen;
use super::commands::{Command, PALETTE_COLUMNS, TOOLS, palette};
use crate::draw::colours::{GOLD, GOOD};
use crate::draw::{Icon, Keycap, Rgba, TextStyle, centred};
use crate::editor::{Brush, Tool};
use crate::game::units::format_time;
use crate::language::tr;
use crate::level::{Brick, Topic};
use crate::screens::cleared::failure_text;
use crate::ui::Ui;

const BUTTON_HEIGHT: f32 = 32.0;
const PALETTE_ROWS: f32 = Brick::LEGEND.len().div_ceil(PALETTE_COLUMNS) as f32;

fn command_buttons(
    ui: &mut Ui,
    buttons: &[(Command, &str, &str)],
    area: Rect,
    chosen: impl Fn(Command) -> bool,
) -> Option<Command> {
    let labels: Vec<_> = buttons.iter().map(|&(_, label, key)| (label, key)).collect();
    ui.buttons(&labels, Rect { h: ui.touch_height(BUTTON_HEIGHT), ..area }, |index| {
        chosen(buttons[index].0)
    })
    .map(|index| buttons[index].0)
}

/// Shows a caption between two arrows. Returns -1 or 1 if the left or the right arrow was clicked.
fn stepper(ui: &mut Ui, caption: &str, area: Rect) -> Option<i32> {
    let area = Rect { h: ui.touch_height(BUTTON_HEIGHT), ..area };
    let w = ui.touch_height(BUTTON_HEIGHT - 4.0);
    ui.canvas.text(
        caption,
        area.center(),
        TextStyle::bold(14.0).centred().within(area.w - 2.0 * w - 8.0),
    );
    let previous = ui.icon_button(Icon::Left, Rect { w, ..area });
    let next = ui.icon_button(Icon::Right, Rect { x: area.right() - w, w, ..area });
    previous.then_some(-1).or(next.then_some(1))
}

fn topic(brush: Brush) -> Topic {
    match brush {
        Brush::Brick(brick) => Topic::Brick(brick),
        Brush::Bonus(bonus) => Topic::Bonus(bonus),
    }
}

impl EditorScreen {
    /// Shows the top bar. Returns the clicked command, and the y coordinate of the bar's bottom.
    pub(super) fn top_bar(&self, ui: &mut Ui, sheet: Rect) -> (Option<Command>, f32) {
        let (index, count) = self.editor.level_position();
        let leave = ui
            .button(
                tr("Leave"),
                "",
                Rect::new(sheet.x, sheet.y, 72.0, ui.touch_height(BUTTON_HEIGHT)),
                false,
            )
            .then_some(Command::Leave);
        let buttons = [
            (Command::Details, tr("Menu"), "F2"),
            (Command::Overview, tr("Set // of levels"), "F3"),
            (Command::Test, tr("Play"), "F5"),
            (Command::Prove, if self.prover.is_some() { tr("Cancel") } else { tr("Prove") }, "F6"),
            (
                Command::Save,
                if self.editor.is_modified() { tr("Save •") } else { tr("Save") },
                "Ctrl+S",
            ),
        ];
        let h = ui.touch_height(BUTTON_HEIGHT);
        let (right, end) = if ui.is_narrow() {
            (Rect { y: sheet.y + h + 6.0, ..sheet }, sheet.right())
        } else {
            let w = if ui.is_phone() { 380.0 } else { 450.0 };
            (Rect { x: sheet.right() - w, w, ..sheet }, sheet.right() - w - 12.0)
        };
        let title = self.editor.level().title.as_str();
        let title = if title.is_empty() { tr("Untitled") } else { title };
        let level_step = stepper(
            ui,
            &tr!("{0} of {1}  ·  {2}", index + 1, count, title),
            Rect { x: sheet.x + 80.0, w: end - sheet.x - 80.0, ..sheet },
        );
        let switch_level = level_step.map(|by| Command::SwitchLevel(by as isize));
        let clicked = command_buttons(ui, &buttons, right, |_| false).or(leave).or(switch_level);
        (clicked, right.y + h)
    }

    /// Shows the tools. Returns the clicked command, and the y coordinate of the bar's bottom.
    pub(super) fn tool_bar(&self, ui: &mut Ui, area: Rect) -> (Option<Command>, f32) {
        let keys = TOOLS.map(|(.., code)| format!("{code:?}"));
        let tools = TOOLS
            .iter()
            .zip(&keys)
            .map(|(&(tool, name, _), key)| (Command::SelectTool(tool), tr(name), key.as_str()));
        let buttons: Vec<_> = tools.chain([(Command::Mirror, tr("Mirror"), "M")]).collect();
        let is_on = |command| {
            command == Command::SelectTool(self.editor.tool)
                || command == Command::Mirror && self.editor.mirror
        };
        let mut clicked = None;
        let mut area = area;
        for row in buttons.chunks(if ui.is_narrow() { 5 } else { buttons.len() }) {
            clicked = clicked.or(command_buttons(ui, row, area, is_on));
            area.y += ui.touch_height(BUTTON_HEIGHT) + 6.0;
        }
        (clicked, area.y - 6.0)
    }

    pub(super) fn show_panel(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let editor = &self.editor;
        let h = ui.touch_height(BUTTON_HEIGHT);
        let size = vec2(area.w / PALETTE_COLUMNS as f32, ui.touch_height(25.0));
        let row = |y: f32| Rect { y: area.y + y, h, ..area };
        let caption_y = h + 10.0 + size.y * PALETTE_ROWS;
        let lower_row = |index: f32| row(caption_y + 52.0 + index * (h + 6.0));
        let on_bricks = matches!(editor.brush, Brush::Brick(_));
        let tabs = ui.buttons(
            &[
                (tr("Bricks"), if on_bricks { "" } else { "Tab" }),
                (tr("Bonuses"), if on_bricks { "Tab" } else { "" }),
            ],
            row(0.0),
            |tab| (tab == 0) == on_bricks,
        );
        let mut clicked = tabs.filter(|&tab| (tab == 0) != on_bricks).map(|_| Command::SwapPalette);

        let hovered = self.draw_palette(ui, area.point() + vec2(0.0, h + 6.0), size);
        if let Some(brush) = hovered
            && ui.input.is_pressed(MouseButton::Left)
        {
            clicked = clicked.or(Some(Command::SelectBrush(brush)));
        }
        ui.caption(
            topic(hovered.unwrap_or(editor.brush)).describe(),
            Rect::new(area.x - 58.0, area.y + caption_y - 8.0, area.w + 66.0, 56.0),
        );

        let layer = self.layer_name(ui);
        let more = [
            stepper(ui, &layer, lower_row(0.0)).map(Command::CycleLayer),
            command_buttons(
                ui,
                &[
                    (Command::AddPatrol, tr("Patrol"), "N"),
                    (Command::Flip, tr("Flip"), "X"),
                    (Command::Delete, tr("Delete"), ""),
                ],
                lower_row(1.0),
                |_| false,
            ),
            ui.icon_button(Icon::Undo, Rect { w: h, ..lower_row(2.0) }).then_some(Command::Undo),
            ui.icon_button(Icon::Redo, Rect { x: area.x + h + 6.0, w: h, ..lower_row(2.0) })
                .then_some(Command::Redo),
            command_buttons(
                ui,
                &[(Command::Copy, tr("Copy"), ""), (Command::Paste, tr("Paste"), "")],
                Rect { x: area.x + 2.0 * (h + 6.0), w: area.w - 2.0 * (h + 6.0), ..lower_row(2.0) },
                |_| false,
            ),
            self.show_proof_status(ui, Rect { h: 54.0, ..lower_row(3.0) }),
        ];
        clicked.or(more.into_iter().flatten().next())
    }

    /// Draws the palette in cells of `size`. Returns the brush under the pointer.
    fn draw_palette(&self, ui: &mut Ui, corner: Vec2, size: Vec2) -> Option<Brush> {
        let picture = vec2(33.0, 18.0) * size.x.min(52.0) / 37.7;
        let mut hovered = None;
        for (index, brush) in palette(self.editor.brush).into_iter().enumerate() {
            let grid_position =
                vec2((index % PALETTE_COLUMNS) as f32, (index / PALETTE_COLUMNS) as f32);
            let cell = centred(corner + size * (grid_position + 0.5), size);
            ui.picture_of(topic(brush), centred(cell.center(), picture));
            if brush == self.editor.brush {
                ui.canvas.outline(cell, 6.0, 2.0, Rgba::WHITE);
            }
            if ui.input.is_over(cell) {
                hovered = Some(brush);
            }
        }
        hovered
    }

    fn layer_name(&self, ui: &Ui) -> String {
        let editor = &self.editor;
        let key = match ui.cap_for_device("G") {
            Keycap::Key(key) if !key.is_empty() => format!("  ({key})"),
            _ => String::new(),
        };
        match editor.patrol().map(|patrol| patrol.phase) {
            None => format!("{}{key}", tr("Fixed bricks")),
            Some(None) => format!("{}{key}", tr!("Patrol {0}", editor.layer())),
            Some(Some(phase)) => tr!("Patrol {0}, phase {1}", editor.layer(), phase),
        }
    }

    /// Shows the progress or the result of proving that the level can be cleared.
    fn show_proof_status(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let style = TextStyle::bold(14.0).within(area.w);
        let line = area.point() + vec2(2.0, 7.0);
        if let Some(prover) = &self.prover {
            ui.canvas.text(tr("Proving…"), line, style);
            ui.meter(prover.fraction_done(), Rect { y: area.y + 26.0, h: 6.0, ..area });
        } else if let Some(proof) = &self.proof {
            let (text, colour) = if self.checked_level.is_empty() {
                (tr("There is nothing to break").into(), GOLD)
            } else if let Some(failure) = proof.failure {
                (tr!("Not proven: {0}", failure_text(failure)), GOLD)
            } else if proof.cleared {
                (tr!("Proved: cleared in {0}", format_time(proof.steps)), GOOD)
            } else if self.checked_level.phases().is_empty() {
                (tr!("Not proven: {0} left", proof.bricks_left), GOLD)
            } else {
                (tr("Not proven").into(), GOLD)
            };
            ui.canvas.text(&text, line, style.colour(colour));
            return command_buttons(
                ui,
                &[(Command::WatchProof, tr("Watch the replay"), "F7")],
                area.offset(vec2(0.0, 21.0)),
                |_| false,
            );
        }
        None
    }

    pub(super) fn draw_hints(&self, ui: &mut Ui, sheet: Rect) {
        let editor = &self.editor;
        let is_cursor_in_selection =
            editor.selection.is_some_and(|area| area.contains(editor.cursor));
        let space_label = if editor.is_stroking() {
            tr("End here")
        } else if editor.tool == Tool::Select && is_cursor_in_selection {
            tr("Lift and move")
        } else if editor.tool.has_two_ends() {
            tr("Start here")
        } else {
            tr("Apply")
        };
        let keys = match editor.selection {
            Some(_) => [
                ("Space", space_label),
                ("Ctrl+C", tr("Copy")),
                ("Ctrl+X", tr("Cut")),
                ("Ctrl+V", tr("Paste")),
                ("Del", tr("Delete")),
                ("Esc", tr("Let go")),
            ],
            None => [
                ("Arrows", tr("Move // the cursor")),
                ("Space", space_label),
                ("Shift+Arrows", tr("Brush")),
                ("Ctrl+Z", tr("Undo")),
                ("Ctrl+C", tr("Share")),
                ("PgUp PgDn", tr("Level")),
            ],
        };
        ui.footer(&keys, sheet);
    }
}
