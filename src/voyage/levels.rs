//! A voyage's levels: Endless's, grown thicker from place to place, and the campaign's guardians.

use strum::VariantArray;

use super::{CATALOGUE, Place, Risk};
use crate::game::{Reward, Stat, Upgrade, WAYS, Way};
use crate::level::{
    Aim, Attack, Bonus, Brick, Cell, Clock, Colour, Count, Family, Goal, Level, Palette, Patrol,
    Scale, Spawn, Spawner, Tile, Tiles, bounds, builtin, endless,
};
use crate::rng::Rng;

/// Of the two ways on, the second is always rough, and the first is this often.
const BOTH_ROUGH: i32 = 35;
/// In seconds: a first serve cannot cost a life.
const FIRST_NET: u32 = 15;
const PAR: u32 = 40;
const GUARDIAN_PAR: u32 = 70;

pub fn levels_and_ways(seed: u64, upgrades: &[Upgrade]) -> (Vec<Level>, Vec<Way>) {
    let (mut rng, mut all, mut risk) = (Rng::new(seed), Vec::new(), 0);
    let families = Vec::from_iter(
        upgrades
            .iter()
            .filter(|upgrade| !upgrade.is_fitted() && !upgrade.is_fusion())
            .map(|upgrade| upgrade.family),
    );
    let mut generator = endless::Generator::new(rng.bits());
    for ((place, &palette), guardian) in
        CATALOGUE.places.iter().zip(Palette::VARIANTS).zip(builtin::guardians().levels)
    {
        for mut level in levels_of(place, palette, guardian, &mut generator) {
            let (is_second, is_opening) = (all.len() % WAYS == 1, all.len() < WAYS);
            let mut way = Way { stats: place.stats.clone(), ..Way::default() };
            if is_second || !is_opening && rng.percent(BOTH_ROUGH) {
                // Never the same twice running.
                risk = (risk + 1 + rng.index(CATALOGUE.risks.len() - 1)) % CATALOGUE.risks.len();
                roughen(&mut level, &mut way, &CATALOGUE.risks[risk]);
                let family = Reward::Family(rng.pick(&families));
                way.reward = Some(if is_second {
                    rng.pick(&[Reward::Life, Reward::SecondPick, Reward::SecondPick])
                } else {
                    family
                });
            }
            level.net = if is_opening { FIRST_NET } else { 0 };
            remove_lives(&mut level);
            all.push((level, way));
        }
    }
    // After the last there is no pick to be had, nor use for a life.
    for (_, way) in all.iter_mut().rev().take(WAYS).filter(|(_, way)| way.reward.is_some()) {
        way.reward = None;
        way.stats.push((Stat::Points, 100));
    }
    all.into_iter().unzip()
}

/// A level for each way at each of a place's stages, of which its guardian's is the last.
fn levels_of(
    place: &Place,
    palette: Palette,
    guardian: Level,
    generator: &mut endless::Generator,
) -> Vec<Level> {
    let levels = place.heat.iter().flat_map(|&heat| [heat; WAYS]).map(|heat| {
        let first = generator.level(heat, palette);
        let more = std::iter::repeat_with(|| generator.level(heat, palette))
            .filter(|wave| wave.scale == first.scale)
            .take(place.waves - 1);
        let more = Vec::from_iter(more.map(|wave| thickened(wave, place)));
        in_waves(thickened(first, place), more, place)
    });
    levels.chain(std::iter::repeat_n(weighed(guardian, place), WAYS)).collect()
}

/// Lives are few, and come only by choice.
fn remove_lives(level: &mut Level) {
    let patrols = level.patrols.iter_mut().map(|patrol| &mut patrol.tiles);
    for tile in patrols.chain([&mut level.tiles]).flat_map(Tiles::values_mut) {
        tile.bonus.take_if(|bonus| *bonus == Bonus::Life);
    }
}

fn weighed(mut guardian: Level, place: &Place) -> Level {
    for hits in guardian.phases_mut().into_iter().flatten() {
        *hits = (u32::from(*hits) * place.health).div_ceil(100) as u16;
    }
    Level { par: Some(GUARDIAN_PAR), ..guardian }
}

