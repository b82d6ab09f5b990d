//! Writes Carom's level format.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::part::write::part_table;
use super::table::Word;
use super::*;
use crate::collision::Sides;

/// How far the rows of a picture extend.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    /// Rows are padded with dots to the full width, which makes them easier to edit.
    Full,
    /// Rows end at their last character, so that the text is never much longer than what was read.
    Trimmed,
}

/// Writes a set as text. [`read`](super::read) returns the same set from that text.
pub fn write(title: &str, levels: &[Level]) -> String {
    set_text(title, levels, Rows::Full)
}

/// Writes one level as a set of its own, for a record.
pub(super) fn write_compact(level: &Level) -> String {
    write_trimmed("", std::slice::from_ref(level))
}

/// Like [`write()`], but with no padding in the rows.
pub(super) fn write_trimmed(title: &str, levels: &[Level]) -> String {
    set_text(title, levels, Rows::Trimmed)
}

pub(super) fn version_for(levels: &[Level]) -> i64 {
    levels.iter().map(Level::format_version).max().unwrap_or(1)
}

fn set_text(title: &str, levels: &[Level], rows: Rows) -> String {
    let mut document = DocumentMut::new();
    document["version"] = value(version_for(levels));
    put_text(&mut document, "title", title);
    document["level"] =
        Item::ArrayOfTables(levels.iter().map(|level| level_table(level, rows)).collect());
    document.to_string()
}

/// Converts a level to a TOML table, leaving out values that equal their defaults.
pub(super) fn level_table(level: &Level, rows: Rows) -> Table {
    let mut table = Table::new();
    let texts = [
        ("title", &level.title),
        ("author", &level.author),
        ("hint", &level.hint),
        ("chapter", &level.chapter),
        ("intro", &level.intro),
        ("ending", &level.ending),
    ];
    for (key, text) in texts {
        put_text(&mut table, key, text);
    }
    let CellScale { cell_width, cell_height, ball } = level.scale;
    let is_scaled = level.scale != CellScale::default();
    table.extend(present_entries([
        ("palette", level.palette.map(word)),
        ("par", level.par.map(number)),
        ("net", (level.net > 0).then(|| number(level.net))),
        ("cell", is_scaled.then(|| numbers([cell_width, cell_height]))),
        ("ball", is_scaled.then(|| number(ball))),
        ("bonus", level.is_bonus.then(|| true.into())),
        ("doors", level.doors.map(number)),
        ("guardian", level.guardian.as_ref().map(guardian)),
        ("goal", level.goal.as_ref().map(goal)),
        ("clock", level.clock.map(clock)),
    ]));
    put_tiles(&mut table, &level.tiles, Cell::default(), level.scale.columns(), rows);
    let lists: [(_, ArrayOfTables); 4] = [
        ("part", level.parts.iter().map(|part| part_table(part, level)).collect()),
        ("patrol", level.patrols.iter().map(|patrol| patrol_table(patrol, rows)).collect()),
        ("spawner", level.spawners.iter().map(spawner_table).collect()),
        ("attack", level.attacks.iter().map(attack_table).collect()),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        table[key] = Item::ArrayOfTables(list);
    }
    table
}

fn patrol_table(patrol: &Patrol, rows: Rows) -> Table {
    let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
    let path = match patrol.path[..] {
        [only] => cell(only),
        _ => patrol.path.iter().copied().map(cell).collect(),
    };
    let mut table = Table::from_iter(present_entries([
        ("at", Some(cell(first))),
        ("move", Some(path)),
        ("gait", (patrol.gait != PatrolKind::default()).then(|| word(patrol.gait))),
        ("speed", Some(number(patrol.speed))),
        ("phase", patrol.phase.map(number)),
    ]));
    put_tiles(&mut table, &patrol.tiles, first, last.column - first.column + 1, rows);
    table
}

