//! The stamp brushes, which add a whole enemy or guardian to a level in one click.

use std::sync::LazyLock;

use super::Area;
use super::structure::remove_guardian;
use crate::collision::Rect;
use crate::level::{Cell, Level, Spawn, Spawner, Species, builtin};

/// The levels whose guardians the palette offers.
pub static GUARDIAN_TEMPLATES: LazyLock<Vec<Level>> = LazyLock::new(|| builtin::guardians().levels);

/// Adds a spawner for `species`, replacing any spawner that has the same area. If the area is one
/// cell, it spawns one enemy when the level starts. A larger area spawns enemies repeatedly.
pub(super) fn add_enemies(level: &mut Level, species: Species, Area { first, last }: Area) {
    let spawner = Spawner {
        makes: Spawn::Enemy(species),
        at: first,
        size: last - first + Cell::at(1, 1),
        ..Spawner::DEFAULT
    };
    level.spawners.retain(|other| (other.at, other.size) != (spawner.at, spawner.size));
    if first == last {
        level.tiles.remove(&first);
        level.spawners.push(Spawner { every: 0, most: 1, total: 1, ..spawner });
    } else {
        level.spawners.push(spawner);
    }
}

/// Replaces the level's guardian or goal with the guardian of `template`.
pub(super) fn add_guardian(level: &mut Level, template: &Level) {
    remove_guardian(level);
    level.goal = None;
    level.guardian.clone_from(&template.guardian);
    level.parts.clone_from(&template.parts);
    // Remove the bricks that the guardian's parts overlap in their starting pose.
    let part_boxes: Vec<Rect> =
        (0..level.parts.len()).map(|index| level.part_rect_at(index, 0, 1)).collect();
    level
        .tiles
        .retain(|&cell, _| !part_boxes.iter().any(|part| part.intrudes(level.scale.rect(cell))));
}
