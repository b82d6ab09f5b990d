//! The editor's rows of buttons, and its hints. Each function that shows buttons returns the
//! command that was clicked, if any.

use macroquad::math::Rect;

use super::commands::{Command, TOOLS};
use super::panel::Pane;
use super::{EditorScreen, GAP};
use crate::draw::{Icon, Keycap, TextStyle};
use crate::editor::Tool;
use crate::language::tr;
use crate::level::MAX_PHASES;
use crate::ui::Ui;

pub const BUTTON_HEIGHT: f32 = 32.0;

/// Shows rows of buttons. Each button is a command, a label and a shortcut key. Returns the clicked
/// command, and the y coordinate of the last row's bottom.
pub fn command_buttons(
    ui: &mut Ui,
    buttons: &[(Command, &str, &str)],
    columns: usize,
    area: Rect,
    is_chosen: impl Fn(Command) -> bool,
) -> (Option<Command>, f32) {
    let labels: Vec<_> = buttons.iter().map(|&(_, label, key)| (label, key)).collect();
    let first_row = Rect { h: ui.touch_height(BUTTON_HEIGHT), ..area };
    let (clicked, bottom) =
        ui.button_rows(&labels, columns, first_row, |index| is_chosen(buttons[index].0));
    (clicked.map(|index| buttons[index].0), bottom)
}

/// Shows a caption between two arrows. Returns -1 or 1 if the left or the right arrow was clicked.
fn stepper(ui: &mut Ui, caption: &str, area: Rect) -> Option<i32> {
    let area = Rect { h: ui.touch_height(BUTTON_HEIGHT), ..area };
    let w = ui.touch_height(BUTTON_HEIGHT - 4.0);
    ui.canvas.text(
        caption,
        area.center(),
        TextStyle::bold(14.0).centred().within_two_lines(area.w - 2.0 * w - 8.0),
    );
    let previous = ui.icon_button(Icon::Left, Rect { w, ..area });
    let next = ui.icon_button(Icon::Right, Rect { x: area.right() - w, w, ..area });
    if previous {
        Some(-1)
    } else if next {
        Some(1)
    } else {
        None
    }
}

impl EditorScreen {
    /// Shows the top bar. Returns the clicked command, and the y coordinate of the bar's bottom.
    pub(super) fn show_top_bar(&self, ui: &mut Ui, content: Rect) -> (Option<Command>, f32) {
        let button_size = ui.touch_height(BUTTON_HEIGHT);
        let save = if self.editor.is_modified() { tr("Save •") } else { tr("Save") };
        let buttons = [
            (Command::Overview, tr("All levels"), "F3"),
            (Command::Playtest, tr("Play"), "F5"),
            (
                Command::Share,
                tr("Share"),
                if self.editor.selection.is_none() { "Ctrl+C" } else { "" },
            ),
            (Command::Save, save, "Ctrl+S"),
        ];
        let (left, right) = if ui.is_phone_portrait() {
            (content, Rect { y: content.y + button_size + GAP, ..content })
        } else {
            let w = if ui.is_phone() { 340.0 } else { 460.0 };
            (
                Rect { w: content.w - w - GAP, ..content },
                Rect { x: content.right() - w, w, ..content },
            )
        };
        let (mut clicked, bottom) = command_buttons(ui, &buttons, buttons.len(), right, |_| false);

        let icons = [
            (Command::Leave, Icon::Close, left.x),
            (Command::Undo, Icon::Undo, left.right() - 2.0 * button_size - GAP),
            (Command::Redo, Icon::Redo, left.right() - button_size),
        ];
        for (command, icon, x) in icons {
            let is_clicked = ui.icon_button(icon, Rect::new(x, left.y, button_size, button_size));
            clicked = clicked.or(is_clicked.then_some(command));
        }
        let (index, count) = self.editor.level_position();
        let caption = match self.editor.level().title.as_str() {
            "" => tr!("Level {0} of {1}", index + 1, count),
            title => tr!("{0} of {1}  ·  {2}", index + 1, count, title),
        };
        let middle =
            Rect { x: left.x + button_size + GAP, w: left.w - 3.0 * (button_size + GAP), ..left };
        let switch_level =
            stepper(ui, &caption, middle).map(|offset| Command::SwitchLevel(offset as isize));
        (clicked.or(switch_level), bottom)
    }

