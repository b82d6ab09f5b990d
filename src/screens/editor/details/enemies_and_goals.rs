//! The menu's rows for guardians, goals, spawners and attacks.

use strum::VariantArray;

use super::{Item, Page, adjust, seconds_text, text_or};
use crate::collision::Sides;
use crate::editor::{Editor, new_goal};
use crate::language::{msg, tr, variant_name};
use crate::level::{
    Aim, Attack, Bonus, Brick, Clock, Face, Goal, GoalKind, Guardian, Level, Missile,
    PHASE_COUNT_RANGE, Spawn, Spawner, Species,
};
use crate::screens::editor::dialogs::{LevelText, PromptField};
use crate::ui::{Row, RowAction};

/// The armour patterns that the menu offers. Each entry is the pattern as written in a level file,
/// and a label that names the unprotected sides. A file may use other patterns too.
const ARMOUR_PATTERNS: [(&str, &str); 11] = [
    ("", msg("All sides")),
    ("=", msg("Left and right")),
    ("[", msg("Right")),
    ("]", msg("Left")),
    ("U", msg("Top")),
    ("n", msg("Bottom")),
    ("_", msg("All but the bottom")),
    ("H", msg("Top and bottom")),
    ("[]", msg("Right, then left")),
    ("n]U[", msg("Each side in turn")),
    ("#", msg("Nowhere")),
];
const DEFAULT_CLOCK: Clock = Clock { start: 60, gain: 0 };

/// Returns the row that chooses a phase, or `None` if the level has no phases.
pub fn phase_row(
    level: &Level,
    phase: Option<u8>,
    index: usize,
    edit: fn(&mut Level, usize, RowAction),
) -> Option<Row<Item>> {
    let row =
        Row::new(Item::EditLevel(edit, index), tr("In phase")).choice(text_or(phase, tr("All")));
    (!level.phases().is_empty()).then_some(row)
}

/// Returns the next or the previous choice of phase. `None` means every phase.
pub fn next_phase(level: &Level, phase: Option<u8>, action: RowAction) -> Option<u8> {
    action.cycle_or_none(1..=level.phases().len() as u8, phase)
}

/// Returns the row that adds a phase or removes the last one.
fn phase_count_row(level: &Level) -> Row<Item> {
    let change = |editor: &mut Editor, _, action| {
        if action == RowAction::Decrease { editor.remove_phase() } else { editor.add_phase() }
    };
    Row::new(Item::Change(change, 0), tr("Phases")).choice(level.phases().len())
}

/// Returns the row for the number that ends a phase: the guardian's health, or the goal's target.
fn phase_target_row(level: &Level, phase: usize, label: String) -> Row<Item> {
    let edit = |level: &mut Level, phase: usize, action| {
        if let Some(phases) = level.phases_mut() {
            adjust(&mut phases[phase], action, 1, PHASE_COUNT_RANGE);
        }
    };
    Row::new(Item::EditLevel(edit, phase), label).choice(level.phases()[phase])
}

/// Returns a phase's armour pattern, as it is written in a level file.
fn armour_pattern(guardian: &Guardian, phase: usize) -> String {
    let pattern =
        guardian.armour.get(phase).into_iter().flatten().filter(|&&sides| sides != Sides::NONE);
    pattern.copied().map(Guardian::armour_symbol).collect()
}

fn cycle_armour(level: &mut Level, phase: usize, action: RowAction) {
    if let Some(guardian) = &mut level.guardian {
        let current = armour_pattern(guardian, phase);
        let next = action.cycle(&ARMOUR_PATTERNS.map(|(text, _)| text), &current);
        guardian.armour.resize(guardian.armour.len().max(phase + 1), Vec::new());
        guardian.armour[phase] = next.chars().filter_map(Guardian::armour_from_symbol).collect();
    }
}

