//! Reading our own format: TOML, with the bricks drawn as rows of characters.

use super::table::{self, Table, Value, Word};
use super::validate::{Flaw, Part};
use super::*;
use crate::collision::Sides;
use crate::file::Fault;
use crate::language::{msg, tr};

/// Of a place, a size or a move, in cells. Whether it fits the grid is checked later.
const MOST_CELLS: i32 = 127;

pub fn read(text: &str) -> Result<LevelSet, Fault> {
    let document = table::parse(text)?;
    let root = Table::root(text, &document);

    let version = root.need("version")?;
    let number = version.integer(1..=i32::MAX)?;
    if i64::from(number) > FORMAT_VERSION {
        return Err(version.fault(tr!(
            "this is format version {0}, from a newer Carom; this one reads version {1}",
            number,
            FORMAT_VERSION
        )));
    }
    root.allow(&["version", "title", "level"])?;
    let levels = root.list("level", MAX_LEVELS, tr("levels"))?;
    if levels.is_empty() {
        return Err(Fault::at(text.lines().count(), tr("there is no [[level]] in the file")));
    }
    Ok(LevelSet {
        title: root.name("title")?,
        levels: levels.into_iter().map(level).collect::<Result<_, _>>()?,
    })
}

fn level(value: Value) -> Result<Level, Fault> {
    let table = value.table(&[
        "title", "author", "hint", "par", "net", "palette", "cell", "ball", "bricks", "bonuses",
        "patrol", "guardian", "attack", "spawner", "goal", "clock", "bonus", "doors", "chapter",
        "intro", "ending",
    ])?;
    let scale = scale(table)?;
    let patrols = table.list("patrol", MAX_PATROLS, tr("patrols"))?;
    let attacks = table.list("attack", Attack::MAX, tr("attacks"))?;
    let spawners = table.list("spawner", Spawner::MAX, tr("spawners"))?;
    let level = Level {
        title: table.name("title")?,
        author: table.name("author")?,
        hint: table.name("hint")?,
        chapter: table.name("chapter")?,
        intro: table.name("intro")?,
        ending: table.name("ending")?,
        par: table.number("par", Level::PARS)?,
        net: table.number("net", Level::NETS)?.unwrap_or(0),
        palette: table.word("palette")?,
        scale,
        tiles: tiles(table, Cell::default(), scale)?,
        patrols: patrols.iter().map(|&value| patrol(value, scale)).collect::<Result<_, _>>()?,
        guardian: table.get("guardian").map(guardian).transpose()?,
        attacks: attacks.iter().map(|&value| attack(value)).collect::<Result<_, _>>()?,
        spawners: spawners.iter().map(|&value| spawner(value)).collect::<Result<_, _>>()?,
        goal: table.get("goal").map(goal).transpose()?,
        clock: table.get("clock").map(clock).transpose()?,
        is_bonus: table.get("bonus").map_or(Ok(false), Value::boolean)?,
        doors: table.number("doors", Level::DOORS)?,
    };
    level.validate().map_err(|Flaw { part, cause }| match part {
        Part::Level => value.fault(cause),
        Part::Patrol(index) => patrols[index].fault(cause),
        Part::Attack(index) => attacks[index].fault(cause),
        Part::Spawner(index) => spawners[index].fault(cause),
    })?;
    Ok(level)
}

fn scale(table: Table) -> Result<Scale, Fault> {
    let mut scale = Scale::default();
    if let Some(cell) = table.get("cell") {
        let (width, height) = cell.pair(5..=80)?;
        if FIELD_WIDTH % width != 0 {
            return Err(cell.fault(tr!(
                "a cell's width must divide {0}: 5, 7, 8, 10, 14, 16, 20, 28, 35, 40, 56, 70 or 80",
                FIELD_WIDTH
            )));
        }
        scale = Scale::for_cell(width, height);
    }
    if let Some(ball) = table.get("ball") {
        // Smaller than a cell, so that every gap is one that it can pass.
        scale.ball = ball.integer(3..=(scale.cell_width.min(scale.cell_height) - 1).min(16))?;
    }
    Ok(scale)
}

fn cell(value: Value, range: RangeInclusive<i32>) -> Result<Cell, Fault> {
    value.pair(range).map(|(column, row)| Cell::at(column as i16, row as i16))
}

fn phase(table: Table) -> Result<Option<u8>, Fault> {
    table.number("phase", 1..=MAX_PHASES as i32)
}

fn phases(table: Table) -> Result<Vec<u16>, Fault> {
    let phases = table.need("phases")?.list(MAX_PHASES, tr("phases"))?;
    phases.iter().map(|count| count.number::<u16>(PHASE_COUNTS)).collect()
}

fn patrol(value: Value, scale: Scale) -> Result<Patrol, Fault> {
    let table = value.table(&["at", "move", "gait", "speed", "phase", "bricks", "bonuses"])?;
    let at = table.get("at").map_or(Ok(Cell::default()), |at| cell(at, 0..=MOST_CELLS))?;
    Ok(Patrol {
        tiles: tiles(table, at, scale)?,
        path: table.get("move").map_or(Ok(vec![Cell::default()]), path)?,
        gait: table.word("gait")?.unwrap_or_default(),
        speed: table.number("speed", Patrol::SPEEDS)?.unwrap_or(Patrol::DEFAULT_SPEED),
        phase: phase(table)?,
    })
}

