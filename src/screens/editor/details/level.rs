//! The menu's rows for a level, its words and its patrols.

use strum::VariantArray;

use super::foes::{next_phase, phase_row};
use super::{Item, Page, nudge, seconds};
use crate::editor::{CELL_SIZE_CHOICES, Editor};
use crate::language::{tr, variant_name};
use crate::level::{Attack, Gait, Level, Palette, Patrol, Spawn};
use crate::platform::HAS_FILE_PATHS;
use crate::screens::editor::dialogs::{Field, Text, Then};
use crate::ui::Row;

fn text_row(text: Text, label: &str, level: &Level) -> Row<Item> {
    Row::new(Item::Type(Field::Level(text)), label).detail(text.of(level))
}

pub fn main_rows(editor: &Editor) -> Vec<Row<Item>> {
    let (level, (index, count)) = (editor.level(), editor.level_position());
    let edit = |label, edit| Row::new(Item::Edit(edit, 0), label);
    let change = |label, change| Row::new(Item::Change(change, 0), label);
    let closing = |label, change| Row::new(Item::Then(change, 0, Page::Main), label);
    let turn = |label: &str, page| Row::new(Item::Turn(page), label).detail("›");
    let mut rows = Vec::from_iter(editor.patrol().map(|_| turn(tr("This patrol"), Page::Patrol)));
    rows.extend(level.guardian.as_ref().map(|_| turn(tr("Guardian"), Page::Guardian)));
    rows.extend([
        text_row(Text::Title, tr("Title"), level),
        turn(tr("Author, hint and story"), Page::Words),
        edit(tr("Place // the scenery"), |level, _, by| {
            level.palette = Some(by.cycle(Palette::VARIANTS, level.palette.unwrap_or_default()))
        })
        .choice(variant_name(level.palette.unwrap_or_default())),
        edit(tr("Par time"), |level, _, by| {
            let guess = level.par_or_guess();
            nudge(level.par.get_or_insert(guess), by, 5, Level::PAR_SECONDS_RANGE)
        })
        .choice(seconds(level.par_or_guess())),
        edit(tr("Safety net"), |level, _, by| {
            nudge(&mut level.net, by, 5, Level::NET_SECONDS_RANGE)
        })
        .choice(seconds(level.net)),
        edit(tr("Doors stay open"), |level, _, by| {
            let usual = level.door_seconds();
            nudge(level.doors.get_or_insert(usual), by, 1, Level::DOOR_SECONDS_RANGE)
        })
        .choice(seconds(level.door_seconds())),
        change(tr("Cell size"), |editor, _, by| {
            let scale = editor.level().scale;
            editor.set_grid(by.cycle(&CELL_SIZE_CHOICES, (scale.cell_width, scale.cell_height)))
        })
        .choice(format!("{} × {}", level.scale.cell_width, level.scale.cell_height)),
        turn(tr("Goal and clock"), Page::Goal),
    ]);
    rows.extend(level.spawners.iter().enumerate().map(|(index, spawner)| {
        let makes = match spawner.makes {
            Spawn::Enemy(species) => species.describe().0,
            Spawn::Brick(brick) => brick.describe().0,
        };
        turn(&tr!("Spawner: {0}", makes), Page::Spawner(index))
    }));
    let (spawner, attack) = (level.spawners.len(), level.attacks.len());
    rows.push(Row::new(
        Item::Then(Editor::place_spawner, spawner, Page::Spawner(spawner)),
        tr("Add a spawner on the selection"),
    ));
    rows.extend(level.attacks.iter().enumerate().map(|(index, attack)| {
        turn(&tr!("Attack: {0}", variant_name(attack.throws)), Page::Attack(index))
    }));
    rows.extend([
        Row::new(
            Item::Then(
                |editor, _| editor.edit(|level| level.attacks.push(Attack::DEFAULT)),
                0,
                Page::Attack(attack),
            ),
            tr("Add an attack"),
        ),
        closing(tr("Add a level"), |editor, _| editor.add_level(false)),
        closing(tr("Copy this level"), |editor, _| editor.add_level(true)),
        change(tr("Place in the set"), |editor, _, by| {
            editor.move_level(by.step() as isize);
            Ok(())
        })
        .choice(tr!("{0} of {1}", index + 1, count)),
        closing(tr("Delete this level"), |editor, _| editor.delete_level()),
        Row::new(Item::Type(Field::SetTitle), tr("Set's title")).detail(editor.title()),
        Row::new(Item::Type(Field::Export), tr("Export for LBreakout…")),
        Row::new(Item::Type(Field::SaveAs(Then::Stay)), tr("Save as…")),
        Row::new(Item::Open, tr("Open…")),
    ]);
    rows.extend((!HAS_FILE_PATHS).then(|| Row::new(Item::Download, tr("Download the set"))));
    rows
}

pub fn word_rows(level: &Level) -> Vec<Row<Item>> {
    let texts = [
        (Text::Author, tr("Author")),
        (Text::Hint, tr("Hint")),
        (Text::Chapter, tr("Chapter")),
        (Text::Intro, tr("Chapter's line")),
        (Text::Ending, tr("Ending")),
    ];
    texts.into_iter().map(|(text, label)| text_row(text, label, level)).collect()
}

pub fn patrol_rows(editor: &Editor) -> Vec<Row<Item>> {
    let Some(patrol) = editor.patrol() else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::Edit(edit, editor.layer() - 1), label);
    let mut rows = vec![
        edit(tr("Speed"), |level, index, by| {
            nudge(&mut level.patrols[index].speed, by, 5, Patrol::SPEED_RANGE)
        })
        .choice(patrol.speed),
        edit(tr("Gait"), |level, index, by| {
            level.patrols[index].gait = by.cycle(Gait::VARIANTS, level.patrols[index].gait)
        })
        .choice(variant_name(patrol.gait)),
    ];
    rows.extend(phase_row(editor.level(), patrol.phase, editor.layer() - 1, |level, index, by| {
        level.patrols[index].phase = next_phase(level, level.patrols[index].phase, by)
    }));
    rows.push(Row::new(
        Item::Then(|editor, _| editor.delete_patrol(), 0, Page::Main),
        tr("Delete this patrol"),
    ));
    rows
}