pub fn guardian_rows(level: &Level) -> Vec<Row<Item>> {
    let Some(guardian) = &level.guardian else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::EditLevel(edit, 0), label);
    // Only a guardian made of core bricks has these Face and armour rows. In a guardian made of
    // parts, each part has its own look and armour.
    let has_cores = level.parts.is_empty();
    let mut rows = vec![
        Row::new(Item::Prompt(PromptField::Level(LevelText::Guardian)), tr("Name"))
            .detail(&guardian.name),
    ];
    if has_cores {
        let cycle_face = |level: &mut Level, _, action: RowAction| {
            if let Some(guardian) = &mut level.guardian {
                guardian.face = action.cycle(Face::VARIANTS, guardian.face);
            }
        };
        rows.push(edit(tr("Face"), cycle_face).choice(variant_name(guardian.face)));
    }
    rows.extend([
        edit(tr("Armour off for"), |level, _, action| {
            if let Some(guardian) = &mut level.guardian {
                adjust(&mut guardian.crack, action, 1, Guardian::CRACK_SECONDS_RANGE);
            }
        })
        .choice(seconds_text(guardian.crack)),
        phase_count_row(level),
    ]);
    for phase in 0..guardian.phases.len() {
        let text = armour_pattern(guardian, phase);
        let weak_sides = match ARMOUR_PATTERNS.into_iter().find(|&(known, _)| known == text) {
            Some((_, label)) => tr(label),
            None => text.as_str(),
        };
        rows.push(phase_target_row(level, phase, tr!("Phase {0}: health", phase + 1)));
        if has_cores {
            rows.push(
                Row::new(
                    Item::EditLevel(cycle_armour, phase),
                    tr!("Phase {0}: weak side", phase + 1),
                )
                .choice(weak_sides),
            );
        }
    }
    let remove = |editor: &mut Editor, _| editor.remove_guardian();
    rows.push(Row::new(Item::ChangeThenOpen(remove, 0, Page::Main), tr("Delete the guardian")));
    rows
}

fn cycle_goal(level: &mut Level, _: usize, action: RowAction) {
    let possible = GoalKind::VARIANTS
        .iter()
        .copied()
        .filter(|&kind| kind != GoalKind::Enemies || level.has_enemies());
    let kind = action.cycle_or_none(possible, level.goal.as_ref().map(|goal| goal.counts));
    let old = level.goal.take();
    if let Some(kind) = kind {
        level.goal = Some(Goal { counts: kind, ..old.unwrap_or(new_goal(kind)) });
        level.clock.get_or_insert(DEFAULT_CLOCK);
    }
}

/// Changes the clock's starting time. Going below the minimum removes the clock.
fn adjust_clock(level: &mut Level, _: usize, action: RowAction) {
    match &mut level.clock {
        None => level.clock = Some(DEFAULT_CLOCK),
        Some(clock)
            if action == RowAction::Decrease
                && clock.start as i32 == *Clock::START_SECONDS_RANGE.start() =>
        {
            level.clock = None
        }
        Some(clock) => adjust(&mut clock.start, action, 5, Clock::START_SECONDS_RANGE),
    }
}

pub fn goal_rows(level: &Level) -> Vec<Row<Item>> {
    let edit = |label, edit| Row::new(Item::EditLevel(edit, 0), label);
    let mut rows = vec![
        edit(tr("Goal"), cycle_goal).choice(text_or(
            level.goal.as_ref().map(|goal| variant_name(goal.counts)),
            tr("No goal"),
        )),
        edit(tr("Time limit"), adjust_clock)
            .choice(text_or(level.clock.map(|clock| seconds_text(clock.start)), tr("None"))),
        edit(tr("Bonus round"), |level, _, _| {
            level.is_bonus = !level.is_bonus;
            level.clock = level.clock.or(Some(DEFAULT_CLOCK));
        })
        .switch(level.is_bonus),
    ];
    if let (Some(goal), Some(clock)) = (&level.goal, level.clock) {
        rows.extend([
            edit(tr("Time gained for each"), |level, _, action| {
                if let Some(clock) = &mut level.clock {
                    adjust(&mut clock.gain, action, 1, Clock::GAIN_SECONDS_RANGE);
                }
            })
            .choice(seconds_text(clock.gain)),
            edit(tr("Bricks that fail the level"), |level, _, action| {
                if let Some(goal) = &mut level.goal {
                    // While adjusting, the value 1 represents no limit, which is shown as "Never".
                    let mut crowd = goal.crowd.unwrap_or(1);
                    adjust(&mut crowd, action, 1, 1..=*Goal::CROWD_RANGE.end());
                    goal.crowd = (crowd > 1).then_some(crowd);
                }
            })
            .choice(text_or(goal.crowd, tr("Never"))),
            phase_count_row(level),
        ]);
        for phase in 0..goal.phases.len() {
            rows.push(phase_target_row(level, phase, tr!("Phase {0}: target", phase + 1)));
        }
    }
    rows
}

