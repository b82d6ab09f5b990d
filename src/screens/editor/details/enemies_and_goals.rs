//! The menu's rows for guardians, goals, spawners and attacks.

use strum::VariantArray;

use super::{Item, Page, adjust, seconds, text_or};
use crate::collision::Sides;
use crate::editor::{Editor, new_goal};
use crate::language::{msg, tr, variant_name};
use crate::level::{
    Aim, Attack, Bonus, Brick, Clock, Face, Goal, GoalKind, Guardian, Level, Missile,
    PHASE_COUNT_RANGE, Spawn, Spawner, Species,
};
use crate::screens::editor::dialogs::{LevelText, PromptField};
use crate::ui::{Row, RowAction};

/// The armour patterns that the menu offers. Each has its symbols in a level file, and a label for
/// the sides that it leaves open. A file may use other patterns too.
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
    let row = Row::new(Item::Edit(edit, index), tr("In phase")).choice(text_or(phase, tr("All")));
    (!level.phases().is_empty()).then_some(row)
}

/// Returns the next or the previous choice of phase. `None` means every phase.
pub fn next_phase(level: &Level, phase: Option<u8>, by: RowAction) -> Option<u8> {
    by.cycle_or_none(1..=level.phases().len() as u8, phase)
}

fn phases_row(level: &Level) -> Row<Item> {
    let change = |editor: &mut Editor, _, by| {
        if by == RowAction::Less { editor.remove_phase() } else { editor.add_phase() }
    };
    Row::new(Item::Change(change, 0), tr("Phases")).choice(level.phases().len())
}

fn count_row(level: &Level, phase: usize, label: String) -> Row<Item> {
    let edit = |level: &mut Level, phase: usize, by| {
        if let Some(phases) = level.phases_mut() {
            adjust(&mut phases[phase], by, 1, PHASE_COUNT_RANGE);
        }
    };
    Row::new(Item::Edit(edit, phase), label).choice(level.phases()[phase])
}

fn armour_text(guardian: &Guardian, phase: usize) -> String {
    let pattern =
        guardian.armour.get(phase).into_iter().flatten().filter(|&&sides| sides != Sides::NONE);
    pattern.copied().map(Guardian::armour_symbol).collect()
}

fn cycle_armour(level: &mut Level, phase: usize, by: RowAction) {
    if let Some(guardian) = &mut level.guardian {
        let current = armour_text(guardian, phase);
        let next = by.cycle(&ARMOUR_PATTERNS.map(|(text, _)| text), &current);
        guardian.armour.resize(guardian.armour.len().max(phase + 1), Vec::new());
        guardian.armour[phase] = next.chars().filter_map(Guardian::armour_from_symbol).collect();
    }
}

pub fn guardian_rows(level: &Level) -> Vec<Row<Item>> {
    let Some(guardian) = &level.guardian else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::Edit(edit, 0), label);
    // Parts have their own looks and armour.
    let has_cores = level.parts.is_empty();
    let mut rows = vec![
        Row::new(Item::Prompt(PromptField::Level(LevelText::Guardian)), tr("Name"))
            .detail(&guardian.name),
    ];
    if has_cores {
        let cycle_face = |level: &mut Level, _, by: RowAction| {
            if let Some(guardian) = &mut level.guardian {
                guardian.face = by.cycle(Face::VARIANTS, guardian.face);
            }
        };
        rows.push(edit(tr("Face"), cycle_face).choice(variant_name(guardian.face)));
    }
    rows.extend([
        edit(tr("Armour off for"), |level, _, by| {
            if let Some(guardian) = &mut level.guardian {
                adjust(&mut guardian.crack, by, 1, Guardian::CRACK_SECONDS_RANGE);
            }
        })
        .choice(seconds(guardian.crack)),
        phases_row(level),
    ]);
    for phase in 0..guardian.phases.len() {
        let text = armour_text(guardian, phase);
        let open = ARMOUR_PATTERNS
            .into_iter()
            .find(|&(known, _)| known == text)
            .map_or(&*text, |(_, open)| tr(open));
        rows.push(count_row(level, phase, tr!("Phase {0}: health", phase + 1)));
        if has_cores {
            rows.push(
                Row::new(Item::Edit(cycle_armour, phase), tr!("Phase {0}: weak side", phase + 1))
                    .choice(open),
            );
        }
    }
    let remove = |editor: &mut Editor, _| editor.remove_guardian();
    rows.push(Row::new(Item::ChangeThenOpen(remove, 0, Page::Main), tr("Delete the guardian")));
    rows
}

fn cycle_goal(level: &mut Level, _: usize, by: RowAction) {
    let possible = GoalKind::VARIANTS
        .iter()
        .copied()
        .filter(|&count| count != GoalKind::Enemies || level.has_enemies());
    let counts = by.cycle_or_none(possible, level.goal.as_ref().map(|goal| goal.counts));
    let old = level.goal.take();
    level.goal = counts.map(|counts| Goal { counts, ..old.unwrap_or(new_goal(counts)) });
    level.clock = level.clock.or(counts.map(|_| DEFAULT_CLOCK));
}

