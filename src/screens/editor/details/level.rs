//! The menu's rows for a level, its texts and its patrols.

use strum::VariantArray;

use super::enemies_and_goals::{next_phase, phase_row};
use super::{Item, Page, adjust, seconds_text};
use crate::editor::{CELL_SIZE_CHOICES, Editor};
use crate::language::{tr, variant_name};
use crate::level::{Attack, Level, Palette, Patrol, PatrolKind, Spawn};
use crate::platform::HAS_FILE_PATHS;
use crate::screens::editor::dialogs::{LevelText, PendingAction, PromptField};
use crate::ui::Row;

fn text_row(text: LevelText, label: &str, level: &Level) -> Row<Item> {
    Row::new(Item::Prompt(PromptField::Level(text)), label).detail(text.of(level))
}

pub fn main_rows(editor: &Editor) -> Vec<Row<Item>> {
    let level = editor.level();
    let edit = |label, edit| Row::new(Item::EditLevel(edit, 0), label);
    let change = |label, change| Row::new(Item::Change(change, 0), label);
    let submenu = |label: &str, page| Row::new(Item::OpenPage(page), label).detail("›");
    let mut rows = Vec::new();
    if editor.patrol().is_some() {
        rows.push(submenu(tr("These moving bricks"), Page::Patrol));
    }
    if level.guardian.is_some() {
        rows.push(submenu(tr("Guardian"), Page::Guardian));
    }
    rows.extend([
        text_row(LevelText::Title, tr("Title"), level),
        submenu(tr("Author, hint and story"), Page::Texts),
        edit(tr("Scenery"), |level, _, action| {
            level.palette = Some(action.cycle(Palette::VARIANTS, level.palette.unwrap_or_default()))
        })
        .choice(variant_name(level.palette.unwrap_or_default())),
        edit(tr("Target time"), |level, _, action| {
            let guess = level.par_or_estimate();
            adjust(level.par.get_or_insert(guess), action, 5, Level::PAR_SECONDS_RANGE)
        })
        .choice(seconds_text(level.par_or_estimate())),
        edit(tr("Safety net"), |level, _, action| {
            adjust(&mut level.net, action, 5, Level::NET_SECONDS_RANGE)
        })
        .choice(seconds_text(level.net)),
        edit(tr("Doors stay open"), |level, _, action| {
            let current = level.door_seconds();
            adjust(level.doors.get_or_insert(current), action, 1, Level::DOOR_SECONDS_RANGE)
        })
        .choice(seconds_text(level.door_seconds())),
        change(tr("Grid size"), |editor, _, action| {
            let scale = editor.level().scale;
            editor.set_grid(action.cycle(&CELL_SIZE_CHOICES, (scale.cell_width, scale.cell_height)))
        })
        .choice(format!("{} × {}", level.scale.columns(), level.scale.rows())),
        submenu(tr("Goal and time limit"), Page::Goal),
    ]);
    for (index, spawner) in level.spawners.iter().enumerate() {
        let spawn_name = match spawner.makes {
            Spawn::Enemy(species) => species.describe().0,
            Spawn::Brick(brick) => brick.describe().0,
        };
        rows.push(submenu(&tr!("Spawner: {0}", spawn_name), Page::Spawner(index)));
    }
    let new_spawner_index = level.spawners.len();
    let new_attack_index = level.attacks.len();
    rows.push(Row::new(
        Item::ChangeThenOpen(
            Editor::place_spawner,
            new_spawner_index,
            Page::Spawner(new_spawner_index),
        ),
        tr("Add a spawner"),
    ));
    for (index, attack) in level.attacks.iter().enumerate() {
        rows.push(submenu(&tr!("Attack: {0}", variant_name(attack.throws)), Page::Attack(index)));
    }
    rows.extend([
        Row::new(
            Item::ChangeThenOpen(
                |editor, _| editor.edit(|level| level.attacks.push(Attack::DEFAULT)),
                0,
                Page::Attack(new_attack_index),
            ),
            tr("Add an attack"),
        ),
        submenu(tr("Level set and files"), Page::Files),
    ]);
    rows
}

pub fn file_rows(editor: &Editor) -> Vec<Row<Item>> {
    let mut rows = vec![
        Row::new(Item::Prompt(PromptField::SetTitle), tr("Name")).detail(editor.title()),
        Row::new(Item::Prompt(PromptField::SaveAs(PendingAction::Stay)), tr("Save as…")),
        Row::new(Item::OpenSet, tr("Open…")),
        Row::new(Item::Prompt(PromptField::Export), tr("Export for LBreakout…")),
    ];
    if !HAS_FILE_PATHS {
        rows.push(Row::new(Item::Download, tr("Download")));
    }
    rows
}

pub fn text_rows(level: &Level) -> Vec<Row<Item>> {
    let texts = [
        (LevelText::Author, tr("Author")),
        (LevelText::Hint, tr("Hint")),
        (LevelText::Chapter, tr("Chapter")),
        (LevelText::Intro, tr("Chapter introduction")),
        (LevelText::Ending, tr("Ending")),
    ];
    texts.into_iter().map(|(text, label)| text_row(text, label, level)).collect()
}

pub fn patrol_rows(editor: &Editor) -> Vec<Row<Item>> {
    let Some(patrol) = editor.patrol() else { return Vec::new() };
    // Layer 0 holds the fixed bricks, so the patrols start at layer 1.
    let patrol_index = editor.layer() - 1;
    let edit = |label, edit| Row::new(Item::EditLevel(edit, patrol_index), label);
    let mut rows = vec![
        edit(tr("Speed"), |level, index, action| {
            adjust(&mut level.patrols[index].speed, action, 5, Patrol::SPEED_RANGE)
        })
        .choice(patrol.speed),
        edit(tr("Movement"), |level, index, action| {
            level.patrols[index].gait =
                action.cycle(PatrolKind::VARIANTS, level.patrols[index].gait)
        })
        .choice(variant_name(patrol.gait)),
    ];
    rows.extend(phase_row(editor.level(), patrol.phase, patrol_index, |level, index, action| {
        level.patrols[index].phase = next_phase(level, level.patrols[index].phase, action)
    }));
    rows.push(Row::new(
        Item::ChangeThenOpen(|editor, _| editor.delete_patrol(), 0, Page::Main),
        tr("Delete these bricks"),
    ));
    rows
}