/// With each cell cut into smaller ones.
fn thickened(mut level: Level, place: &Place) -> Level {
    let (across, down) = place.cut;
    let scaled = |cell: Cell| Cell::at(cell.column * across, cell.row * down);
    let cut = |tiles: &Tiles| {
        let mut parts = Tiles::new();
        for (&cell, &Tile { brick, bonus }) in tiles {
            let count = if matches!(brick, Some(Brick::Portal(_))) { 1 } else { across * down };
            for part in 0..count {
                // One bomb or seed stays one.
                let is_lesser = part > 0 && matches!(brick, Some(Brick::Bomb | Brick::Seed));
                let brick = if is_lesser { Some(Brick::Plain(Colour::Orange)) } else { brick };
                parts.insert(
                    scaled(cell) + Cell::at(part % across, part / across),
                    Tile { brick, bonus: bonus.filter(|_| part == 0) },
                );
            }
        }
        parts
    };
    level.tiles = cut(&level.tiles);
    for patrol in &mut level.patrols {
        (patrol.tiles, patrol.path) =
            (cut(&patrol.tiles), patrol.path.iter().copied().map(scaled).collect());
    }
    level.spawners.iter_mut().for_each(|spawner| {
        (spawner.at, spawner.size) = (scaled(spawner.at), scaled(spawner.size))
    });
    if place.cut != (1, 1) {
        let (cell_width, cell_height) =
            (level.scale.cell_width / i32::from(across), level.scale.cell_height / i32::from(down));
        level.scale = Scale { cell_width, cell_height, ball: cell_width.min(cell_height) - 1 };
    }
    level
}

/// Each picture gives way to the next when most of it is broken.
fn in_waves(mut level: Level, more: Vec<Level>, place: &Place) -> Level {
    let later = more.into_iter().map(|mut wave| {
        // A level can have only two of them.
        wave.tiles.retain(|_, tile| !matches!(tile.brick, Some(Brick::Portal(_))));
        // Balls and weapons go on from wave to wave, and would do a build's work for it.
        for bonus in wave.tiles.values_mut().filter_map(|tile| tile.bonus.as_mut()) {
            *bonus = match bonus.family() {
                Family::Balls => Bonus::ExtraBall,
                Family::Weapon => Bonus::Points(2000),
                _ => *bonus,
            };
        }
        wave.tiles
    });
    let waves = Vec::from_iter([std::mem::take(&mut level.tiles)].into_iter().chain(later));
    let count = |tiles: &Tiles| tiles.values().filter(|tile| tile.must_break()).count();
    let phases = waves.iter().map(|wave| (count(wave) * place.share / 100) as u16).collect();
    level.patrols.iter_mut().for_each(|patrol| patrol.phase = Some(1));
    level.patrols.extend((1..).zip(waves).map(|(phase, tiles)| Patrol::still(tiles, Some(phase))));
    let goal = Goal { counts: Count::Bricks, phases, crowd: None };
    let clock = Clock { start: place.clock, gain: 0 };
    Level { author: String::new(), par: Some(PAR), goal: Some(goal), clock: Some(clock), ..level }
}

fn roughen(level: &mut Level, way: &mut Way, risk: &Risk) {
    way.risk.clone_from(&risk.name);
    way.stats.extend(&risk.stats);
    let lowest = level.layers().filter_map(bounds).map(|(_, last)| last.row).max().unwrap_or(0);
    let row = (lowest + 1 + (30 / level.scale.cell_height) as i16)
        .clamp(level.scale.rows() * 2 / 3, level.scale.rows() - 1);
    level.spawners.extend(risk.enemy.map(|species| Spawner {
        makes: Spawn::Enemy(species),
        at: Cell::at(0, row),
        size: Cell::at(level.scale.columns(), 1),
        every: 3,
        most: 3,
        total: 12,
        ..Spawner::DEFAULT
    }));
    level.attacks.extend(risk.throws.map(|throws| Attack {
        throws,
        aim: Aim::Paddle,
        count: 1,
        every: 5,
        phase: None,
    }));
}
