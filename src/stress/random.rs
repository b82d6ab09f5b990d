//! Generators of random levels, rules and inputs, including extreme ones.

use std::ops::RangeInclusive;

use strum::VariantArray;

use crate::game::{Aids, Difficulty, Game, Input, Mode, Phase, Rules, Steer};
use crate::level::*;
use crate::rng::Rng;

/// The symbols of the kinds of armour that a random guardian may have.
const ARMOUR_SYMBOLS: &str = "#.=[]U";

/// Returns a random input to follow `last`. It often steers toward a ball, so that games last
/// longer.
pub fn random_input(rng: &mut Rng, game: &Game, last: Input) -> Input {
    let lowest = game.balls().iter().take(8).max_by_key(|ball| ball.rect.y);
    let steer = match (rng.range(0..=59), lowest) {
        (0, _) => rng.pick(&[Steer::Still, Steer::Left, Steer::Right]),
        (1, _) => Steer::Stick(rng.bits() as i8),
        (2, _) => Steer::Pointer(rng.range(0..=2400) as u16),
        (3..12, Some(ball)) => Steer::point_at(ball.rect.x + rng.range(-9000..=9000)),
        _ => last.steer,
    };
    // The aids change on about one step in 500.
    let aids = if rng.index(500) > 0 {
        last.aids
    } else {
        Aids {
            stall_assist: rng.percent(50),
            wide_paddle: rng.percent(50),
            auto_serve: rng.percent(50),
            wide_timing: rng.percent(50),
            paddle_speed: rng.range(50..=150) as u8,
        }
    };
    Input {
        steer,
        fire: rng.percent(2),
        swerve: last.swerve ^ rng.percent(3),
        retry: rng.index(5000) == 0,
        choice: (game.phase() == Phase::Choosing).then(|| rng.range(0..=3) as u8),
        aids,
    }
}

/// Returns a mode's standard rules with small changes, or random values from the ranges that a
/// record allows.
pub fn random_rules(rng: &mut Rng) -> Rules {
    let mode = rng.pick(&[
        Mode::Campaign,
        Mode::Campaign,
        Mode::Swarm,
        Mode::Classic,
        Mode::Campaign,
        Mode::Versus,
    ]);
    let standard =
        Rules::new(mode, rng.pick(&[Difficulty::Normal, Difficulty::Normal, Difficulty::Kids]));
    let rules = Rules {
        lives: 20,
        players: rng.pick(&[1, 1, 2]).max(standard.players),
        moves: standard.moves.filter(|_| rng.percent(75)),
        ..standard
    };
    if rng.percent(50) {
        return rules;
    }
    let top_speed = rng.pick(&[Rules::MIN_BALL_SPEED, 700, 2000, Rules::MAX_BALL_SPEED]);
    Rules {
        paddle_width: rng.range(20..=280),
        ball_speed: (rng.range(Rules::MIN_BALL_SPEED..=top_speed), top_speed),
        speed_rise: rng.pick(&[1, 20, 3600]),
        bonus_speed: rng.range(10..=1000),
        ..rules
    }
}

/// Returns a valid level of any scale, with random bricks, bonuses, patrols, enemies and goal.
pub fn random_level(rng: &mut Rng) -> Level {
    let (cell_width, cell_height) = rng.pick(&[(40, 20), (40, 20), (20, 13), (80, 80), (7, 5)]);
    let largest_ball = (cell_width.min(cell_height) - 1).min(16);
    let scale = CellScale { cell_width, cell_height, ball: rng.range(3..=largest_ball) };
    let last = Cell::at(scale.columns() - 1, scale.rows() - 1);
    let mut level = Level { scale, net: rng.pick(&[0, 0, 9]), ..Level::default() };
    let density = rng.range(2..=50);
    level.tiles = random_tiles(rng, Cell::default(), last, density);

    if rng.percent(30) {
        add_guardian(rng, &mut level, last);
    }
    keep_two_portals(&mut level.tiles);
    add_enemies_and_goal(rng, &mut level, last);
    add_patrols(rng, &mut level, last);
    if level.guardian.is_some() && rng.percent(60) {
        replace_cores_with_parts(rng, &mut level);
    }
    level
}

