//! The editor's buttons, palette and hints. Each part returns the command that was clicked.

use macroquad::math::{Rect, vec2};

use super::EditorScreen;
use super::commands::{Command, PALETTE_COLUMNS, TOOLS, palette};
use crate::draw::colours::{BAD, GOLD, GOOD};
use crate::draw::{Icon, TextStyle, centred};
use crate::editor::{Brush, Tool};
use crate::game::units::clock;
use crate::level::Topic;
use crate::screens::cleared::excuse;
use crate::store::Key;
use crate::ui::Ui;

const BUTTON: f32 = 32.0;

fn commands(
    ui: &mut Ui,
    buttons: &[(Command, &str, &str)],
    area: Rect,
    chosen: impl Fn(Command) -> bool,
) -> Option<Command> {
    let labels: Vec<_> = buttons.iter().map(|&(_, label, key)| (label, key)).collect();
    ui.buttons(&labels, Rect { h: BUTTON, ..area }, |index| chosen(buttons[index].0))
        .map(|index| buttons[index].0)
}

/// A caption between two arrows. Returns the way of the one that was clicked.
fn stepper(ui: &mut Ui, caption: &str, area: Rect) -> Option<i32> {
    let area = Rect { h: BUTTON, ..area };
    ui.canvas.text(
        caption,
        area.center(),
        TextStyle::bold(14.0).centred().within(area.w - 2.0 * BUTTON - 4.0),
    );
    let less = ui.icon_button(Icon::Left, Rect { w: BUTTON - 4.0, ..area });
    let more = ui
        .icon_button(Icon::Right, Rect { x: area.right() - BUTTON + 4.0, w: BUTTON - 4.0, ..area });
    less.then_some(-1).or(more.then_some(1))
}

fn topic(brush: Brush) -> Topic {
    match brush {
        Brush::Brick(brick) => Topic::Brick(brick),
        Brush::Bonus(bonus) => Topic::Bonus(bonus),
    }
}

impl EditorScreen {
    pub(super) fn top_bar(&self, ui: &mut Ui, sheet: Rect) -> Option<Command> {
        let (index, count) = self.editor.place();
        let leave = ui
            .button("Leave", "", Rect::new(sheet.x, sheet.y, 62.0, BUTTON), false)
            .then_some(Command::Leave);
        let buttons = [
            (Command::Details, "Menu", "F2"),
            (Command::Overview, "Set", "F3"),
            (Command::Test, "Play", "F5"),
            (Command::Prove, if self.prover.is_some() { "Cancel" } else { "Prove" }, "F6"),
            (Command::Save, if self.editor.is_modified() { "Save •" } else { "Save" }, "Ctrl+S"),
        ];
        let right = Rect { x: sheet.right() - 470.0, w: 470.0, ..sheet };
        let title = Some(self.editor.level().title.as_str())
            .filter(|title| !title.is_empty())
            .unwrap_or("Untitled");
        let turn = stepper(
            ui,
            &format!("{} of {count}  ·  {title}", index + 1),
            Rect { x: sheet.x + 74.0, w: right.x - sheet.x - 86.0, ..sheet },
        );
        commands(ui, &buttons, right, |_| false)
            .or(leave)
            .or(turn.map(|by| Command::TurnLevel(by as isize)))
    }

    pub(super) fn tool_bar(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let keys = TOOLS.map(|(.., code)| format!("{code:?}"));
        let tools = TOOLS
            .iter()
            .zip(&keys)
            .map(|(&(tool, name, _), key)| (Command::Use(tool), name, key.as_str()));
        let buttons: Vec<_> = tools.chain([(Command::Mirror, "Mirror", "M")]).collect();
        commands(ui, &buttons, area, |command| {
            command == Command::Use(self.editor.tool)
                || command == Command::Mirror && self.editor.mirror
        })
    }

