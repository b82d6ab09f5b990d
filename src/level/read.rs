//! Reads Carom's level format: TOML, with the bricks drawn as rows of characters.
//!
//! An invalid value is added to the [`Report`] and reading continues, so that one pass finds every
//! error.

use super::picture::read_tiles;
use super::table::{Table, TomlEnum, Value};
use super::validate::{ErrorPlace, ValidationError};
use super::*;
use crate::collision::Sides;
use crate::file::Diagnostic;
use crate::file::report::Report;
use crate::language::tr;

/// The largest position, size or path offset, in cells. Validation checks later that the value fits
/// the grid.
const MAX_CELLS: i32 = 127;
/// A cell's width or height, in field pixels.
const CELL_SIZE_RANGE: RangeInclusive<i32> = 5..=80;
/// The limits of the ball's size, in field pixels.
const MIN_BALL_SIZE: i32 = 3;
const MAX_BALL_SIZE: i32 = 16;

pub fn read(text: &str) -> Result<LevelSet, Diagnostic> {
    read_with_warnings(text).map(|(set, _)| set)
}

pub(super) fn read_with_warnings(text: &str) -> Result<(LevelSet, Vec<Diagnostic>), Diagnostic> {
    table::read_with_recovery(text, |root, report| {
        report.check(check_version(root))?;
        root.check_keys(&["version", "title", "level"], report);
        let title = report.check(root.short_text("title")).unwrap_or_default();
        let values = report.check(root.list("level", MAX_LEVELS, tr("levels")))?;
        if values.is_empty() {
            report
                .add(Diagnostic::at(text.lines().count(), tr("there is no [[level]] in the file")));
        }
        Some(LevelSet { title, levels: read_each(&values, report, read_level) })
    })
}

fn check_version(root: Table) -> Result<(), Diagnostic> {
    let version = root.require("version")?;
    let number = version.integer(1..=i32::MAX)?;
    if i64::from(number) > FORMAT_VERSION {
        return Err(version.diagnostic(tr!(
            "this is format version {0}, from a newer Carom; this one reads version {1}",
            number,
            FORMAT_VERSION
        )));
    }
    Ok(())
}

/// Reads each of `values`, skipping those that `read` rejects, until the report is full.
fn read_each<T>(
    values: &[Value],
    report: &mut Report,
    read: impl Fn(Value, &mut Report) -> Option<T>,
) -> Vec<T> {
    let mut all = Vec::with_capacity(values.len());
    for &value in values {
        if report.is_full() {
            break;
        }
        if let Some(item) = read(value, report) {
            all.push(item);
        }
    }
    all
}

fn read_level(value: Value, report: &mut Report) -> Option<Level> {
    let keys = [
        "title", "author", "hint", "par", "net", "palette", "cell", "ball", "bricks", "bonuses",
        "patrol", "guardian", "part", "attack", "spawner", "goal", "clock", "bonus", "doors",
        "chapter", "intro", "ending",
    ];
    // Validate only a level that was read without errors. A missing value would cause false errors.
    let (level, patrols, attacks, spawners, parts) = report.if_no_errors(|report| {
        let table = value.table(&keys, report)?;
        let scale = read_scale(table, report);
        let mut list =
            |key, limit, things| report.check(table.list(key, limit, things)).unwrap_or_default();
        let patrols = list("patrol", MAX_PATROLS, tr("patrols"));
        let attacks = list("attack", Attack::MAX, tr("attacks"));
        let spawners = list("spawner", Spawner::MAX, tr("spawners"));
        let parts = list("part", Part::MAX, tr("parts"));
        let mut text = |key| report.check(table.short_text(key)).unwrap_or_default();
        let level = Level {
            title: text("title"),
            author: text("author"),
            hint: text("hint"),
            chapter: text("chapter"),
            intro: text("intro"),
            ending: text("ending"),
            par: report.optional(table.number("par", Level::PAR_SECONDS_RANGE)),
            net: report.optional(table.number("net", Level::NET_SECONDS_RANGE)).unwrap_or(0),
            palette: report.optional(table.variant("palette")),
            scale,
            tiles: read_tiles(table, Cell::default(), scale, report),
            patrols: read_each(&patrols, report, |value, report| read_patrol(value, scale, report)),
            guardian: table.get("guardian").and_then(|value| read_guardian(value, report)),
            parts: part::read::read_parts(&parts, report),
            attacks: read_each(&attacks, report, read_attack),
            spawners: read_each(&spawners, report, read_spawner),
            goal: table.get("goal").and_then(|value| read_goal(value, report)),
            clock: table.get("clock").and_then(|value| read_clock(value, report)),
            is_bonus: report.optional(table.get("bonus").map(Value::boolean).transpose())
                == Some(true),
            doors: report.optional(table.number("doors", Level::DOOR_SECONDS_RANGE)),
        };
        Some((level, patrols, attacks, spawners, parts))
    })?;
    for ValidationError { place, cause } in level.validation_errors() {
        report.add(match place {
            ErrorPlace::Part(index) => parts[index].diagnostic(cause),
            ErrorPlace::Level => value.diagnostic(cause),
            ErrorPlace::Patrol(index) => patrols[index].diagnostic(cause),
            ErrorPlace::Attack(index) => attacks[index].diagnostic(cause),
            ErrorPlace::Spawner(index) => spawners[index].diagnostic(cause),
        });
    }
    Some(level)
}

