//! The panel beside the level, with its tabs for the palettes, the properties and the auto-test.

use macroquad::math::Rect;

use super::board::heat_colour;
use super::commands::Command;
use super::palette::{palette_index, palette_names};
use super::toolbar::{BUTTON_HEIGHT, command_buttons};
use super::{EditorScreen, GAP};
use crate::draw::TextStyle;
use crate::draw::colours::{GOLD, GOOD};
use crate::editor::Proof;
use crate::game::units::format_time;
use crate::language::tr;
use crate::level::summarise_warnings;
use crate::screens::Next;
use crate::screens::cleared::failure_text;
use crate::session::Session;
use crate::ui::Ui;

/// The height of the tools that a desktop shows below the palette.
const LAYER_TOOLS_HEIGHT: f32 = 3.0 * (BUTTON_HEIGHT + GAP);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Palette,
    /// Only a phone has this pane. A desktop shows the tools all the time.
    Tools,
    Properties,
    AutoTest,
}

impl EditorScreen {
    /// Shows the tabs and the open pane. Returns the command that was clicked, if any, and the
    /// change of screen that the Properties pane has requested.
    pub(super) fn show_panel(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> (Option<Command>, Next) {
        let (tab, top) = self.show_tabs(ui, area);
        let body = Rect { y: top + GAP, h: area.bottom() - top - GAP, ..area };
        let clicked = match self.pane {
            Pane::Palette if ui.is_phone() => self.show_palette(ui, body),
            Pane::Palette => {
                let h = body.h - LAYER_TOOLS_HEIGHT;
                let brush = self.show_palette(ui, Rect { h, ..body });
                let layer_command = self.show_layer_tools(ui, Rect { y: body.y + h + GAP, ..body });
                brush.or(layer_command)
            }
            Pane::Tools => {
                let (tool, bottom) = self.show_tool_bar(ui, body, 5);
                let layer_command = self.show_layer_tools(ui, Rect { y: bottom + GAP, ..body });
                tool.or(layer_command)
            }
            Pane::Properties => return (tab, self.show_properties(ui, session, body)),
            Pane::AutoTest => self.show_auto_test(ui, body),
        };
        (tab.or(clicked), Next::Stay)
    }

    /// Returns the clicked command, and the y coordinate of the bottom of the tabs.
    fn show_tabs(&self, ui: &mut Ui, area: Rect) -> (Option<Command>, f32) {
        let test = if self.warnings.is_empty() {
            tr("Auto-test").into()
        } else {
            format!("{} !", tr("Auto-test"))
        };
        let mut tabs = Vec::new();
        for (index, name) in palette_names().into_iter().enumerate() {
            tabs.push((Command::ShowPalette(index), name, ""));
        }
        if ui.is_phone() {
            tabs.push((Command::ShowPane(Pane::Tools), tr("Tools"), ""));
        }
        tabs.extend([
            (Command::ShowPane(Pane::Properties), tr("Properties"), "F2"),
            (Command::ShowPane(Pane::AutoTest), &*test, "F6"),
        ]);
        let open = match self.pane {
            Pane::Palette => Command::ShowPalette(palette_index(self.editor.brush)),
            pane => Command::ShowPane(pane),
        };
        command_buttons(ui, &tabs, 3, area, |command| command == open)
    }

    /// Explains the auto-test, and shows its progress or its result.
    fn show_auto_test(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let run = if self.proof_task.is_some() { tr("Cancel") } else { tr("Start the test") };
        let mut buttons = vec![(Command::Prove, run, "F6")];
        if self.proof.is_some() {
            buttons.push((Command::WatchProof, tr("Watch it"), "F7"));
        }
        let (clicked, bottom) = command_buttons(ui, &buttons, buttons.len(), area, |_| false);
        let mut free_area = Rect { y: bottom + 10.0, h: area.bottom() - bottom - 10.0, ..area };
        // Draws a paragraph below the previous one, and returns the area that is still free.
        let mut draw_paragraph = |ui: &mut Ui, text: &str, style| {
            let height = ui.canvas.paragraph(text, free_area, style) + GAP;
            free_area = Rect { y: free_area.y + height, h: free_area.h - height, ..free_area };
            free_area
        };
        if let Some(proof_task) = &self.proof_task {
            let below = draw_paragraph(
                ui,
                tr("The computer is playing your level…"),
                TextStyle::bold(15.0),
            );
            ui.progress_bar(proof_task.fraction_done(), Rect { h: 6.0, ..below });
        } else if let Some(proof) = &self.proof {
            let colour = if proof.cleared && !self.checked_level.is_empty() { GOOD } else { GOLD };
            draw_paragraph(
                ui,
                &self.proof_result_text(proof),
                TextStyle::bold(15.0).colour(colour),
            );
            let legend = tr(
                "The colours show where the ball went. It was seldom in the purple places, and often in the yellow ones.",
            );
            let below = draw_paragraph(ui, legend, ui.muted_style(14.0));
            for step in 0..10 {
                let w = below.w / 10.0;
                ui.canvas.fill(
                    Rect::new(below.x + w * step as f32, below.y, w, 8.0),
                    heat_colour(step as f32 / 9.0),
                );
            }
        } else if let Some(warning) = summarise_warnings(&self.warnings).filter(|_| ui.is_phone()) {
            draw_paragraph(ui, &warning, TextStyle::bold(14.0).colour(GOLD));
        } else {
            let text = tr(
                "The computer plays this level, to check that it can be cleared. It then colours in everywhere that the ball went.",
            );
            draw_paragraph(ui, text, ui.muted_style(15.0));
        }
        clicked
    }

    fn proof_result_text(&self, proof: &Proof) -> String {
        if self.checked_level.is_empty() {
            tr("There is nothing to break.").into()
        } else if let Some(failure) = proof.failure {
            tr!("The computer failed: {0}.", failure_text(failure))
        } else if proof.cleared {
            tr!("The computer cleared it in {0}.", format_time(proof.steps))
        } else if self.checked_level.phases().is_empty() {
            tr!("The computer left {0} {0:brick|bricks} unbroken.", proof.bricks_left)
        } else {
            tr("The computer could not clear it.").into()
        }
    }
}