    pub(super) fn panel(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let editor = &self.editor;
        let row = |y: f32| Rect { y: area.y + y, h: BUTTON, ..area };
        let on_bricks = matches!(editor.brush, Brush::Brick(_));
        let tabs = ui.buttons(
            &[
                ("Bricks", if on_bricks { "" } else { "Tab" }),
                ("Bonuses", if on_bricks { "Tab" } else { "" }),
            ],
            row(0.0),
            |tab| (tab == 0) == on_bricks,
        );
        let mut clicked = tabs.filter(|&tab| (tab == 0) != on_bricks).map(|_| Command::SwapPalette);

        let size = vec2(area.w / PALETTE_COLUMNS as f32, 25.0);
        let mut explained = editor.brush;
        for (index, brush) in palette(editor.brush).into_iter().enumerate() {
            let cell = centred(
                area.point()
                    + vec2(0.0, 38.0)
                    + size
                        * (vec2(
                            (index % PALETTE_COLUMNS) as f32,
                            (index / PALETTE_COLUMNS) as f32,
                        ) + 0.5),
                size,
            );
            ui.picture_of(topic(brush), centred(cell.center(), vec2(33.0, 18.0)));
            if brush == editor.brush {
                ui.canvas.outline(cell, 6.0, 2.0, crate::draw::Rgba::WHITE);
            }
            if ui.input.is_over(cell) {
                explained = brush;
                clicked = clicked.or(ui.input.clicked(cell).then_some(Command::Take(brush)));
            }
        }
        ui.caption(
            topic(explained).describe(),
            Rect::new(area.x - 58.0, area.y + 242.0, area.w + 66.0, 40.0),
        );

        let key = Key::Symbol('g').label(&ui.input.keyboard);
        let layer = match editor.patrol().map(|patrol| patrol.phase) {
            None => format!("Fixed bricks  ({key})"),
            Some(None) => format!("Patrol {}  ({key})", editor.layer()),
            Some(Some(phase)) => format!("Patrol {}, phase {phase}", editor.layer()),
        };
        let more = [
            stepper(ui, &layer, row(288.0)).map(Command::TurnLayer),
            commands(
                ui,
                &[
                    (Command::AddPatrol, "Patrol", "N"),
                    (Command::Flip, "Flip", "X"),
                    (Command::Delete, "Delete", ""),
                ],
                row(326.0),
                |_| false,
            ),
            commands(
                ui,
                &[
                    (Command::Undo, "Undo", ""),
                    (Command::Redo, "Redo", ""),
                    (Command::Copy, "Copy", ""),
                    (Command::Paste, "Paste", ""),
                ],
                row(364.0),
                |_| false,
            ),
            self.verdict(ui, Rect { h: 52.0, ..row(406.0) }),
        ];
        clicked.or(more.into_iter().flatten().next())
    }

    /// What is known of whether the level can be cleared.
    fn verdict(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let style = TextStyle::bold(14.0).within(area.w);
        let line = area.point() + vec2(2.0, 7.0);
        if let Some(prover) = &self.prover {
            ui.canvas.text("Proving…", line, style);
            ui.meter(prover.fraction_done(), Rect { y: area.y + 26.0, h: 6.0, ..area });
        } else if let Some(proof) = &self.proof {
            let (words, colour) = if self.studied.is_empty() {
                ("There is nothing to break".into(), GOLD)
            } else if let Some(failure) = proof.failure {
                (format!("Not proven: {}", excuse(failure).to_lowercase()), GOLD)
            } else if proof.cleared {
                (format!("Proved: cleared in {}", clock(proof.steps)), GOOD)
            } else if self.studied.phases().is_empty() {
                (format!("Not proven: {} left", proof.bricks_left), GOLD)
            } else {
                ("Not proven".into(), GOLD)
            };
            ui.canvas.text(&words, line, style.colour(colour));
            return commands(
                ui,
                &[(Command::WatchProof, "Watch the replay", "F7")],
                area.offset(vec2(0.0, 21.0)),
                |_| false,
            );
        } else if !self.unreachable.is_empty() {
            ui.canvas.paragraph(
                "No ball can reach the bricks marked with a cross.",
                area,
                style.colour(BAD.paler(0.4)),
            );
        } else if let Some(warning) = self.studied.oversight() {
            ui.canvas.paragraph(&format!("Mind that {warning}."), area, style.colour(GOLD));
        }
        None
    }

    pub(super) fn hints(&self, ui: &mut Ui, sheet: Rect) {
        let editor = &self.editor;
        let space = match editor.tool {
            _ if editor.is_stroking() => "End here",
            Tool::Select if editor.selection.is_some_and(|area| area.holds(editor.cursor)) => {
                "Lift and move"
            }
            tool if tool.has_two_ends() => "Start here",
            _ => "Apply",
        };
        let keys = match editor.selection {
            Some(_) => [
                ("Space", space),
                ("Ctrl+C", "Copy"),
                ("Ctrl+X", "Cut"),
                ("Ctrl+V", "Paste"),
                ("Del", "Delete"),
                ("Esc", "Let go"),
            ],
            None => [
                ("Arrows", "Move"),
                ("Space", space),
                ("Shift+Arrows", "Brush"),
                ("Ctrl+Z", "Undo"),
                ("Ctrl+C", "Share"),
                ("PgUp PgDn", "Level"),
            ],
        };
        ui.footer(&keys, sheet);
    }
}
