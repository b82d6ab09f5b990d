//! Writes a level's `part` tables.

use toml_edit::{Table, Value};

use super::{Part, PartMotion};
use crate::level::Level;
use crate::level::write::{
    armour_value, attack_table, entries_with_values, number_value, numbers_value, variant_value,
};

pub fn part_table(part: &Part, level: &Level) -> Table {
    let pair = |(x, y): (i32, i32)| numbers_value([x, y]);
    let mut table = Table::from_iter(entries_with_values([
        ("name", (!part.name.is_empty()).then(|| (&part.name).into())),
        ("look", Some(variant_value(part.look))),
        ("on", part.parent.map(|parent| (&level.parts[parent].name).into())),
        ("at", Some(pair(part.at))),
        ("size", Some(pair(part.size))),
    ]));
    table.extend(match part.motion {
        PartMotion::Still => Vec::new(),
        PartMotion::Path { ref corners, speed } => {
            let path: Value = corners.iter().copied().map(pair).collect();
            vec![("move", path), ("speed", number_value(speed))]
        }
        PartMotion::Turn { degrees_per_second } => vec![("turn", number_value(degrees_per_second))],
        PartMotion::Guard { reach, speed } => {
            vec![("guard", number_value(reach)), ("speed", number_value(speed))]
        }
    });
    table.extend(entries_with_values([
        ("lag", (part.lag > 0).then(|| number_value(part.lag))),
        ("armour", armour_value(&part.armour)),
        ("damage", (part.damage > 0).then(|| number_value(part.damage))),
        ("health", part.health.map(number_value)),
        ("regrow", part.regrow.map(number_value)),
        ("drops", part.drops.map(|bonus| bonus.symbol().to_string().into())),
        ("attack", part.attack.map(|attack| attack_table(&attack).into_inline_table().into())),
        ("phases", (!part.phases.is_empty()).then(|| numbers_value(part.phases.iter().copied()))),
    ]));
    table
}
