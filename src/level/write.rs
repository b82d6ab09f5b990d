//! Writes Carom's level format.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::part::write::part_table;
use super::table::TomlEnum;
use super::*;
use crate::collision::Sides;

/// Whether the rows of a picture are padded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowPadding {
    /// Rows are padded with dots to the full width, which makes them easier to edit.
    Full,
    /// Rows end at their last character, so that the text is never much longer than what was read.
    Trimmed,
}

/// Writes a set as text. [`read`](super::read) returns the same set from that text.
pub fn write(title: &str, levels: &[Level]) -> String {
    set_text(title, levels, RowPadding::Full)
}

/// Writes one level as a set of its own, which is how a record stores it.
pub(super) fn write_as_own_set(level: &Level) -> String {
    write_trimmed("", std::slice::from_ref(level))
}

/// Like [`write()`], but with no padding in the rows.
pub(super) fn write_trimmed(title: &str, levels: &[Level]) -> String {
    set_text(title, levels, RowPadding::Trimmed)
}

/// Returns the oldest format version that can store all of `levels`.
pub(super) fn version_for(levels: &[Level]) -> i64 {
    levels.iter().map(Level::format_version).max().unwrap_or(1)
}

impl Level {
    /// Returns the oldest format version that can store this level. Sets are written in the oldest
    /// possible version, so that older releases of Carom can open them.
    fn format_version(&self) -> i64 {
        let spawned = self.spawners.iter().filter_map(|spawner| match spawner.makes {
            Spawn::Brick(brick) => Some(brick),
            Spawn::Enemy(_) => None,
        });
        let placed = self.layers().flat_map(Tiles::values).filter_map(|tile| tile.brick);
        let versions = placed.chain(spawned).map(Brick::format_version);
        versions.fold(self.format_version_without_bricks(), i64::max)
    }

    /// Returns the oldest format version that has all of this level's features other than its bricks.
    fn format_version_without_bricks(&self) -> i64 {
        let has_tempo = self.guardian.as_ref().is_some_and(|guardian| !guardian.tempo.is_empty());
        if has_tempo || !self.parts.is_empty() {
            return 3;
        }
        let with_only_version_1_fields = Level {
            title: self.title.clone(),
            author: self.author.clone(),
            hint: self.hint.clone(),
            par: self.par,
            palette: self.palette,
            scale: self.scale,
            tiles: self.tiles.clone(),
            patrols: self.patrols.clone(),
            guardian: self.guardian.clone().map(|Guardian { name, phases, .. }| Guardian {
                name,
                phases,
                ..Guardian::default()
            }),
            ..Level::default()
        };
        let is_version_1_tile = |tile: &Tile| tile.bonus.is_none_or(Bonus::in_version_1);
        let is_version_1_patrol =
            |patrol: &Patrol| patrol.path.len() == 1 && patrol.gait == PatrolKind::Loop;
        let fits_version_1 = *self == with_only_version_1_fields
            && self.patrols.iter().all(is_version_1_patrol)
            && self.layers().flat_map(Tiles::values).all(is_version_1_tile);
        if fits_version_1 { 1 } else { 2 }
    }
}

fn set_text(title: &str, levels: &[Level], padding: RowPadding) -> String {
    let mut document = DocumentMut::new();
    document["version"] = value(version_for(levels));
    put_text(&mut document, "title", title);
    document["level"] =
        Item::ArrayOfTables(levels.iter().map(|level| level_table(level, padding)).collect());
    document.to_string()
}

/// Converts a level to a TOML table, leaving out values that equal their defaults.
pub(super) fn level_table(level: &Level, padding: RowPadding) -> Table {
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
    table.extend(entries_with_values([
        ("palette", level.palette.map(variant_value)),
        ("par", level.par.map(number_value)),
        ("net", (level.net > 0).then(|| number_value(level.net))),
        ("cell", is_scaled.then(|| numbers_value([cell_width, cell_height]))),
        ("ball", is_scaled.then(|| number_value(ball))),
        ("bonus", level.is_bonus.then(|| true.into())),
        ("doors", level.doors.map(number_value)),
        ("guardian", level.guardian.as_ref().map(guardian_value)),
        ("goal", level.goal.as_ref().map(goal_value)),
        ("clock", level.clock.map(clock_value)),
    ]));
    put_tiles(&mut table, &level.tiles, Cell::default(), level.scale.columns(), padding);
    let lists: [(_, ArrayOfTables); 4] = [
        ("part", level.parts.iter().map(|part| part_table(part, level)).collect()),
        ("patrol", level.patrols.iter().map(|patrol| patrol_table(patrol, padding)).collect()),
        ("spawner", level.spawners.iter().map(spawner_table).collect()),
        ("attack", level.attacks.iter().map(attack_table).collect()),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        table[key] = Item::ArrayOfTables(list);
    }
    table
}