pub fn spawner_rows(level: &Level, index: usize) -> Vec<Row<Item>> {
    let Some(spawner) = level.spawners.get(index) else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::EditLevel(edit, index), label);
    let spawn_name = match spawner.makes {
        Spawn::Enemy(species) => species.describe().0.into(),
        Spawn::Brick(brick) => tr!("Brick {0}", brick.symbol()),
    };
    let mut rows = vec![
        edit(tr("Creates"), |level, index, action| {
            let mut all: Vec<_> = Species::VARIANTS.iter().copied().map(Spawn::Enemy).collect();
            for &(_, brick) in Brick::LEGEND {
                if Spawner::can_make(brick) {
                    all.push(Spawn::Brick(brick));
                }
            }
            level.spawners[index].makes = action.cycle(&all, level.spawners[index].makes);
        })
        .choice(spawn_name),
        edit(tr("Every"), |level, index, action| {
            adjust(&mut level.spawners[index].every, action, 1, Spawner::INTERVAL_SECONDS_RANGE)
        })
        .choice(seconds_text(spawner.every)),
        edit(tr("Most at once"), |level, index, action| {
            adjust(&mut level.spawners[index].most, action, 1, Spawner::AT_ONCE_RANGE)
        })
        .choice(spawner.most),
        edit(tr("Total"), |level, index, action| {
            adjust(&mut level.spawners[index].total, action, 1, Spawner::TOTAL_RANGE)
        })
        .choice(spawner.total),
        edit(tr("Each drops"), |level, index, action| {
            let all = Bonus::LEGEND.iter().map(|&(_, bonus)| bonus);
            level.spawners[index].drops = action.cycle_or_none(all, level.spawners[index].drops)
        })
        .choice(text_or(spawner.drops.map(|bonus| bonus.describe().0), tr("Nothing"))),
    ];
    rows.extend(phase_row(level, spawner.phase, index, |level, index, action| {
        level.spawners[index].phase = next_phase(level, level.spawners[index].phase, action)
    }));
    rows.extend([
        Row::new(
            Item::Change(|editor, index, _| editor.place_spawner(index), index),
            tr("Move it to the selection"),
        ),
        Row::new(
            Item::ChangeThenOpen(
                |editor, index| editor.edit(|level| _ = level.spawners.remove(index)),
                index,
                Page::Main,
            ),
            tr("Delete this spawner"),
        ),
    ]);
    rows
}

pub fn attack_rows(level: &Level, index: usize) -> Vec<Row<Item>> {
    let Some(attack) = level.attacks.get(index) else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::EditLevel(edit, index), label);
    let mut rows = vec![
        edit(tr("Projectile"), |level, index, action| {
            level.attacks[index].throws =
                action.cycle(Missile::VARIANTS, level.attacks[index].throws)
        })
        .choice(variant_name(attack.throws)),
        edit(tr("Aim"), |level, index, action| {
            level.attacks[index].aim = action.cycle(Aim::VARIANTS, level.attacks[index].aim)
        })
        .choice(variant_name(attack.aim)),
        edit(tr("Shots at once"), |level, index, action| {
            adjust(&mut level.attacks[index].count, action, 1, Attack::COUNT_RANGE)
        })
        .choice(attack.count),
        edit(tr("Every"), |level, index, action| {
            adjust(&mut level.attacks[index].every, action, 1, Attack::INTERVAL_SECONDS_RANGE)
        })
        .choice(seconds_text(attack.every)),
    ];
    rows.extend(phase_row(level, attack.phase, index, |level, index, action| {
        level.attacks[index].phase = next_phase(level, level.attacks[index].phase, action)
    }));
    rows.push(Row::new(
        Item::ChangeThenOpen(
            |editor, index| editor.edit(|level| _ = level.attacks.remove(index)),
            index,
            Page::Main,
        ),
        tr("Delete this attack"),
    ));
    rows
}
