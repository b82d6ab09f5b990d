//! The editor's menu: all about a level and its set that is not drawn.

use macroquad::math::{Rect, vec2};
use strum::VariantArray;

use super::dialogs::{Dialog, Field, Then};
use super::{EditorScreen, report};
use crate::draw::{centred, grown};
use crate::editor::{Editor, GRIDS, Refusal};
use crate::level::{Guardian, Level, Palette, Patrol};
use crate::screens::Next;
use crate::session::Session;
use crate::ui::{Gesture, Menu, Row, Ui};

const MAX_PAR: i32 = 3600;

#[derive(Clone, Copy)]
enum Item {
    Type(Field),
    Change(fn(&mut Editor, Gesture) -> Result<(), Refusal>),
    PhaseHits(usize),
    Open,
}

fn change(label: &str, change: fn(&mut Editor, Gesture) -> Result<(), Refusal>) -> Row<Item> {
    Row::new(Item::Change(change), label)
}

fn level_rows(editor: &Editor) -> Vec<Row<Item>> {
    let (level, (index, count)) = (editor.level(), editor.place());
    vec![
        Row::new(Item::Type(Field::Title), "Title").aside(&level.title),
        Row::new(Item::Type(Field::Author), "Author").aside(&level.author),
        Row::new(Item::Type(Field::Hint), "Hint").aside(&level.hint),
        change("Palette", |editor, by| {
            editor.edit(|level| {
                level.palette = Some(by.cycle(Palette::VARIANTS, level.palette.unwrap_or_default()))
            })
        })
        .choice(level.palette.unwrap_or_default()),
        change("Par time", |editor, by| {
            editor.edit(|level| {
                level.par =
                    Some((level.par_or_guess() as i32 + 5 * by.step()).clamp(1, MAX_PAR) as u32)
            })
        })
        .choice(format!("{} s", level.par_or_guess())),
        change("Safety net", |editor, by| {
            editor.edit(|level| {
                level.net = (level.net as i32 + 5 * by.step()).clamp(0, *Level::NETS.end()) as u32
            })
        })
        .choice(format!("{} s", level.net)),
        change("Cell size", |editor, by| {
            editor.set_grid(
                by.cycle(
                    &GRIDS,
                    (editor.level().scale.cell_width, editor.level().scale.cell_height),
                ),
            )
        })
        .choice(format!("{} × {}", level.scale.cell_width, level.scale.cell_height)),
        change("Add a level", |editor, _| editor.add_level(false)),
        change("Copy this level", |editor, _| editor.add_level(true)),
        change("Place in the set", |editor, by| {
            editor.move_level(by.step() as isize);
            Ok(())
        })
        .choice(format!("{} of {count}", index + 1)),
        change("Delete this level", |editor, _| editor.delete_level()),
        Row::new(Item::Type(Field::SetTitle), "Set's title").aside(editor.title()),
        Row::new(Item::Type(Field::SaveAs(Then::Stay)), "Save as…"),
        Row::new(Item::Open, "Open…"),
    ]
}

fn patrol_rows(patrol: &Patrol, has_guardian: bool) -> impl Iterator<Item = Row<Item>> {
    let speed = change("Patrol's speed", |editor, by| {
        editor.edit_patrol(|patrol| {
            patrol.speed = (patrol.speed + 10 * by.step()).clamp(10, *Patrol::SPEEDS.end())
        })
    });
    let phase = change("Patrol's phase", |editor, by| {
        let count =
            editor.level().guardian.as_ref().map_or(0, |guardian| guardian.phases.len() as u8);
        let phases: Vec<_> = [None].into_iter().chain((1..=count).map(Some)).collect();
        editor.edit_patrol(|patrol| patrol.phase = by.cycle(&phases, patrol.phase))
    });
    let phase = phase.choice(patrol.phase.map_or("All".into(), |phase| phase.to_string()));
    [
        Some(speed.choice(patrol.speed)),
        has_guardian.then_some(phase),
        Some(change("Delete this patrol", |editor, _| editor.delete_patrol())),
    ]
    .into_iter()
    .flatten()
}

fn guardian_rows(guardian: &Guardian) -> impl Iterator<Item = Row<Item>> {
    let phases = change("Guardian's phases", |editor, by| {
        if by == Gesture::Less { editor.remove_phase() } else { editor.add_phase() }
    });
    let hits = guardian.phases.iter().enumerate().map(|(index, hits)| {
        Row::new(Item::PhaseHits(index), format!("Hits in phase {}", index + 1)).choice(hits)
    });
    [
        Row::new(Item::Type(Field::Guardian), "Guardian's name").aside(&guardian.name),
        phases.choice(guardian.phases.len()),
    ]
    .into_iter()
    .chain(hits)
}

/// The rows that only some levels and layers have.
fn moving_rows(editor: &Editor) -> Vec<Row<Item>> {
    let guardian = editor.level().guardian.as_ref();
    let patrol =
        editor.patrol().into_iter().flat_map(|patrol| patrol_rows(patrol, guardian.is_some()));
    patrol.chain(guardian.into_iter().flat_map(guardian_rows)).collect()
}

impl EditorScreen {
    /// Shows the menu, and puts it back among the dialogs unless it was closed.
    pub(super) fn details(&mut self, mut menu: Menu, ui: &mut Ui, session: &mut Session) -> Next {
        let editor = &mut self.editor;
        let mut rows = moving_rows(editor);
        let moving = rows.len();
        rows.extend(level_rows(editor));

        let inside = centred(ui.canvas.page().center(), vec2(480.0, 58.0 + Menu::height(12)));
        ui.card(grown(inside, 18.0));
        if ui.heading("Level and set", inside) {
            return Next::Stay;
        }
        let chosen =
            menu.show(ui, &rows, Rect { y: inside.y + 58.0, h: Menu::height(12), ..inside });
        if let Some((Item::Change(change), gesture)) = chosen {
            report(ui, change(editor, gesture));
            // The focus stays on its row though those above it come or go.
            menu.focus = menu
                .focus
                .checked_sub(moving)
                .map_or(menu.focus, |row| moving_rows(editor).len() + row);
        }
        self.dialogs.push(Dialog::Details(menu));
        match chosen {
            Some((Item::Type(field), _)) => self.ask_for(field, session),

            Some((Item::PhaseHits(phase), gesture)) => {
                let nudge = |hits: &mut u16| {
                    *hits = (i32::from(*hits) + gesture.step())
                        .clamp(*Guardian::HITS.start(), *Guardian::HITS.end())
                        as u16
                };
                report(
                    ui,
                    editor.edit(|level| {
                        level
                            .guardian
                            .iter_mut()
                            .for_each(|guardian| nudge(&mut guardian.phases[phase]))
                    }),
                );
            }
            Some((Item::Open, _)) => return self.after_asking_to_save(Then::Open, session),
            Some((Item::Change(_), _)) | None => {}
        }
        Next::Stay
    }
}