/// Adds a guardian with one core and up to three phases. `last` is the bottom right cell.
fn add_guardian(rng: &mut Rng, level: &mut Level, last: Cell) {
    let phase_count = rng.range(1..=3);
    level.tiles.insert(random_cell(rng, Cell::default(), last), Brick::Core.into());
    let mut random_armour = || {
        let symbols = ARMOUR_SYMBOLS.chars().filter(|_| rng.percent(30));
        symbols.filter_map(Guardian::armour_from_symbol).collect()
    };
    let armour = (0..phase_count).map(|_| random_armour()).collect();
    let phases = (0..phase_count).map(|_| rng.range(1..=12) as u16).collect();
    level.guardian = Some(Guardian {
        name: String::new(),
        face: rng.pick(Face::VARIANTS),
        phases,
        armour,
        crack: rng.pick(&[0, 3]),
        tempo: Vec::new(),
    });
}

/// Tries up to eight random patrols, and keeps each one that leaves the level valid.
fn add_patrols(rng: &mut Rng, level: &mut Level, last: Cell) {
    let phases = level.phases().len() as u8;
    for _ in 0..rng.range(0..=8) {
        let size = random_cell(rng, Cell::default(), Cell::at(3, 2));
        let start = random_cell(rng, Cell::default(), last - size);
        let path = (0..rng.range(1..=3))
            .map(|_| random_cell(rng, Cell::default(), last - size) - start)
            .collect();
        let mut tiles = random_tiles(rng, start, start + size, 70);
        let phase = Some(rng.range(0..=phases.into()) as u8).filter(|&phase| phase > 0);
        if phase.is_some() && level.guardian.is_some() {
            tiles.insert(start, Brick::Core.into());
        }
        let mut candidate = level.clone();
        candidate.tiles.retain(|cell, _| !tiles.contains_key(cell));
        let speed = rng.range(Patrol::SPEED_RANGE);
        candidate.patrols.push(Patrol {
            tiles,
            path,
            gait: rng.pick(&[
                PatrolKind::Loop,
                PatrolKind::Loop,
                PatrolKind::Loop,
                PatrolKind::Guard,
                PatrolKind::Once,
            ]),
            speed,
            phase,
        });
        if candidate.validate().is_ok() {
            *level = candidate;
        }
    }
}

/// Replaces the guardian's cores with a body of random parts. Leaves the level unchanged if none of
/// the random parts is valid.
fn replace_cores_with_parts(rng: &mut Rng, level: &mut Level) {
    let mut body = level.clone();
    for tiles in body.patrols.iter_mut().map(|patrol| &mut patrol.tiles).chain([&mut body.tiles]) {
        tiles.retain(|_, tile| tile.brick != Some(Brick::Core));
    }
    body.patrols.retain(|patrol| !patrol.tiles.is_empty());
    if let Some(guardian) = &mut body.guardian {
        guardian.face = Face::default();
        guardian.armour.clear();
        guardian.tempo = vec![rng.range(Guardian::TEMPO_PERCENT_RANGE) as u16];
    }
    for _ in 0..rng.range(10..=60) {
        body.parts.push(random_part(rng, &body));
        if body.parts.len() > Part::MAX || body.validate().is_err() {
            body.parts.pop();
        }
    }
    if !body.parts.is_empty() {
        *level = body;
    }
}

fn random_part(rng: &mut Rng, level: &Level) -> Part {
    let index = level.parts.len();
    let parent = (index > 0 && rng.percent(80)).then(|| rng.index(index));
    let offset = |rng: &mut Rng, reach: i32| (rng.range(-reach..=reach), rng.range(-reach..=reach));
    let speed = rng.range(Patrol::SPEED_RANGE);
    let motion = match rng.index(4) {
        0 => PartMotion::Still,
        1 => PartMotion::Path {
            corners: (0..rng.range(1..=4)).map(|_| offset(rng, 300)).collect(),
            speed,
        },
        2 => PartMotion::Turn { degrees_per_second: rng.range(Part::TURN_RANGE) },
        _ => PartMotion::Guard { reach: rng.range(Part::REACH_RANGE), speed },
    };
    let phases = 1..=level.phases().len() as u8;
    let throws = rng.pick(Missile::VARIANTS);
    Part {
        name: format!("part {index}"),
        look: rng.pick(Look::VARIANTS),
        parent,
        at: if parent.is_some() {
            offset(rng, 90)
        } else {
            (rng.range(0..=560), rng.range(0..=330))
        },
        size: (rng.range(8..=70), rng.range(8..=50)),
        motion,
        lag: rng.pick(&[0, 0, 300, 5000]),
        armour: vec![
            ARMOUR_SYMBOLS
                .chars()
                .filter(|_| rng.percent(20))
                .filter_map(Guardian::armour_from_symbol)
                .collect(),
        ],
        damage: rng.pick(&[0, 1, 1, 20]),
        health: rng.percent(60).then(|| rng.range(1..=3) as u8),
        regrow: rng.percent(70).then_some(1),
        drops: rng.percent(30).then(|| rng.pick(Bonus::LEGEND).1),
        attack: rng.percent(20).then_some(Attack { throws, every: 3, ..Attack::DEFAULT }),
        phases: phases.filter(|_| rng.percent(40)).collect(),
    }
}

