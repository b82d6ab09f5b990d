//! A voyage's levels: generated Endless levels, which get denser at each place, and the campaign's guardians.

use strum::VariantArray;

use super::generator::{Place, Risk};
use super::{CATALOGUE, ROUTES_PER_STAGE, Reward, Route, Stat, Upgrade};
use crate::level::{
    Aim, Attack, Bonus, BonusFamily, Brick, Cell, CellScale, Clock, Colour, Goal, GoalKind, Level,
    Palette, Patrol, Spawn, Spawner, Tile, Tiles, bounds, builtin, endless,
};
use crate::rng::Rng;

/// The second of a stage's two routes always has a risk. This is the chance that the first has one too.
const BOTH_RISKY_PERCENT: i32 = 35;
/// The first stage starts with a safety net, so that the first serve cannot cost a life.
const FIRST_NET_SECONDS: u32 = 15;
const PAR_SECONDS: u32 = 40;
const GUARDIAN_PAR_SECONDS: u32 = 70;

pub fn levels_and_routes(seed: u64, upgrades: &[Upgrade]) -> (Vec<Level>, Vec<Route>) {
    let mut rng = Rng::new(seed);
    let mut all = Vec::new();
    let mut risk = 0;
    let families: Vec<_> = upgrades
        .iter()
        .filter(|upgrade| !upgrade.is_starting_upgrade() && !upgrade.is_fusion())
        .map(|upgrade| upgrade.family)
        .collect();
    let mut generator = endless::Generator::new(rng.bits());
    let places = CATALOGUE.places.iter().zip(Palette::VARIANTS);
    for ((place, &palette), guardian) in places.zip(builtin::guardians().levels) {
        for mut level in levels_of(place, palette, guardian, &mut generator) {
            let is_second = all.len() % ROUTES_PER_STAGE == 1;
            let is_first_stage = all.len() < ROUTES_PER_STAGE;
            let mut route = Route { stats: place.stats.clone(), ..Route::default() };
            if is_second || !is_first_stage && rng.percent(BOTH_RISKY_PERCENT) {
                // The same risk is never chosen twice in a row.
                risk = (risk + 1 + rng.index(CATALOGUE.risks.len() - 1)) % CATALOGUE.risks.len();
                add_risk(&mut level, &mut route, &CATALOGUE.risks[risk]);
                // The family is drawn even when it is not used. Skipping the draw would change every seed's voyage.
                let family = Reward::Family(rng.pick(&families));
                route.reward = Some(if is_second {
                    rng.pick(&[Reward::Life, Reward::SecondPick, Reward::SecondPick])
                } else {
                    family
                });
            }
            level.net = if is_first_stage { FIRST_NET_SECONDS } else { 0 };
            remove_lives(&mut level);
            all.push((level, route));
        }
    }
    // An extra pick or life is useless after the last stage, so its reward is extra points.
    for (_, route) in
        all.iter_mut().rev().take(ROUTES_PER_STAGE).filter(|(_, route)| route.reward.is_some())
    {
        route.reward = None;
        route.stats.push((Stat::Points, 100));
    }
    all.into_iter().unzip()
}

/// Returns a level for each route of each of a place's stages. The last stage is the guardian's.
fn levels_of(
    place: &Place,
    palette: Palette,
    guardian: Level,
    generator: &mut endless::Generator,
) -> Vec<Level> {
    let generator_levels =
        place.generator_levels.iter().flat_map(|&number| [number; ROUTES_PER_STAGE]);
    let levels = generator_levels.map(|generator_level| {
        let first = generator.level(generator_level, palette);
        let later_waves = std::iter::repeat_with(|| generator.level(generator_level, palette))
            .filter(|wave| wave.scale == first.scale)
            .take(place.waves - 1);
        let later_waves = later_waves.map(|wave| subdivided(wave, place)).collect();
        in_waves(subdivided(first, place), later_waves, place)
    });
    levels
        .chain(std::iter::repeat_n(with_scaled_health(guardian, place), ROUTES_PER_STAGE))
        .collect()
}

/// Removes the extra-life bonuses. In Voyage, a player gains lives only by choosing them.
fn remove_lives(level: &mut Level) {
    let patrols = level.patrols.iter_mut().map(|patrol| &mut patrol.tiles);
    for tile in patrols.chain([&mut level.tiles]).flat_map(Tiles::values_mut) {
        tile.bonus.take_if(|bonus| *bonus == Bonus::Life);
    }
}