fn read_scale(table: Table, report: &mut Report) -> CellScale {
    let given = table.get("cell").map_or(Ok(CellScale::default()), cell_size);
    let Some(mut scale) = report.check(given) else {
        // The cell size is invalid. Continue with the smallest cells, which every picture fits, so
        // that the rows get no false errors.
        return CellScale::for_cell(*CELL_SIZE_RANGE.start(), *CELL_SIZE_RANGE.start());
    };
    // The ball must be smaller than a cell, so that it fits through every gap.
    let largest = (scale.cell_width.min(scale.cell_height) - 1).min(MAX_BALL_SIZE);
    let sizes = MIN_BALL_SIZE..=largest;
    scale.ball = report.optional(table.number("ball", sizes)).unwrap_or(scale.ball);
    scale
}

fn cell_size(value: Value) -> Result<CellScale, Diagnostic> {
    let (width, height) = value.pair(CELL_SIZE_RANGE)?;
    if FIELD_WIDTH % width != 0 {
        return Err(value.diagnostic(tr!(
            "a cell's width must divide {0}: 5, 7, 8, 10, 14, 16, 20, 28, 35, 40, 56, 70 or 80",
            FIELD_WIDTH
        )));
    }
    Ok(CellScale::for_cell(width, height))
}

fn read_cell(value: Value, range: RangeInclusive<i32>) -> Result<Cell, Diagnostic> {
    value.pair(range).map(|(column, row)| Cell::at(column as i16, row as i16))
}

fn read_phase(table: Table, report: &mut Report) -> Option<u8> {
    report.optional(table.number("phase", 1..=MAX_PHASES as i32))
}

fn read_phases(table: Table) -> Result<Vec<u16>, Diagnostic> {
    let phases = table.require("phases")?.list(MAX_PHASES, tr("phases"))?;
    phases.iter().map(|count| count.number::<u16>(PHASE_COUNT_RANGE)).collect()
}

fn read_patrol(value: Value, scale: CellScale, report: &mut Report) -> Option<Patrol> {
    let keys = ["at", "move", "gait", "speed", "phase", "bricks", "bonuses"];
    let table = value.table(&keys, report)?;
    let at = table.get("at").and_then(|at| report.check(read_cell(at, 0..=MAX_CELLS)));
    let corners = table.get("move").and_then(|value| report.check(read_patrol_path(value)));
    Some(Patrol {
        tiles: read_tiles(table, at.unwrap_or_default(), scale, report),
        path: corners.unwrap_or(vec![Cell::default()]),
        gait: report.optional(table.variant("gait")).unwrap_or_default(),
        speed: report
            .optional(table.number("speed", Patrol::SPEED_RANGE))
            .unwrap_or(Patrol::DEFAULT_SPEED),
        phase: read_phase(table, report),
    })
}

/// Reads a path, which is written as one corner or as a list of corners.
fn read_patrol_path(value: Value) -> Result<Vec<Cell>, Diagnostic> {
    let corners = value.pairs(Patrol::MAX_CORNERS, tr("corners"), -MAX_CELLS..=MAX_CELLS)?;
    Ok(corners.into_iter().map(|(column, row)| Cell::at(column as i16, row as i16)).collect())
}