/// One corner, or a list of them.
fn path(value: Value) -> Result<Vec<Cell>, Fault> {
    let corners = match value.list(usize::MAX, "") {
        Ok(items) if items.first().is_some_and(|first| first.list(usize::MAX, "").is_ok()) => {
            value.list(Patrol::MAX_CORNERS, tr("corners"))?
        }
        _ => vec![value],
    };
    corners.into_iter().map(|corner| cell(corner, -MOST_CELLS..=MOST_CELLS)).collect()
}

fn guardian(value: Value) -> Result<Guardian, Fault> {
    let table = value.table(&["name", "face", "phases", "armour", "crack"])?;
    Ok(Guardian {
        name: table.name("name")?,
        face: table.word("face")?.unwrap_or_default(),
        phases: phases(table)?,
        armour: table
            .list("armour", MAX_PHASES, tr("phases"))?
            .into_iter()
            .map(armour)
            .collect::<Result<_, _>>()?,
        crack: table.number("crack", Guardian::CRACKS)?.unwrap_or(0),
    })
}

fn armour(value: Value) -> Result<Vec<Sides>, Fault> {
    let symbols = value.string()?.trim().chars().take(Guardian::MAX_TURNS + 1);
    let turns: Option<Vec<Sides>> = symbols.map(Guardian::armour_from_symbol).collect();
    turns.filter(|turns| turns.len() <= Guardian::MAX_TURNS).ok_or_else(|| {
        value.must_be(&tr!(
            "up to {0} shields' characters, with # for all round and a dot for none",
            Guardian::MAX_TURNS
        ))
    })
}

fn attack(value: Value) -> Result<Attack, Fault> {
    let table = value.table(&["throws", "aim", "count", "every", "phase"])?;
    Ok(Attack {
        throws: table.need("throws")?.word()?,
        aim: table.word("aim")?.unwrap_or(Attack::USUAL.aim),
        count: table.number("count", Attack::COUNTS)?.unwrap_or(Attack::USUAL.count),
        every: table.number("every", Attack::PERIODS)?.unwrap_or(Attack::USUAL.every),
        phase: phase(table)?,
    })
}

fn spawner(value: Value) -> Result<Spawner, Fault> {
    let table =
        value.table(&["makes", "at", "size", "every", "most", "total", "drops", "phase"])?;
    let (makes, usual) = (table.need("makes")?, Spawner::USUAL);
    let brick = makes.string()?.trim().parse().ok().and_then(Brick::from_symbol);
    let enemy = || {
        let wanted = tr!("a brick's character, or {0}", Species::choices());
        makes.word().map(Spawn::Enemy).map_err(|_| makes.must_be(&wanted))
    };
    let bonus = |drops: Value| {
        let bonus = drops.string()?.trim().parse().ok().and_then(Bonus::from_symbol);
        bonus.ok_or_else(|| drops.must_be(tr("a bonus's character")))
    };
    Ok(Spawner {
        makes: brick.map_or_else(enemy, |brick| Ok(Spawn::Brick(brick)))?,
        at: cell(table.need("at")?, 0..=MOST_CELLS)?,
        size: table.get("size").map_or(Ok(usual.size), |size| cell(size, 1..=MOST_CELLS))?,
        every: table.number("every", Spawner::PERIODS)?.unwrap_or(usual.every),
        most: table.number("most", Spawner::MOSTS)?.unwrap_or(usual.most),
        total: table.number("total", Spawner::TOTALS)?.unwrap_or(usual.total),
        drops: table.get("drops").map(bonus).transpose()?,
        phase: phase(table)?,
    })
}

fn goal(value: Value) -> Result<Goal, Fault> {
    let table = value.table(&["counts", "phases", "crowd"])?;
    Ok(Goal {
        counts: table.need("counts")?.word()?,
        phases: phases(table)?,
        crowd: table.number("crowd", Goal::CROWDS)?,
    })
}

fn clock(value: Value) -> Result<Clock, Fault> {
    let table = value.table(&["start", "gain"])?;
    Ok(Clock {
        start: table.need("start")?.number(Clock::STARTS)?,
        gain: table.number("gain", Clock::GAINS)?.unwrap_or(0),
    })
}

fn tiles(table: Table, origin: Cell, scale: Scale) -> Result<Tiles, Fault> {
    let mut tiles = Tiles::new();
    picture(table.need("bricks")?, origin, scale, |cell, symbol| {
        tiles.entry(cell).or_default().brick =
            Some(Brick::from_symbol(symbol).ok_or(msg("brick"))?);
        Ok(())
    })?;
    if let Some(bonuses) = table.get("bonuses") {
        picture(bonuses, origin, scale, |cell, symbol| {
            tiles.entry(cell).or_default().bonus =
                Some(Bonus::from_symbol(symbol).ok_or(msg("bonus"))?);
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
                tr("this row is not indented like the first: draw empty cells as dots").into(),
            );
        }
        if origin.row + row >= scale.rows() {
            return refuse(tr!("this row is below the last of the level's {0} rows", scale.rows()));
        }
        for (column, symbol) in (0..).zip(text.trim().chars()) {
            let cell = origin + Cell { row, column };
            if !scale.holds(cell) {
                return refuse(tr!(
                    "this row runs past the last of the level's {0} columns",
                    scale.columns()
                ));
            }
            if symbol != '.'
                && !symbol.is_whitespace()
                && let Err(kind) = place(cell, symbol)
            {
                return refuse(tr!(
                    "'{0}' in column {1} is not a {2}",
                    symbol,
                    column + 1,
                    tr(kind)
                ));
            }
        }
    }
    Ok(())
}