fn patrol_table(patrol: &Patrol, padding: RowPadding) -> Table {
    let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
    let path = match patrol.path[..] {
        [only] => cell_value(only),
        _ => patrol.path.iter().copied().map(cell_value).collect(),
    };
    let mut table = Table::from_iter(entries_with_values([
        ("at", Some(cell_value(first))),
        ("move", Some(path)),
        ("gait", (patrol.gait != PatrolKind::default()).then(|| variant_value(patrol.gait))),
        ("speed", Some(number_value(patrol.speed))),
        ("phase", patrol.phase.map(number_value)),
    ]));
    put_tiles(&mut table, &patrol.tiles, first, last.column - first.column + 1, padding);
    table
}

fn spawner_table(spawner: &Spawner) -> Table {
    let makes = match spawner.makes {
        Spawn::Enemy(species) => variant_value(species),
        Spawn::Brick(brick) => brick.symbol().to_string().into(),
    };
    Table::from_iter(entries_with_values([
        ("makes", Some(makes)),
        ("at", Some(cell_value(spawner.at))),
        ("size", Some(cell_value(spawner.size))),
        ("every", Some(number_value(spawner.every))),
        ("most", Some(number_value(spawner.most))),
        ("total", Some(number_value(spawner.total))),
        ("drops", spawner.drops.map(|bonus| bonus.symbol().to_string().into())),
        ("phase", spawner.phase.map(number_value)),
    ]))
}

pub(super) fn attack_table(attack: &Attack) -> Table {
    Table::from_iter(entries_with_values([
        ("throws", Some(variant_value(attack.throws))),
        ("aim", Some(variant_value(attack.aim))),
        ("count", Some(number_value(attack.count))),
        ("every", Some(number_value(attack.every))),
        ("phase", attack.phase.map(number_value)),
    ]))
}

/// Returns each phase's armour patterns, or `None` if there are none.
pub(super) fn armour_value(phases: &[Vec<Sides>]) -> Option<Value> {
    let text = |patterns: &Vec<Sides>| {
        patterns.iter().copied().map(Guardian::armour_symbol).collect::<String>()
    };
    (!phases.is_empty()).then(|| phases.iter().map(text).collect())
}

fn guardian_value(guardian: &Guardian) -> Value {
    inline_table([
        ("name", Some((&guardian.name).into())),
        ("face", (guardian.face != Face::default()).then(|| variant_value(guardian.face))),
        ("phases", Some(numbers_value(guardian.phases.iter().copied()))),
        ("armour", armour_value(&guardian.armour)),
        ("crack", (guardian.crack > 0).then(|| number_value(guardian.crack))),
        (
            "tempo",
            (!guardian.tempo.is_empty()).then(|| numbers_value(guardian.tempo.iter().copied())),
        ),
    ])
}

fn goal_value(goal: &Goal) -> Value {
    inline_table([
        ("counts", Some(variant_value(goal.counts))),
        ("phases", Some(numbers_value(goal.phases.iter().copied()))),
        ("crowd", goal.crowd.map(number_value)),
    ])
}

fn clock_value(Clock { start, gain }: Clock) -> Value {
    inline_table([
        ("start", Some(number_value(start))),
        ("gain", (gain > 0).then(|| number_value(gain))),
    ])
}

/// Returns the entries whose value is `Some`.
pub(super) fn entries_with_values<const N: usize>(
    entries: [(&str, Option<Value>); N],
) -> impl Iterator<Item = (&str, Value)> {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

fn inline_table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Value {
    InlineTable::from_iter(entries_with_values(entries)).into()
}

pub(super) fn variant_value(variant: impl TomlEnum) -> Value {
    variant.toml_name().into()
}

pub(super) fn number_value(number: impl Into<i64>) -> Value {
    number.into().into()
}

pub(super) fn numbers_value(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Value {
    numbers.into_iter().map(number_value).collect()
}

fn cell_value(cell: Cell) -> Value {
    numbers_value([cell.column, cell.row])
}

fn put_text(table: &mut Table, key: &str, text: &str) {
    if !text.is_empty() {
        table[key] = value(text);
    }
}

/// Writes the `bricks` picture, and the `bonuses` picture if there are bonuses. `origin` is the
/// pictures' top left cell.
fn put_tiles(table: &mut Table, tiles: &Tiles, origin: Cell, columns: i16, padding: RowPadding) {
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
            pad(&mut line, if padding == RowPadding::Full { columns as usize } else { 1 });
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