/// Changes the clock's starting time. Going below the minimum removes the clock.
fn adjust_clock(level: &mut Level, _: usize, by: RowAction) {
    match &mut level.clock {
        None => level.clock = Some(DEFAULT_CLOCK),
        Some(clock)
            if by == RowAction::Less
                && clock.start as i32 == *Clock::START_SECONDS_RANGE.start() =>
        {
            level.clock = None
        }
        Some(clock) => adjust(&mut clock.start, by, 5, Clock::START_SECONDS_RANGE),
    }
}

pub fn goal_rows(level: &Level) -> Vec<Row<Item>> {
    let edit = |label, edit| Row::new(Item::Edit(edit, 0), label);
    let mut rows = vec![
        edit(tr("Goal"), cycle_goal).choice(text_or(
            level.goal.as_ref().map(|goal| variant_name(goal.counts)),
            tr("No goal"),
        )),
        edit(tr("Time limit"), adjust_clock)
            .choice(text_or(level.clock.map(|clock| seconds(clock.start)), tr("None"))),
        edit(tr("Bonus round"), |level, _, _| {
            level.is_bonus = !level.is_bonus;
            level.clock = level.clock.or(Some(DEFAULT_CLOCK));
        })
        .switch(level.is_bonus),
    ];
    if let (Some(goal), Some(clock)) = (&level.goal, level.clock) {
        rows.extend([
            edit(tr("Time gained for each"), |level, _, by| {
                if let Some(clock) = &mut level.clock {
                    adjust(&mut clock.gain, by, 1, Clock::GAIN_SECONDS_RANGE);
                }
            })
            .choice(seconds(clock.gain)),
            edit(tr("Most bricks allowed"), |level, _, by| {
                if let Some(goal) = &mut level.goal {
                    // The lowest value, 1, stands for "Never".
                    let mut crowd = goal.crowd.unwrap_or(1);
                    adjust(&mut crowd, by, 1, 1..=*Goal::CROWD_RANGE.end());
                    goal.crowd = (crowd > 1).then_some(crowd);
                }
            })
            .choice(text_or(goal.crowd, tr("Never"))),
            phases_row(level),
        ]);
        for phase in 0..goal.phases.len() {
            rows.push(count_row(level, phase, tr!("Phase {0}: target", phase + 1)));
        }
    }
    rows
}

pub fn spawner_rows(level: &Level, index: usize) -> Vec<Row<Item>> {
    let Some(spawner) = level.spawners.get(index) else { return Vec::new() };
    let edit = |label, edit| Row::new(Item::Edit(edit, index), label);
    let makes = match spawner.makes {
        Spawn::Enemy(species) => species.describe().0.into(),
        Spawn::Brick(brick) => tr!("Brick {0}", brick.symbol()),
    };
    let mut rows = vec![
        edit(tr("Creates"), |level, index, by| {
            let bricks = Brick::LEGEND
                .iter()
                .copied()
                .map(|(_, brick)| brick)
                .filter(|&brick| Spawner::can_make(brick));
            let all: Vec<_> = Species::VARIANTS
                .iter()
                .copied()
                .map(Spawn::Enemy)
                .chain(bricks.map(Spawn::Brick))
                .collect();
            level.spawners[index].makes = by.cycle(&all, level.spawners[index].makes);
        })
        .choice(makes),
        edit(tr("Every"), |level, index, by| {
            adjust(&mut level.spawners[index].every, by, 1, Spawner::INTERVAL_SECONDS_RANGE)
        })
        .choice(seconds(spawner.every)),
        edit(tr("Most at once"), |level, index, by| {
            adjust(&mut level.spawners[index].most, by, 1, Spawner::AT_ONCE_RANGE)
        })
        .choice(spawner.most),
        edit(tr("Total"), |level, index, by| {
            adjust(&mut level.spawners[index].total, by, 1, Spawner::TOTAL_RANGE)
        })
        .choice(spawner.total),
        edit(tr("Each drops"), |level, index, by| {
            let all = Bonus::LEGEND.iter().map(|&(_, bonus)| bonus);
            level.spawners[index].drops = by.cycle_or_none(all, level.spawners[index].drops)
        })
        .choice(text_or(spawner.drops.map(|bonus| bonus.describe().0), tr("Nothing"))),
    ];
    rows.extend(phase_row(level, spawner.phase, index, |level, index, by| {
        level.spawners[index].phase = next_phase(level, level.spawners[index].phase, by)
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
    let edit = |label, edit| Row::new(Item::Edit(edit, index), label);
    let mut rows = vec![
        edit(tr("Projectile"), |level, index, by| {
            level.attacks[index].throws = by.cycle(Missile::VARIANTS, level.attacks[index].throws)
        })
        .choice(variant_name(attack.throws)),
        edit(tr("Aim"), |level, index, by| {
            level.attacks[index].aim = by.cycle(Aim::VARIANTS, level.attacks[index].aim)
        })
        .choice(variant_name(attack.aim)),
        edit(tr("Shots at once"), |level, index, by| {
            adjust(&mut level.attacks[index].count, by, 1, Attack::COUNT_RANGE)
        })
        .choice(attack.count),
        edit(tr("Every"), |level, index, by| {
            adjust(&mut level.attacks[index].every, by, 1, Attack::INTERVAL_SECONDS_RANGE)
        })
        .choice(seconds(attack.every)),
    ];
    rows.extend(phase_row(level, attack.phase, index, |level, index, by| {
        level.attacks[index].phase = next_phase(level, level.attacks[index].phase, by)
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
