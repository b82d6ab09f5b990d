//! Reading our own format: TOML, with the bricks drawn as rows of characters.

use super::table::{self, Table, Value};
use super::text::excerpt;
use super::*;
use crate::file::Fault;

pub fn read(text: &str) -> Result<LevelSet, Fault> {
    let document = table::parse(text)?;
    let root = Table::root(text, &document);

    let version = root.need("version")?;
    let number = version.integer(1..=i32::MAX)?;
    if i64::from(number) > FORMAT_VERSION {
        return Err(version.fault(format!("this is format version {number}, from a newer Carom; this one reads version {FORMAT_VERSION}")));
    }
    root.allow(&["version", "title", "level"])?;
    let levels =
        root.get("level").map_or(Ok(Vec::new()), |levels| levels.list(MAX_LEVELS, "levels"))?;
    if levels.is_empty() {
        return Err(Fault::at(text.lines().count(), "there is no [[level]] in the file"));
    }
    Ok(LevelSet {
        title: root.name("title")?,
        levels: levels.into_iter().map(level).collect::<Result<_, _>>()?,
    })
}

fn level(value: Value) -> Result<Level, Fault> {
    let table = value.table(&[
        "title", "author", "hint", "par", "net", "palette", "cell", "ball", "bricks", "bonuses",
        "guardian", "patrol",
    ])?;
    let scale = scale(table)?;
    let patrols = table
        .get("patrol")
        .map_or(Ok(Vec::new()), |patrols| patrols.list(MAX_PATROLS, "patrols"))?;
    let level = Level {
        title: table.name("title")?,
        author: table.name("author")?,
        hint: table.name("hint")?,
        par: table.get("par").map(|par| par.integer(1..=3600).map(|par| par as u32)).transpose()?,
        net: table.get("net").map_or(Ok(0), |net| net.integer(Level::NETS))? as u32,
        palette: table.get("palette").map(palette).transpose()?,
        scale,
        tiles: tiles(table, Cell::default(), scale)?,
        patrols: patrols.iter().map(|&value| patrol(value, scale)).collect::<Result<_, _>>()?,
        guardian: table.get("guardian").map(guardian).transpose()?,
    };
    level
        .validate()
        .map_err(|flaw| flaw.patrol.map_or(value, |index| patrols[index]).fault(flaw.cause))?;
    Ok(level)
}

fn palette(value: Value) -> Result<Palette, Fault> {
    let name = value.string()?;
    name.trim().parse().map_err(|_| {
        value.fault(format!(
            "\"{}\" is not a palette: use tide, ember, grove or void",
            excerpt(name)
        ))
    })
}

fn scale(table: Table) -> Result<Scale, Fault> {
    let mut scale = Scale::default();
    if let Some(cell) = table.get("cell") {
        let (width, height) = cell.pair(5..=80)?;
        if FIELD_WIDTH % width != 0 {
            return Err(cell.fault(format!("a cell's width must divide {FIELD_WIDTH}: 5, 7, 8, 10, 14, 16, 20, 28, 35, 40, 56, 70 or 80")));
        }
        scale = Scale::for_cell(width, height);
    }
    if let Some(ball) = table.get("ball") {
        // Smaller than a cell, so that every gap is one that it can pass.
        scale.ball = ball.integer(3..=(scale.cell_width.min(scale.cell_height) - 1).min(16))?;
    }
    Ok(scale)
}

fn patrol(value: Value, scale: Scale) -> Result<Patrol, Fault> {
    let table = value.table(&["at", "move", "speed", "phase", "bricks", "bonuses"])?;
    let cell = |key, range| {
        table.get(key).map_or(Ok(Cell::default()), |value| {
            value.pair(range).map(|(column, row)| Cell::at(column as i16, row as i16))
        })
    };
    Ok(Patrol {
        tiles: tiles(table, cell("at", 0..=127)?, scale)?,
        travel: cell("move", -127..=127)?,
        speed: table
            .get("speed")
            .map_or(Ok(Patrol::DEFAULT_SPEED), |speed| speed.integer(Patrol::SPEEDS))?,
        phase: table
            .get("phase")
            .map(|phase| phase.integer(1..=Guardian::MAX_PHASES as i32).map(|phase| phase as u8))
            .transpose()?,
    })
}

fn guardian(value: Value) -> Result<Guardian, Fault> {
    let table = value.table(&["name", "phases"])?;
    let phases = table.need("phases")?.list(Guardian::MAX_PHASES, "phases")?;
    Ok(Guardian {
        name: table.name("name")?,
        phases: phases
            .iter()
            .map(|hits| hits.integer(Guardian::HITS).map(|hits| hits as u16))
            .collect::<Result<_, _>>()?,
    })
}

fn tiles(table: Table, origin: Cell, scale: Scale) -> Result<Tiles, Fault> {
    let mut tiles = Tiles::new();
    picture(table.need("bricks")?, origin, scale, |cell, symbol| {
        tiles.entry(cell).or_default().brick = Some(Brick::from_symbol(symbol).ok_or("brick")?);
        Ok(())
    })?;
    if let Some(bonuses) = table.get("bonuses") {
        picture(bonuses, origin, scale, |cell, symbol| {
            tiles.entry(cell).or_default().bonus = Some(Bonus::from_symbol(symbol).ok_or("bonus")?);
            Ok(())
        })?;
    }
    // Built in one go, a map takes half the memory.
    Ok(tiles.into_iter().collect())
}

/// Hands each drawn character to `place`, which may answer with what it is not.
fn picture(
    value: Value,
    origin: Cell,
    scale: Scale,
    mut place: impl FnMut(Cell, char) -> Result<(), &'static str>,
) -> Result<(), Fault> {
    let mut indent = None;
    let rows = value.string()?.lines().enumerate().filter(|(_, text)| !text.trim().is_empty());
    for (row, (line, text)) in (0..).zip(rows) {
        let refuse = |cause: String| Err(Fault::at(value.first_line_of_string() + line, cause));
        let margin = text.len() - text.trim_start().len();
        if *indent.get_or_insert(margin) != margin {
            return refuse(
                "this row is not indented like the first: draw empty cells as dots".into(),
            );
        }
        if origin.row + row >= scale.rows() {
            return refuse(format!(
                "this row is below the last of the level's {} rows",
                scale.rows()
            ));
        }
        for (column, symbol) in (0..).zip(text.trim().chars()) {
            let cell = origin + Cell { row, column };
            if !scale.holds(cell) {
                return refuse(format!(
                    "this row runs past the last of the level's {} columns",
                    scale.columns()
                ));
            }
            if symbol != '.'
                && !symbol.is_whitespace()
                && let Err(kind) = place(cell, symbol)
            {
                return refuse(format!("'{symbol}' in column {} is not a {kind}", column + 1));
            }
        }
    }
    Ok(())
}
