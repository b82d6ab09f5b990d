//! The editor's buttons, palette and hints. Each part returns the command that was clicked.

use macroquad::math::{Rect, vec2};

use super::EditorScreen;
use super::commands::{Command, PALETTE_COLUMNS, TOOLS, palette};
use crate::app::Context;
use crate::app::tips::Subject;
use crate::draw::theme::{BAD, GOLD, GOOD};
use crate::draw::{Icon, TextStyle, centred};
use crate::editor::{Brush, Tool};
use crate::game::units::clock;

const BUTTON: f32 = 32.0;

fn commands(
    cx: &mut Context,
    buttons: &[(Command, &str, &str)],
    area: Rect,
    chosen: impl Fn(Command) -> bool,
) -> Option<Command> {
    let labels: Vec<_> = buttons.iter().map(|&(_, label, key)| (label, key)).collect();
    cx.buttons(&labels, Rect { h: BUTTON, ..area }, |index| chosen(buttons[index].0))
        .map(|index| buttons[index].0)
}

/// A caption between two arrows. Returns the way of the one that was clicked.
fn stepper(cx: &mut Context, caption: &str, area: Rect) -> Option<i32> {
    let area = Rect { h: BUTTON, ..area };
    cx.canvas.text(
        caption,
        area.center(),
        TextStyle::bold(14.0).centred().within(area.w - 2.0 * BUTTON - 4.0),
    );
    let less = cx.icon_button(Icon::Left, Rect { w: BUTTON - 4.0, ..area });
    let more = cx
        .icon_button(Icon::Right, Rect { x: area.right() - BUTTON + 4.0, w: BUTTON - 4.0, ..area });
    less.then_some(-1).or(more.then_some(1))
}

fn subject(brush: Brush) -> Subject {
    match brush {
        Brush::Brick(brick) => Subject::Brick(brick),
        Brush::Bonus(bonus) => Subject::Bonus(bonus),
    }
}

impl EditorScreen {
    pub(super) fn top_bar(&self, cx: &mut Context, sheet: Rect) -> Option<Command> {
        let (index, count) = self.editor.place();
        let leave = cx
            .button("Leave", "", Rect::new(sheet.x, sheet.y, 62.0, BUTTON), false)
            .then_some(Command::Leave);
        let buttons = [
            (Command::Details, "Menu", "F2"),
            (Command::Test, "Play", "F5"),
            (Command::Prove, if self.prover.is_some() { "Cancel" } else { "Prove" }, "F6"),
            (Command::Save, if self.editor.is_modified() { "Save •" } else { "Save" }, "Ctrl+S"),
        ];
        let right = Rect { x: sheet.right() - 430.0, w: 430.0, ..sheet };
        let title = Some(self.editor.level().title.as_str())
            .filter(|title| !title.is_empty())
            .unwrap_or("Untitled");
        let turn = stepper(
            cx,
            &format!("{} of {count}  ·  {title}", index + 1),
            Rect { x: sheet.x + 74.0, w: right.x - sheet.x - 86.0, ..sheet },
        );
        commands(cx, &buttons, right, |_| false)
            .or(leave)
            .or(turn.map(|by| Command::TurnLevel(by as isize)))
    }

    pub(super) fn tool_bar(&self, cx: &mut Context, area: Rect) -> Option<Command> {
        let keys = TOOLS.map(|(.., code)| format!("{code:?}"));
        let tools = TOOLS
            .iter()
            .zip(&keys)
            .map(|(&(tool, name, _), key)| (Command::Use(tool), name, key.as_str()));
        let buttons: Vec<_> = tools.chain([(Command::Mirror, "Mirror", "M")]).collect();
        commands(cx, &buttons, area, |command| {
            command == Command::Use(self.editor.tool)
                || command == Command::Mirror && self.editor.mirror
        })
    }

    pub(super) fn panel(&self, cx: &mut Context, area: Rect) -> Option<Command> {
        let editor = &self.editor;
        let row = |y: f32| Rect { y: area.y + y, h: BUTTON, ..area };
        let on_bricks = matches!(editor.brush, Brush::Brick(_));
        let tabs = cx.buttons(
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
            cx.picture_of(subject(brush), centred(cell.center(), vec2(38.0, 19.0)));
            if brush == editor.brush {
                cx.canvas.outline(cell, 6.0, 2.0, crate::draw::Rgba::WHITE);
            }
            if cx.inbox.is_over(cell) {
                explained = brush;
                clicked = clicked.or(cx.inbox.clicked(cell).then_some(Command::Take(brush)));
            }
        }
        cx.caption(
            subject(explained).describe(),
            Rect::new(area.x - 58.0, area.y + 242.0, area.w + 66.0, 40.0),
        );

        let layer = match editor.patrol().map(|patrol| patrol.phase) {
            None => "Fixed bricks  (G)".into(),
            Some(None) => format!("Patrol {}  (G)", editor.layer()),
            Some(Some(phase)) => format!("Patrol {}, phase {phase}", editor.layer()),
        };
        let more = [
            stepper(cx, &layer, row(288.0)).map(Command::TurnLayer),
            commands(
                cx,
                &[
                    (Command::AddPatrol, "Patrol", "N"),
                    (Command::Flip, "Flip", "X"),
                    (Command::Delete, "Delete", ""),
                ],
                row(326.0),
                |_| false,
            ),
            commands(
                cx,
                &[
                    (Command::Undo, "Undo", ""),
                    (Command::Redo, "Redo", ""),
                    (Command::Copy, "Copy", ""),
                    (Command::Paste, "Paste", ""),
                ],
                row(364.0),
                |_| false,
            ),
            self.verdict(cx, Rect { h: 52.0, ..row(406.0) }),
        ];
        clicked.or(more.into_iter().flatten().next())
    }

    /// What is known of whether the level can be cleared.
    fn verdict(&self, cx: &mut Context, area: Rect) -> Option<Command> {
        let style = TextStyle::bold(14.0).within(area.w);
        let line = area.point() + vec2(2.0, 7.0);
        if let Some(prover) = &self.prover {
            cx.canvas.text("Proving…", line, style);
            cx.meter(prover.progress(), Rect { y: area.y + 26.0, h: 6.0, ..area });
        } else if let Some(proof) = &self.proof {
            let (words, colour) = if proof.cleared {
                (format!("Proved: cleared in {}", clock(proof.steps)), GOOD)
            } else {
                (format!("Not proven: {} left", proof.bricks_left), GOLD)
            };
            cx.canvas.text(&words, line, style.colour(colour));
            return commands(
                cx,
                &[(Command::WatchProof, "Watch the replay", "F7")],
                area.offset(vec2(0.0, 21.0)),
                |_| false,
            );
        } else if !self.unreachable.is_empty() {
            cx.canvas.paragraph(
                "No ball can reach the bricks marked with a cross.",
                area,
                style.colour(BAD.paler(0.4)),
            );
        }
        None
    }

    pub(super) fn hints(&self, cx: &mut Context, sheet: Rect) {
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
                ("Ctrl+Y", "Redo"),
                ("PgUp PgDn", "Level"),
            ],
        };
        cx.footer(&keys, sheet);
    }
}
