//! The editor's commands, which come from keys and buttons, and the code that applies them.

use macroquad::input::KeyCode;

use super::dialogs::{Dialog, PendingAction};
use super::palette::{palette, palette_columns, palette_index};
use super::panel::Pane;
use super::{EditorScreen, report_edit_error};
use crate::editor::{Brush, Tool, prove};
use crate::input::{Nav, UiInput};
use crate::language::msg;
use crate::level::Cell;
use crate::screens::{Next, ScreenId};
use crate::session::{Session, Task};
use crate::ui::{RowAction, ScrollGrid, Ui};

/// Each tool, with its label and its shortcut key.
pub const TOOLS: [(Tool, &str, KeyCode); 8] = [
    (Tool::Paint, msg("Paint"), KeyCode::B),
    (Tool::Erase, msg("Erase"), KeyCode::E),
    (Tool::Eyedropper, msg("Sample // tool"), KeyCode::I),
    (Tool::Line, msg("Line // tool"), KeyCode::L),
    (Tool::Box, msg("Box // tool"), KeyCode::R),
    (Tool::Fill, msg("Fill"), KeyCode::F),
    (Tool::Select, msg("Select"), KeyCode::S),
    (Tool::Path, msg("Path"), KeyCode::H),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Cancels what is in progress, or leaves the editor if nothing is.
    Back,
    Leave,
    ShowPane(Pane),
    Overview,
    Share,
    ShowPhase(u8),
    AddPhase,
    Save,
    Undo,
    Redo,
    /// Lets the author play the level.
    Playtest,
    /// Starts or cancels the auto-test, in which the computer plays the level.
    Prove,
    WatchProof,
    SelectTool(Tool),
    Mirror,
    SelectBrush(Brush),
    /// Moves along the palette by this many brushes.
    NextBrush(i32),
    /// Shows the palette at this index.
    ShowPalette(usize),
    NextPalette,
    /// Moves the cursor by this offset.
    MoveCursor(Cell),
    /// Uses the current tool at the cursor.
    UseTool,
    SwitchLevel(isize),
    CycleLayer(i32),
    AddPatrol,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Flip,
    Delete,
}

/// Returns the command for this frame's key press, if it has one.
pub fn command_for_key(input: &UiInput, brush: Brush) -> Option<Command> {
    if input.pasted().is_some() {
        return Some(Command::Paste);
    }
    let shift = input.press()?.shift;
    let columns = palette_columns(brush) as i32;
    if let Some(nav) = input.nav() {
        let (direction, palette_step) = match nav {
            Nav::Back => return Some(Command::Back),
            Nav::Confirm => return Some(Command::UseTool),
            Nav::Up => (Cell::at(0, -1), -columns),
            Nav::Down => (Cell::at(0, 1), columns),
            Nav::Left => (Cell::at(-1, 0), -1),
            Nav::Right => (Cell::at(1, 0), 1),
        };
        return Some(if shift {
            Command::NextBrush(palette_step)
        } else {
            Command::MoveCursor(direction)
        });
    }
    Some(match (input.shortcut(), input.key()) {
        (Some(KeyCode::S), _) => Command::Save,
        (Some(KeyCode::Z), _) if !shift => Command::Undo,
        (Some(KeyCode::Y | KeyCode::Z), _) => Command::Redo,
        (Some(KeyCode::A), _) => Command::SelectAll,
        (Some(KeyCode::C), _) => Command::Copy,
        (Some(KeyCode::X), _) => Command::Cut,

        (_, Some(KeyCode::Space)) => Command::UseTool,
        (_, Some(KeyCode::Delete | KeyCode::Backspace)) => Command::Delete,
        (_, Some(KeyCode::Tab)) => Command::NextPalette,
        (_, Some(KeyCode::M)) => Command::Mirror,
        (_, Some(KeyCode::X)) => Command::Flip,
        (_, Some(KeyCode::G)) => Command::CycleLayer(if shift { -1 } else { 1 }),
        (_, Some(KeyCode::N)) => Command::AddPatrol,
        (_, Some(KeyCode::PageUp)) => Command::SwitchLevel(-1),
        (_, Some(KeyCode::PageDown)) => Command::SwitchLevel(1),
        (_, Some(KeyCode::F2)) => Command::ShowPane(Pane::Properties),
        (_, Some(KeyCode::F3)) => Command::Overview,
        (_, Some(KeyCode::F5)) => Command::Playtest,
        (_, Some(KeyCode::F6)) => Command::Prove,
        (_, Some(KeyCode::F7)) => Command::WatchProof,
        (_, key) => {
            let (tool, ..) = TOOLS.into_iter().find(|&(.., code)| Some(code) == key)?;
            Command::SelectTool(tool)
        }
    })
}

