//! A voyage's levels: waves of generated and campaign layouts, and each chapter's two guardians.

use std::collections::HashSet;

use strum::VariantArray;

use super::generator::{Chapter, Risk};
use super::{CATALOGUE, ROUTES_PER_STAGE, Reward, Route, Stat, stats};
use crate::level::{
    Aim, Attack, Bonus, BonusFamily, Brick, Cell, CellScale, Clock, Colour, Effect, Goal, GoalKind,
    Level, Palette, Patrol, Spawn, Spawner, Tile, Tiles, bounds, builtin, endless,
};
use crate::rng::Rng;

/// The second of a stage's two routes always has a risk. This is the chance that the first has one
/// too.
const BOTH_RISKY_PERCENT: i32 = 35;
/// The rewards for a risk on a stage's first route.
const SMALL_REWARDS: [Reward; 2] = [Reward::Coins, Reward::RareOffer];
/// The rewards for the risk on a stage's second route. A repeated entry is twice as likely.
const LARGE_REWARDS: [Reward; 6] = [
    Reward::Life,
    Reward::SecondPick,
    Reward::SecondPick,
    Reward::Coins,
    Reward::Coins,
    Reward::RareOffer,
];
/// The chance that a level starts with one of the campaign's layouts.
const CAMPAIGN_LAYOUT_PERCENT: i32 = 30;
/// The first stage starts with a safety net, so that the first serve cannot cost a life.
const FIRST_NET_SECONDS: u32 = 15;
const PAR_SECONDS_PER_WAVE: u32 = 22;
const GUARDIAN_PAR_SECONDS: u32 = 60;
/// A goal must have a clock. The waves reach the danger line long before this one runs out.
const CLOCK_SECONDS: u32 = 600;
/// The main ball is larger than in other modes, so that it stands out.
const BALL_SIZE: i32 = 15;
/// The empty rows above each wave, where the ball can bounce around.
const ROWS_ABOVE: i16 = 1;
/// A risky route in the last stage gives this many percent more points, instead of a reward.
const LAST_STAGE_EXTRA_POINTS_PERCENT: i16 = 100;
/// The bonus that replaces one that is too strong for Voyage.
const REPLACEMENT_BONUS: Bonus = Bonus::Points(2000);
/// The space between the lowest bricks and the row where a risk's enemies spawn, in field pixels.
const SPAWN_GAP_PIXELS: i32 = 30;

/// Supplies brick layouts, and never repeats a layout or a title.
struct LayoutSource {
    rng: Rng,
    generator: endless::Generator,
    /// The campaign's layouts that have not been used.
    campaign_layouts: Vec<Level>,
    used_titles: HashSet<String>,
}

pub fn levels_and_routes(seed: u64) -> (Vec<Level>, Vec<Route>) {
    let mut rng = Rng::new(seed);
    let mut levels = generate_levels(&mut rng);
    let routes = assign_routes(&mut levels, &mut rng);
    (levels, routes)
}

/// Returns the levels of every stage, in order. Each stage has one level for each route.
fn generate_levels(rng: &mut Rng) -> Vec<Level> {
    let mut layouts = LayoutSource::new(rng.bits());
    let guardians = builtin::guardians().levels;
    let mut levels = Vec::new();
    for (chapter, &palette) in CATALOGUE.chapters.iter().zip(Palette::VARIANTS) {
        for (&generator_level, &waves) in chapter.generator_levels.iter().zip(&chapter.waves) {
            for _ in 0..ROUTES_PER_STAGE {
                let wave_layouts = layouts.take(waves, generator_level, palette);
                levels.push(level_from_waves(wave_layouts, chapter));
            }
        }
        let chapter_guardians = guardians.iter().filter(|level| level.palette == Some(palette));
        let mut pair: Vec<_> = chapter_guardians
            .zip(chapter.guardian_percents)
            .map(|(level, percent)| guardian_level(level, percent))
            .collect();
        pair.rotate_left(rng.index(ROUTES_PER_STAGE));
        levels.extend(pair);
    }
    levels
}

/// Chooses a risk and a reward for each level's route, and adapts the level to them and to Voyage.
fn assign_routes(levels: &mut [Level], rng: &mut Rng) -> Vec<Route> {
    let mut routes = vec![Route::default(); levels.len()];
    let mut risk = 0;
    for (index, (level, route)) in levels.iter_mut().zip(&mut routes).enumerate() {
        let is_second = index % ROUTES_PER_STAGE == 1;
        let is_first_stage = index < ROUTES_PER_STAGE;
        let has_risk = is_second || (!is_first_stage && rng.percent(BOTH_RISKY_PERCENT));
        if has_risk {
            // The same risk is never chosen twice in a row.
            risk = (risk + 1 + rng.index(CATALOGUE.risks.len() - 1)) % CATALOGUE.risks.len();
            add_risk(level, route, &CATALOGUE.risks[risk]);
            route.reward = Some(rng.pick(if is_second { &LARGE_REWARDS } else { &SMALL_REWARDS }));
        }
        level.net = if is_first_stage { FIRST_NET_SECONDS } else { 0 };
        level.scale.ball = BALL_SIZE;
        replace_strong_bonuses(level);
    }
    // The usual rewards are useless after the last stage, so give extra points instead.
    for route in routes.iter_mut().rev().take(ROUTES_PER_STAGE) {
        if route.reward.is_some() {
            route.reward = None;
            route.stats.push((Stat::Points, LAST_STAGE_EXTRA_POINTS_PERCENT));
        }
    }
    routes
}