fn spawner_table(spawner: &Spawner) -> Table {
    let makes = match spawner.makes {
        Spawn::Enemy(species) => word(species),
        Spawn::Brick(brick) => brick.symbol().to_string().into(),
    };
    Table::from_iter(present_entries([
        ("makes", Some(makes)),
        ("at", Some(cell(spawner.at))),
        ("size", Some(cell(spawner.size))),
        ("every", Some(number(spawner.every))),
        ("most", Some(number(spawner.most))),
        ("total", Some(number(spawner.total))),
        ("drops", spawner.drops.map(|bonus| bonus.symbol().to_string().into())),
        ("phase", spawner.phase.map(number)),
    ]))
}

pub(super) fn attack_table(attack: &Attack) -> Table {
    Table::from_iter(present_entries([
        ("throws", Some(word(attack.throws))),
        ("aim", Some(word(attack.aim))),
        ("count", Some(number(attack.count))),
        ("every", Some(number(attack.every))),
        ("phase", attack.phase.map(number)),
    ]))
}

/// Returns each phase's armour patterns, or `None` if there are none.
pub(super) fn armour(phases: &[Vec<Sides>]) -> Option<Value> {
    let text = |patterns: &Vec<Sides>| {
        patterns.iter().copied().map(Guardian::armour_symbol).collect::<String>()
    };
    (!phases.is_empty()).then(|| phases.iter().map(text).collect())
}

fn guardian(guardian: &Guardian) -> Value {
    inline_table([
        ("name", Some((&guardian.name).into())),
        ("face", (guardian.face != Face::default()).then(|| word(guardian.face))),
        ("phases", Some(numbers(guardian.phases.iter().copied()))),
        ("armour", armour(&guardian.armour)),
        ("crack", (guardian.crack > 0).then(|| number(guardian.crack))),
        ("tempo", (!guardian.tempo.is_empty()).then(|| numbers(guardian.tempo.iter().copied()))),
    ])
}

fn goal(goal: &Goal) -> Value {
    inline_table([
        ("counts", Some(word(goal.counts))),
        ("phases", Some(numbers(goal.phases.iter().copied()))),
        ("crowd", goal.crowd.map(number)),
    ])
}

fn clock(Clock { start, gain }: Clock) -> Value {
    inline_table([("start", Some(number(start))), ("gain", (gain > 0).then(|| number(gain)))])
}

pub(super) fn present_entries<const N: usize>(
    entries: [(&str, Option<Value>); N],
) -> impl Iterator<Item = (&str, Value)> {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

fn inline_table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Value {
    InlineTable::from_iter(present_entries(entries)).into()
}

pub(super) fn word(word: impl Word) -> Value {
    word.written().into()
}

pub(super) fn number(number: impl Into<i64>) -> Value {
    number.into().into()
}

pub(super) fn numbers(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Value {
    numbers.into_iter().map(number).collect()
}

fn cell(cell: Cell) -> Value {
    numbers([cell.column, cell.row])
}

fn put_text(table: &mut Table, key: &str, text: &str) {
    if !text.is_empty() {
        table[key] = value(text);
    }
}

fn put_tiles(table: &mut Table, tiles: &Tiles, origin: Cell, columns: i16, rows: Rows) {
    let picture = |symbol: fn(&Tile) -> Option<char>| {
        let mut lines: Vec<String> = Vec::new();
        let pad = |line: &mut String, width: usize| {
            line.extend(std::iter::repeat_n('.', width.saturating_sub(line.len())));
        };
        for (cell, symbol) in tiles.iter().filter_map(|(&cell, tile)| Some((cell, symbol(tile)?))) {
            let Cell { row, column } = cell - origin;
            lines.resize(row as usize + 1, String::new());
            pad(&mut lines[row as usize], column as usize);
            lines[row as usize].push(symbol);
        }
        let mut text = String::from("'''\n");
        for mut line in lines {
            pad(&mut line, if rows == Rows::Full { columns as usize } else { 1 });
            text = text + &line + "\n";
        }
        // Parsing the value from text keeps it a multi-line string.
        value((text + "'''").parse::<Value>().expect("no symbol is a quote"))
    };
    table["bricks"] = picture(|tile| tile.brick.map(Brick::symbol));
    if tiles.values().any(|tile| tile.bonus.is_some()) {
        table["bonuses"] = picture(|tile| tile.bonus.map(Bonus::symbol));
    }
}
