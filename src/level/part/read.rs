//! Reads a level's `part` tables.

use super::{Part, PartMotion};
use crate::collision::Sides;
use crate::file::Diagnostic;
use crate::file::report::Report;
use crate::language::tr;
use crate::level::read::{read_armour, read_attack, read_bonus};
use crate::level::table::{Table, Value};
use crate::level::text::excerpt;
use crate::level::{MAX_PHASES, Patrol};

const KEYS: [&str; 17] = [
    "name", "look", "on", "at", "size", "move", "turn", "guard", "speed", "lag", "armour",
    "damage", "health", "regrow", "drops", "attack", "phases",
];

/// Reads all of a level's parts. A part that has errors is kept too, so that the parts attached to
/// it do not get false errors.
pub fn read_parts(values: &[Value], report: &mut Report) -> Vec<Part> {
    let mut parts = Vec::new();
    for value in values {
        if let Some(table) = value.table(&KEYS, report) {
            parts.push(read_part(table, &parts, report));
        }
    }
    parts
}

fn read_part(table: Table, earlier: &[Part], report: &mut Report) -> Part {
    let name = report.check(table.short_text("name")).unwrap_or_default();
    let parent = table.get("on").map(|value| read_parent(value, &name, earlier));
    let pair = |key, range| table.require(key).and_then(|value| value.pair(range));
    Part {
        look: report.optional(table.variant("look")).unwrap_or_default(),
        parent: report.optional(parent.transpose()),
        at: report.check(pair("at", Part::OFFSET_RANGE)).unwrap_or_default(),
        size: report.check(pair("size", Part::SIZE_RANGE)).unwrap_or_default(),
        motion: report.check(read_motion(table)).unwrap_or_default(),
        lag: report.optional(table.number("lag", Part::LAG_MILLIS_RANGE)).unwrap_or(0),
        armour: report
            .optional(table.get("armour").map(armour_by_phase).transpose())
            .unwrap_or_default(),
        damage: report.optional(table.number("damage", Part::DAMAGE_RANGE)).unwrap_or(0),
        health: report.optional(table.number("health", Part::HEALTH_RANGE)),
        regrow: report.optional(table.number("regrow", Part::REGROW_SECONDS_RANGE)),
        drops: report.optional(table.get("drops").map(read_bonus).transpose()),
        attack: table.get("attack").and_then(|value| read_attack(value, report)),
        phases: report.check(read_phases(table)).unwrap_or_default(),
        name,
    }
}

/// Returns the index of the parent that `value` names. The parent must be an earlier part, so
/// attachments cannot form a cycle.
fn read_parent(value: Value, own_name: &str, earlier: &[Part]) -> Result<usize, Diagnostic> {
    let name = value.string()?.trim();
    let is_named = |other: &str| !other.is_empty() && other.to_lowercase() == name.to_lowercase();
    if is_named(own_name) {
        return Err(value.diagnostic(tr("a part cannot be attached to itself")));
    }
    let index = earlier.iter().position(|part| is_named(&part.name));
    index.ok_or_else(|| {
        value.diagnostic(tr!("no part before this one is named \"{0}\"", excerpt(name)))
    })
}

fn read_motion(table: Table) -> Result<PartMotion, Diagnostic> {
    let speed = table.number("speed", Patrol::SPEED_RANGE)?.unwrap_or(Patrol::DEFAULT_SPEED);
    match ["move", "turn", "guard"].map(|key| table.get(key)) {
        [None, None, None] => Ok(PartMotion::Still),
        [Some(path), None, None] => {
            let corners = path.pairs(Patrol::MAX_CORNERS, tr("corners"), Part::OFFSET_RANGE)?;
            Ok(PartMotion::Path { corners, speed })
        }
        [None, Some(turn), None] => {
            Ok(PartMotion::Turn { degrees_per_second: turn.integer(Part::TURN_RANGE)? })
        }
        [None, None, Some(reach)] => {
            Ok(PartMotion::Guard { reach: reach.integer(Part::REACH_RANGE)?, speed })
        }
        [_, _, Some(extra)] | [_, Some(extra), _] => {
            Err(extra
                .diagnostic(tr("a part can have only one of \"move\", \"turn\" and \"guard\"")))
        }
    }
}

fn armour_by_phase(value: Value) -> Result<Vec<Vec<Sides>>, Diagnostic> {
    let per_phase =
        if value.is_list() { value.list(MAX_PHASES, tr("phases"))? } else { vec![value] };
    per_phase.into_iter().map(read_armour).collect()
}

fn read_phases(table: Table) -> Result<Vec<u8>, Diagnostic> {
    let phases = table.list("phases", MAX_PHASES, tr("phases"))?;
    phases.iter().map(|phase| phase.number::<u8>(1..=MAX_PHASES as i32)).collect()
}