fn with_scaled_health(mut guardian: Level, place: &Place) -> Level {
    for hits in guardian.phases_mut().into_iter().flatten() {
        *hits = (u32::from(*hits) * place.guardian_health_percent).div_ceil(100) as u16;
    }
    Level { par: Some(GUARDIAN_PAR_SECONDS), ..guardian }
}

/// Divides each cell of the level into smaller cells.
fn subdivided(mut level: Level, place: &Place) -> Level {
    let (across, down) = place.subdivisions;
    let scaled = |cell: Cell| Cell::at(cell.column * across, cell.row * down);
    let subdivide = |tiles: &Tiles| {
        let mut parts = Tiles::new();
        for (&cell, &Tile { brick, bonus }) in tiles {
            let count = if matches!(brick, Some(Brick::Portal(_))) { 1 } else { across * down };
            for part in 0..count {
                // Only the first part of a bomb or a seed stays special. The others become plain bricks.
                let becomes_plain = part > 0 && matches!(brick, Some(Brick::Bomb | Brick::Seed));
                let brick = if becomes_plain { Some(Brick::Plain(Colour::Orange)) } else { brick };
                parts.insert(
                    scaled(cell) + Cell::at(part % across, part / across),
                    Tile { brick, bonus: bonus.filter(|_| part == 0) },
                );
            }
        }
        parts
    };
    level.tiles = subdivide(&level.tiles);
    for patrol in &mut level.patrols {
        patrol.tiles = subdivide(&patrol.tiles);
        patrol.path = patrol.path.iter().copied().map(scaled).collect();
    }
    for spawner in &mut level.spawners {
        spawner.at = scaled(spawner.at);
        spawner.size = scaled(spawner.size);
    }
    if place.subdivisions != (1, 1) {
        let cell_width = level.scale.cell_width / i32::from(across);
        let cell_height = level.scale.cell_height / i32::from(down);
        level.scale = CellScale { cell_width, cell_height, ball: cell_width.min(cell_height) - 1 };
    }
    level
}

/// Combines levels into one level of several waves. A wave is replaced by the next when most of it is broken.
fn in_waves(mut level: Level, later_waves: Vec<Level>, place: &Place) -> Level {
    let later_tiles = later_waves.into_iter().map(|mut wave| {
        // A level can have only two portals of a kind, so later waves have none.
        wave.tiles.retain(|_, tile| !matches!(tile.brick, Some(Brick::Portal(_))));
        // Balls and weapons carry over between waves, and would make the player's upgrades unnecessary.
        for bonus in wave.tiles.values_mut().filter_map(|tile| tile.bonus.as_mut()) {
            *bonus = match bonus.family() {
                BonusFamily::Balls => Bonus::ExtraBall,
                BonusFamily::Weapon => Bonus::Points(2000),
                _ => *bonus,
            };
        }
        wave.tiles
    });
    let first_wave = std::mem::take(&mut level.tiles);
    let waves: Vec<_> = std::iter::once(first_wave).chain(later_tiles).collect();
    let count = |tiles: &Tiles| tiles.values().filter(|tile| tile.must_break()).count();
    let phases =
        waves.iter().map(|wave| (count(wave) * place.wave_clear_percent / 100) as u16).collect();
    for patrol in &mut level.patrols {
        patrol.phase = Some(1);
    }
    level.patrols.extend((1..).zip(waves).map(|(phase, tiles)| Patrol::still(tiles, Some(phase))));
    let goal = Goal { counts: GoalKind::Bricks, phases, crowd: None };
    let clock = Clock { start: place.clock_seconds, gain: 0 };
    Level {
        author: String::new(),
        par: Some(PAR_SECONDS),
        goal: Some(goal),
        clock: Some(clock),
        ..level
    }
}

fn add_risk(level: &mut Level, route: &mut Route, risk: &Risk) {
    route.risk.clone_from(&risk.name);
    route.stats.extend(&risk.stats);
    let lowest = level.layers().filter_map(bounds).map(|(_, last)| last.row).max().unwrap_or(0);
    let row = (lowest + 1 + (30 / level.scale.cell_height) as i16)
        .clamp(level.scale.rows() * 2 / 3, level.scale.rows() - 1);
    if let Some(species) = risk.enemy {
        level.spawners.push(Spawner {
            makes: Spawn::Enemy(species),
            at: Cell::at(0, row),
            size: Cell::at(level.scale.columns(), 1),
            every: 3,
            most: 3,
            total: 12,
            ..Spawner::DEFAULT
        });
    }
    if let Some(throws) = risk.throws {
        level.attacks.push(Attack { throws, aim: Aim::Paddle, count: 1, every: 5, phase: None });
    }
}