impl LayoutSource {
    fn new(seed: u64) -> LayoutSource {
        let mut rng = Rng::new(seed);
        let mut campaign_layouts = builtin::campaign().levels;
        campaign_layouts.retain(|level| level.guardian.is_none() && level.patrols.is_empty());
        LayoutSource {
            generator: endless::Generator::new(rng.bits()),
            rng,
            campaign_layouts,
            used_titles: HashSet::new(),
        }
    }

    /// Returns `count` layouts that have the same size of cell.
    fn take(&mut self, count: usize, generator_level: usize, palette: Palette) -> Vec<Level> {
        let candidates: Vec<_> = (0..self.campaign_layouts.len())
            .filter(|&index| self.campaign_layouts[index].palette == Some(palette))
            .collect();
        let mut layouts = Vec::new();
        // The first stages use only the generator's easiest layouts, which are simple and have wide
        // cells.
        if generator_level > 1
            && !candidates.is_empty()
            && self.rng.percent(CAMPAIGN_LAYOUT_PERCENT)
        {
            let index = self.rng.pick(&candidates);
            layouts.push(self.campaign_layouts.remove(index));
        }
        while layouts.len() < count {
            let layout = self.generator.level(generator_level, palette);
            let cell = |scale: CellScale| (scale.cell_width, scale.cell_height);
            let fits = layouts.first().is_none_or(|first| cell(first.scale) == cell(layout.scale));
            if fits && !self.used_titles.contains(&layout.title) {
                self.used_titles.insert(layout.title.clone());
                layouts.push(layout);
            }
        }
        layouts
    }
}

fn guardian_level(level: &Level, health_percent: u32) -> Level {
    let level = Level { par: Some(GUARDIAN_PAR_SECONDS), ..level.clone() };
    stats::scale_guardian(level, health_percent.into())
}

/// Combines layouts into one level, with one wave for each. The next wave appears when most of the
/// current one is broken.
fn level_from_waves(layouts: Vec<Level>, chapter: &Chapter) -> Level {
    let waves: Vec<_> = layouts.iter().map(|layout| wave_from_layout(&layout.tiles)).collect();
    let count = |tiles: &Tiles| tiles.values().filter(|tile| tile.must_break()).count();
    let phases =
        waves.iter().map(|wave| (count(wave) * chapter.wave_percent / 100) as u16).collect();
    Level {
        title: layouts[0].title.clone(),
        palette: layouts[0].palette,
        scale: layouts[0].scale,
        par: Some(PAR_SECONDS_PER_WAVE * waves.len() as u32),
        goal: Some(Goal { counts: GoalKind::Bricks, phases, crowd: None }),
        clock: Some(Clock { start: CLOCK_SECONDS, gain: 0 }),
        patrols: (1..).zip(waves).map(|(phase, tiles)| Patrol::still(tiles, Some(phase))).collect(),
        ..Level::default()
    }
}

/// Moves a layout to the top of the field. Special bricks that do not work in a moving wave are
/// removed or made plain.
fn wave_from_layout(tiles: &Tiles) -> Tiles {
    let top = bounds(tiles).map_or(0, |(first, _)| first.row);
    let movable = tiles.iter().filter_map(|(&cell, &tile)| {
        let brick = match tile.brick? {
            Brick::Portal(_) | Brick::Gate(_) | Brick::Switch(_) | Brick::Door(_) => return None,
            Brick::Loose | Brick::Hidden | Brick::Seed => Brick::Plain(Colour::Grey),
            brick => brick,
        };
        Some((cell + Cell::at(0, ROWS_ABOVE - top), Tile { brick: Some(brick), ..tile }))
    });
    movable.collect()
}

/// Replaces the strongest bonuses with points. In Voyage, lives come only from the player's
/// choices, and weapons would make the upgrades unnecessary.
fn replace_strong_bonuses(level: &mut Level) {
    let patrols = level.patrols.iter_mut().map(|patrol| &mut patrol.tiles);
    let brick_bonuses =
        patrols.chain([&mut level.tiles]).flat_map(Tiles::values_mut).map(|tile| &mut tile.bonus);
    let part_bonuses = level.parts.iter_mut().map(|part| &mut part.drops);
    for bonus in brick_bonuses.chain(part_bonuses).flatten() {
        let is_strong = matches!(bonus.family(), BonusFamily::Weapon | BonusFamily::Wild)
            || matches!(bonus, Bonus::Life | Bonus::Timed(Effect::GoldRush));
        if is_strong {
            *bonus = REPLACEMENT_BONUS;
        }
    }
}

fn add_risk(level: &mut Level, route: &mut Route, risk: &Risk) {
    route.risk.clone_from(&risk.name);
    route.stats.extend(&risk.stats);
    let lowest = level.layers().filter_map(bounds).map(|(_, last)| last.row).max().unwrap_or(0);
    // Enemies spawn below all the bricks, in the bottom third of the grid.
    let gap_rows = (SPAWN_GAP_PIXELS / level.scale.cell_height) as i16;
    let rows = level.scale.rows();
    let row = (lowest + 1 + gap_rows).clamp(rows * 2 / 3, rows - 1);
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
