//! Writing our own format.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{Bonus, Brick, Cell, Level, Patrol, Scale, Tile, Tiles, bounds};

/// How the rows of a picture end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    /// At the edge of the grid, which is easier to draw in.
    Full,
    /// At their last character, so that the text is never much longer than what was read.
    Trimmed,
}

/// A set as text, which [`read`](super::read) gives back unchanged.
pub fn write(title: &str, levels: &[Level]) -> String {
    set_text(title, levels, Rows::Full)
}

/// One level as a set of its own, for a record.
pub(super) fn write_compact(level: &Level) -> String {
    set_text("", std::slice::from_ref(level), Rows::Trimmed)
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

pub(super) fn level_table(level: &Level, rows: Rows) -> Table {
    let mut table = Table::new();
    put_text(&mut table, "title", &level.title);
    put_text(&mut table, "author", &level.author);
    put_text(&mut table, "hint", &level.hint);
    if let Some(palette) = level.palette {
        table["palette"] = value(palette.to_string().to_lowercase());
    }
    if let Some(par) = level.par {
        table["par"] = value(i64::from(par));
    }
    if level.net > 0 {
        table["net"] = value(i64::from(level.net));
    }
    let Scale { cell_width, cell_height, ball } = level.scale;
    if level.scale != Scale::default() {
        table["cell"] = numbers([cell_width, cell_height]);
        table["ball"] = value(i64::from(ball));
    }
    if let Some(guardian) = &level.guardian {
        let phases = Array::from_iter(guardian.phases.iter().map(|&hits| i64::from(hits)));
        table["guardian"] = value(InlineTable::from_iter([
            ("name", Value::from(&guardian.name)),
            ("phases", phases.into()),
        ]));
    }
    put_tiles(&mut table, &level.tiles, Cell::default(), level.scale.columns(), rows);
    if !level.patrols.is_empty() {
        let patrols = level.patrols.iter().map(|patrol| patrol_table(patrol, rows));
        table["patrol"] = Item::ArrayOfTables(patrols.collect());
    }
    table
}

fn patrol_table(patrol: &Patrol, rows: Rows) -> Table {
    let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
    let mut table = Table::new();
    table["at"] = numbers([first.column, first.row]);
    table["move"] = numbers([patrol.travel.column, patrol.travel.row]);
    table["speed"] = value(i64::from(patrol.speed));
    if let Some(phase) = patrol.phase {
        table["phase"] = value(i64::from(phase));
    }
    put_tiles(&mut table, &patrol.tiles, first, last.column - first.column + 1, rows);
    table
}

fn numbers(pair: [impl Into<i64>; 2]) -> Item {
    value(Array::from_iter(pair.map(Into::into)))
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
        // Parsed from text, so that the picture keeps its line ends.
        value((text + "'''").parse::<Value>().expect("no symbol is a quote"))
    };
    table["bricks"] = picture(|tile| tile.brick.map(Brick::symbol));
    if tiles.values().any(|tile| tile.bonus.is_some()) {
        table["bonuses"] = picture(|tile| tile.bonus.map(Bonus::symbol));
    }
}
