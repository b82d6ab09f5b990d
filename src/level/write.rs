//! Writing our own format.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::{Bonus, Brick, Cell, FORMAT_VERSION, Level, Patrol, Scale, Tile, Tiles, bounds};

/// A set as text, which [`read`](super::read) gives back unchanged.
pub fn write(title: &str, levels: &[Level]) -> String {
    let mut document = DocumentMut::new();
    document["version"] = value(FORMAT_VERSION);
    put_text(&mut document, "title", title);
    document["level"] = Item::ArrayOfTables(levels.iter().map(level_table).collect());
    document.to_string()
}

pub(super) fn level_table(level: &Level) -> Table {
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
    put_tiles(&mut table, &level.tiles, Cell::default(), level.scale.columns());
    if !level.patrols.is_empty() {
        table["patrol"] =
            Item::ArrayOfTables(level.patrols.iter().map(patrol_table).collect::<ArrayOfTables>());
    }
    table
}

fn patrol_table(patrol: &Patrol) -> Table {
    let (first, last) = bounds(&patrol.tiles).unwrap_or_default();
    let mut table = Table::new();
    table["at"] = numbers([first.column, first.row]);
    table["move"] = numbers([patrol.travel.column, patrol.travel.row]);
    table["speed"] = value(i64::from(patrol.speed));
    if let Some(phase) = patrol.phase {
        table["phase"] = value(i64::from(phase));
    }
    put_tiles(&mut table, &patrol.tiles, first, last.column - first.column + 1);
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

fn put_tiles(table: &mut Table, tiles: &Tiles, origin: Cell, columns: i16) {
    let picture = |symbol: fn(&Tile) -> Option<char>| {
        let last = tiles.iter().rev().find(|(_, tile)| symbol(tile).is_some());
        let mut text = String::from("'''\n");
        for row in origin.row..last.map_or(origin.row, |(cell, _)| cell.row + 1) {
            let cells = (0..columns).map(|column| Cell::at(origin.column + column, row));
            text.extend(
                cells.map(|cell| tiles.get(&cell).and_then(symbol).unwrap_or('.')).chain(['\n']),
            );
        }
        // Parsed from text, so that the picture keeps its line ends.
        value((text + "'''").parse::<Value>().expect("no symbol is a quote"))
    };
    table["bricks"] = picture(|tile| tile.brick.map(Brick::symbol));
    if tiles.values().any(|tile| tile.bonus.is_some()) {
        table["bonuses"] = picture(|tile| tile.bonus.map(Bonus::symbol));
    }
}