/// Removes all but the first two portals of each channel.
fn keep_two_portals(tiles: &mut Tiles) {
    let mut seen = [0; 2];
    tiles.retain(|_, tile| match tile.brick {
        Some(Brick::Portal(channel)) => {
            seen[channel as usize] += 1;
            seen[channel as usize] <= 2
        }
        _ => true,
    });
}

/// Adds spawners and attacks, and sometimes a goal.
fn add_enemies_and_goal(rng: &mut Rng, level: &mut Level, last: Cell) {
    if level.guardian.is_none() && rng.percent(25) {
        let phases = (0..rng.range(1..=3)).map(|_| rng.range(1..=9) as u16).collect();
        level.goal = Some(Goal {
            counts: rng.pick(GoalKind::VARIANTS),
            phases,
            crowd: rng.percent(20).then(|| rng.range(2..=200) as u16),
        });
        level.clock =
            Some(Clock { start: rng.range(5..=60) as u32, gain: rng.range(0..=3) as u32 });
        level.is_bonus = rng.percent(50);
    }
    let phases = level.phases().len() as i32;
    let phase = |rng: &mut Rng| Some(rng.range(0..=phases) as u8).filter(|&phase| phase > 0);
    for index in 0..rng.range(i32::from(level.goal.is_some())..=3) {
        let at = random_cell(rng, Cell::default(), last);
        let brick = rng.pick(Brick::LEGEND).1;
        level.spawners.push(Spawner {
            makes: if index > 0 && Spawner::can_make(brick) {
                Spawn::Brick(brick)
            } else {
                Spawn::Enemy(rng.pick(Species::VARIANTS))
            },
            at,
            size: random_cell(rng, at, last) - at + Cell::at(1, 1),
            every: rng.range(0..=3) as u32,
            most: rng.range(Spawner::AT_ONCE_RANGE) as u16,
            total: rng.range(Spawner::TOTAL_RANGE) as u16,
            drops: rng.percent(30).then(|| rng.pick(Bonus::LEGEND).1),
            phase: phase(rng),
        });
    }
    for _ in 0..rng.range(0..=2) {
        level.attacks.push(Attack {
            throws: rng.pick(Missile::VARIANTS),
            aim: rng.pick(Aim::VARIANTS),
            count: rng.range(Attack::COUNT_RANGE) as u8,
            every: rng.range(2..=9) as u32,
            phase: phase(rng),
        });
    }
    level.doors = rng.percent(50).then_some(1);
}

fn random_tiles(rng: &mut Rng, first: Cell, last: Cell, density: i32) -> Tiles {
    // Favour one brick and one bonus, so that some levels are full of seeds, gates or splits.
    let common_brick = rng.pick(Brick::LEGEND).1;
    let common_bonus = rng.pick(Bonus::LEGEND).1;
    let mut tiles = Tiles::new();
    for row in first.row..=last.row {
        for column in first.column..=last.column {
            let bricks = [common_brick, rng.pick(Brick::LEGEND).1];
            let bonuses =
                [common_bonus, Bonus::Double, rng.pick(Bonus::LEGEND).1, rng.pick(Bonus::LEGEND).1];
            let brick = rng.pick(&bricks);
            let has_brick = brick != Brick::Core && rng.percent(density);
            let bonus = rng.pick(&bonuses);
            let has_bonus = rng.percent(40);
            let tile =
                Tile { brick: has_brick.then_some(brick), bonus: has_bonus.then_some(bonus) };
            if tile != Tile::default() {
                tiles.insert(Cell { row, column }, tile);
            }
        }
    }
    tiles
}

fn random_cell(rng: &mut Rng, first: Cell, last: Cell) -> Cell {
    let mut any = |range: RangeInclusive<i16>| {
        rng.range((*range.start()).into()..=(*range.end()).into()) as i16
    };
    Cell::at(any(first.column..=last.column), any(first.row..=last.row))
}