    /// Shows the tools. Returns the clicked command, and the y coordinate of the bar's bottom.
    pub(super) fn show_tool_bar(
        &self,
        ui: &mut Ui,
        area: Rect,
        columns: usize,
    ) -> (Option<Command>, f32) {
        let keys = TOOLS.map(|(.., code)| format!("{code:?}"));
        let tools = TOOLS
            .iter()
            .zip(&keys)
            .map(|(&(tool, name, _), key)| (Command::SelectTool(tool), tr(name), key.as_str()));
        let buttons: Vec<_> = tools.chain([(Command::Mirror, tr("Mirror"), "M")]).collect();
        let is_on = |command| {
            command == Command::SelectTool(self.editor.tool)
                || (command == Command::Mirror && self.editor.mirror)
        };
        command_buttons(ui, &buttons, columns, area, is_on)
    }

    /// Shows the choice of layer, and the buttons that act on the selection.
    pub(super) fn show_layer_tools(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let buttons = [
            (Command::Copy, tr("Copy"), ""),
            (Command::Paste, tr("Paste"), ""),
            (Command::Delete, tr("Delete"), ""),
            (Command::Flip, tr("Flip"), "X"),
            (Command::AddPatrol, tr("Make it move"), "N"),
        ];
        let columns = if ui.is_phone() { buttons.len() } else { 3 };
        let (clicked, bottom) = command_buttons(ui, &buttons, columns, area, |_| false);
        if self.editor.level().patrols.is_empty() {
            return clicked;
        }
        let layer = self.layer_name(ui);
        let layer_offset = stepper(ui, &layer, Rect { y: bottom + GAP, ..area });
        clicked.or(layer_offset.map(Command::CycleLayer))
    }

    /// Shows a button for each phase of the guardian or the goal, and one that adds a phase.
    pub(super) fn show_phase_bar(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let count = self.editor.level().phases().len() as u8;
        // With more than four phases, a button has room only for the number.
        let name = |phase: u8| if count <= 4 { tr!("Phase {0}", phase) } else { phase.to_string() };
        let names: Vec<_> = (1..=count).map(name).collect();
        let mut buttons: Vec<_> = names
            .iter()
            .zip(1..)
            .map(|(name, phase)| (Command::ShowPhase(phase), name.as_str(), ""))
            .collect();
        if usize::from(count) < MAX_PHASES {
            buttons.push((Command::AddPhase, "+", ""));
        }
        let shown = Command::ShowPhase(self.editor.phase());
        command_buttons(ui, &buttons, buttons.len(), area, |command| command == shown).0
    }

    fn layer_name(&self, ui: &Ui) -> String {
        let editor = &self.editor;
        let key = match ui.keycap_for_device("G") {
            Keycap::Key(key) if !key.is_empty() => format!("  ({key})"),
            _ => String::new(),
        };
        match editor.patrol().map(|patrol| patrol.phase) {
            None => format!("{}{key}", tr("Fixed bricks")),
            Some(None) => format!("{}{key}", tr!("Moving group {0}", editor.layer())),
            Some(Some(phase)) => tr!("Moving group {0}, phase {1}", editor.layer(), phase),
        }
    }

    pub(super) fn draw_hints(&self, ui: &mut Ui, content: Rect) {
        if self.pane == Pane::Properties {
            let hints = [("↑ ↓", tr("Choose")), ("← →", tr("Change")), ("Esc", tr("Back"))];
            return ui.footer(&hints, content);
        }
        let editor = &self.editor;
        let is_cursor_in_selection =
            editor.selection.is_some_and(|area| area.contains(editor.cursor));
        let space_label = if editor.is_stroking() {
            tr("End here")
        } else if editor.tool == Tool::Select && is_cursor_in_selection {
            tr("Move the selection")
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
                ("Esc", tr("Deselect")),
            ],
            None => [
                ("Arrows", tr("Move // the cursor")),
                ("Space", space_label),
                ("Shift+Arrows", tr("Brush")),
                ("Ctrl+Z", tr("Undo")),
                ("Tab", tr("Palette")),
                ("PgUp PgDn", tr("Level")),
            ],
        };
        ui.footer(&keys, content);
    }
}