fn read_guardian(value: Value, report: &mut Report) -> Option<Guardian> {
    let table = value.table(&["name", "face", "phases", "armour", "crack", "tempo"], report)?;
    let armours = report.check(table.list("armour", MAX_PHASES, tr("phases"))).unwrap_or_default();
    let tempos = report.check(table.list("tempo", MAX_PHASES, tr("phases"))).unwrap_or_default();
    Some(Guardian {
        name: report.check(table.short_text("name")).unwrap_or_default(),
        face: report.optional(table.variant("face")).unwrap_or_default(),
        phases: report.check(read_phases(table)).unwrap_or_default(),
        armour: read_each(&armours, report, |value, report| report.check(read_armour(value))),
        crack: report.optional(table.number("crack", Guardian::CRACK_SECONDS_RANGE)).unwrap_or(0),
        tempo: read_each(&tempos, report, |value, report| {
            report.check(value.number(Guardian::TEMPO_PERCENT_RANGE))
        }),
    })
}

pub(super) fn read_armour(value: Value) -> Result<Vec<Sides>, Diagnostic> {
    let symbols = value.string()?.trim().chars().take(Guardian::MAX_ARMOUR_PATTERNS + 1);
    let patterns: Option<Vec<Sides>> = symbols.map(Guardian::armour_from_symbol).collect();
    patterns.filter(|patterns| patterns.len() <= Guardian::MAX_ARMOUR_PATTERNS).ok_or_else(|| {
        value.must_be(&tr!(
            "up to {0} shields' characters, with # for all round and a dot for none",
            Guardian::MAX_ARMOUR_PATTERNS
        ))
    })
}

pub(super) fn read_attack(value: Value, report: &mut Report) -> Option<Attack> {
    let table = value.table(&["throws", "aim", "count", "every", "phase"], report)?;
    let default = Attack::DEFAULT;
    Some(Attack {
        throws: report
            .check(table.require("throws").and_then(Value::variant))
            .unwrap_or(default.throws),
        aim: report.optional(table.variant("aim")).unwrap_or(default.aim),
        count: report.optional(table.number("count", Attack::COUNT_RANGE)).unwrap_or(default.count),
        every: report
            .optional(table.number("every", Attack::INTERVAL_SECONDS_RANGE))
            .unwrap_or(default.every),
        phase: read_phase(table, report),
    })
}

fn read_spawner(value: Value, report: &mut Report) -> Option<Spawner> {
    let keys = ["makes", "at", "size", "every", "most", "total", "drops", "phase"];
    let table = value.table(&keys, report)?;
    let default = Spawner::DEFAULT;
    let at = table.require("at").and_then(|at| read_cell(at, 0..=MAX_CELLS));
    let size = table.get("size").map(|size| read_cell(size, 1..=MAX_CELLS)).transpose();
    Some(Spawner {
        makes: report.check(table.require("makes").and_then(read_spawn)).unwrap_or(default.makes),
        at: report.check(at).unwrap_or(default.at),
        size: report.optional(size).unwrap_or(default.size),
        every: report
            .optional(table.number("every", Spawner::INTERVAL_SECONDS_RANGE))
            .unwrap_or(default.every),
        most: report.optional(table.number("most", Spawner::AT_ONCE_RANGE)).unwrap_or(default.most),
        total: report
            .optional(table.number("total", Spawner::TOTAL_RANGE))
            .unwrap_or(default.total),
        drops: report.optional(table.get("drops").map(read_bonus).transpose()),
        phase: read_phase(table, report),
    })
}

fn read_spawn(value: Value) -> Result<Spawn, Diagnostic> {
    if let Some(brick) = value.string()?.trim().parse().ok().and_then(Brick::from_symbol) {
        return Ok(Spawn::Brick(brick));
    }
    let wanted = || tr!("a brick's character, or {0}", Species::choices());
    value.variant().map(Spawn::Enemy).map_err(|_| value.must_be(&wanted()))
}

pub(super) fn read_bonus(value: Value) -> Result<Bonus, Diagnostic> {
    let bonus = value.string()?.trim().parse().ok().and_then(Bonus::from_symbol);
    bonus.ok_or_else(|| value.must_be(tr("a bonus's character")))
}

fn read_goal(value: Value, report: &mut Report) -> Option<Goal> {
    let table = value.table(&["counts", "phases", "crowd"], report)?;
    let counts = report.check(table.require("counts").and_then(Value::variant));
    let phases = report.check(read_phases(table));
    let crowd = report.optional(table.number("crowd", Goal::CROWD_RANGE));
    Some(Goal { counts: counts?, phases: phases?, crowd })
}

fn read_clock(value: Value, report: &mut Report) -> Option<Clock> {
    let table = value.table(&["start", "gain"], report)?;
    let start = report
        .check(table.require("start").and_then(|start| start.number(Clock::START_SECONDS_RANGE)));
    let gain = report.optional(table.number("gain", Clock::GAIN_SECONDS_RANGE)).unwrap_or(0);
    Some(Clock { start: start?, gain })
}