impl EditorScreen {
    pub(super) fn apply(&mut self, command: Command, ui: &mut Ui, session: &mut Session) -> Next {
        let editor = &mut self.editor;
        // Back does the first of these that applies: cancel the stroke or the selection, cancel the
        // auto-test, return to the palette, leave the editor.
        if command == Command::Back {
            let was_cancelled = editor.cancel();
            if was_cancelled {
                return Next::Stay;
            }
        }
        match command {
            Command::Back if self.proof_task.is_some() => self.proof_task = None,
            Command::Back if self.pane != Pane::Palette => self.pane = Pane::Palette,
            Command::Back | Command::Leave => {
                return self.after_asking_to_save(PendingAction::Leave, session);
            }
            Command::ShowPane(Pane::Properties) if self.pane == Pane::Properties => {
                self.pane = Pane::Palette
            }
            Command::ShowPane(pane) => self.pane = pane,
            Command::Share => self.share(ui),
            Command::ShowPhase(phase) => editor.show_phase(phase),
            Command::AddPhase => {
                report_edit_error(ui, editor.add_phase());
                editor.show_phase(editor.level().phases().len() as u8);
            }
            Command::Overview => self.dialogs.push(Dialog::Overview(Default::default())),
            Command::Save => return self.save(PendingAction::Stay, ui, session),
            Command::Undo => editor.undo(),
            Command::Redo => editor.redo(),
            Command::Playtest => {
                session.start_playtest(editor.level());
                return Next::Push(ScreenId::Play);
            }
            Command::Prove if self.proof_task.is_some() => self.proof_task = None,
            Command::Prove => {
                self.proof_task = Some(Task::start(prove(editor.level())));
                self.proof = None;
                self.pane = Pane::AutoTest;
            }
            Command::WatchProof => {
                return self.proof.as_ref().map_or(Next::Stay, |proof| {
                    Next::Push(ScreenId::Viewer(proof.record.clone().into()))
                });
            }
            Command::SelectTool(tool) => {
                editor.tool = tool;
                // Each call cancels one thing: first the stroke, and then the selection.
                while editor.cancel() {}
            }
            Command::Mirror => editor.mirror = !editor.mirror,
            Command::SelectBrush(brush) => {
                editor.brush = brush;
                self.pane = Pane::Palette;
                let is_stamp = matches!(brush, Brush::Enemy(_) | Brush::Guardian(_));
                let is_shape_tool = matches!(editor.tool, Tool::Line | Tool::Box | Tool::Fill);
                if is_stamp || !is_shape_tool {
                    return self.apply(Command::SelectTool(Tool::Paint), ui, session);
                }
            }
            Command::NextBrush(offset) => {
                let brushes = palette(editor.brush);
                let action = if offset < 0 { RowAction::Decrease } else { RowAction::Increase };
                let mut brush = editor.brush;
                for _ in 0..offset.abs() {
                    brush = action.cycle(&brushes, brush);
                }
                return self.apply(Command::SelectBrush(brush), ui, session);
            }
            Command::ShowPalette(index) => {
                editor.brush = self.last_brushes[index];
                self.pane = Pane::Palette;
                self.palette_grid = ScrollGrid::default();
            }
            Command::NextPalette => {
                let next = (palette_index(editor.brush) + 1) % self.last_brushes.len();
                return self.apply(Command::ShowPalette(next), ui, session);
            }
            Command::MoveCursor(direction) => editor.move_cursor_to(editor.cursor + direction),
            Command::UseTool if editor.is_stroking() => report_edit_error(ui, editor.end_stroke()),
            Command::UseTool => {
                editor.begin_stroke(editor.tool);
                if !editor.tool.has_two_ends() {
                    report_edit_error(ui, editor.end_stroke());
                }
            }
            Command::SwitchLevel(offset) => editor.switch_level(offset),
            Command::CycleLayer(offset) => editor.cycle_layer(offset),
            Command::AddPatrol => report_edit_error(ui, editor.add_patrol()),
            Command::SelectAll => editor.select_all(),
            Command::Copy if editor.selection.is_none() => self.share(ui),
            Command::Copy | Command::Cut => {
                if let Err(error) = editor.copy() {
                    ui.notify(error);
                    return Next::Stay;
                }
                // Overwrite the system clipboard. Otherwise, pasting would open any code that is
                // still there.
                ui.copy(" ".into(), None);
                if command == Command::Cut {
                    report_edit_error(ui, editor.delete());
                }
            }
            Command::Paste => report_edit_error(ui, editor.paste()),
            Command::Flip => report_edit_error(ui, editor.flip()),
            Command::Delete => report_edit_error(ui, editor.delete()),
        }
        Next::Stay
    }
}
