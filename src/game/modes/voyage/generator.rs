//! Generating a voyage from a seed and the catalogue in `assets/voyage.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{
    Stat, UnlockRequirement, Unlocks, Upgrade, VoyageConfig, VoyageOptions, VoyageRules, levels,
};
use crate::date::Date;
use crate::game::Difficulty;
use crate::level::{LevelSet, Missile, Species};
use crate::rng::Rng;

/// The titles that saves and scores are kept under. The Daily has a title for each date.
pub const TITLE: &str = "Voyage";
pub const TITLE_FOR_TWO: &str = "Voyage for two";
pub const DAILY_DIFFICULTY: Difficulty = Difficulty::Normal;

/// The contents of `assets/voyage.toml`.
#[derive(Deserialize)]
pub struct Catalogue {
    pub upgrades: Vec<CatalogueEntry>,
    pub paddles: Vec<CatalogueEntry>,
    pub tiers: Vec<Upgrade>,
    pub twists: Vec<Upgrade>,
    pub risks: Vec<Risk>,
    pub retired: Vec<RetiredUpgrade>,
    pub rules: VoyageRules,
    pub(super) chapters: [Chapter; 4],
}

/// An upgrade or a paddle in the catalogue, with what unlocks it.
#[derive(Deserialize)]
pub struct CatalogueEntry {
    #[serde(flatten)]
    pub upgrade: Upgrade,
    /// `None` if the entry is unlocked from the start.
    #[serde(rename = "opens")]
    pub requirement: Option<UnlockRequirement>,
}

/// An upgrade that has been removed from the catalogue, but still appears in old records.
#[derive(Deserialize)]
pub struct RetiredUpgrade {
    pub id: String,
    pub name: String,
    /// The id of the upgrade that took its place.
    pub successor: String,
}

/// What makes a route harder: enemies, missiles or stat changes.
#[derive(Deserialize)]
pub struct Risk {
    pub name: String,
    pub(super) enemy: Option<Species>,
    pub(super) throws: Option<Missile>,
    #[serde(default)]
    pub(super) stats: Vec<(Stat, i16)>,
}

#[derive(Deserialize)]
pub(super) struct Chapter {
    /// For each stage before the guardian, the Endless level number that its layouts are generated
    /// for.
    pub(super) generator_levels: Vec<usize>,
    /// For each stage before the guardian, how many waves it has.
    pub(super) waves: Vec<usize>,
    /// A wave ends when this percentage of its bricks is broken.
    pub(super) wave_percent: usize,
    /// The health of each of the chapter's two guardians, in percent of normal. The values are
    /// tuned so that both fights take equally long.
    pub(super) guardian_percents: [u32; 2],
}

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| crate::assets::parse_built_in(include_str!("../../../../assets/voyage.toml")));

impl Catalogue {
    /// Returns the index of each stage's chapter, in order.
    pub fn stages(&self) -> impl Iterator<Item = usize> {
        let chapters = self.chapters.iter().enumerate();
        chapters.flat_map(|(index, chapter)| {
            std::iter::repeat_n(index, chapter.generator_levels.len() + 1)
        })
    }

    /// Returns the paddles and the upgrades.
    pub fn entries(&self) -> impl Iterator<Item = &CatalogueEntry> {
        self.paddles.iter().chain(&self.upgrades)
    }

    pub fn find(&self, id: &str) -> Option<&Upgrade> {
        self.entries().map(|entry| &entry.upgrade).find(|upgrade| upgrade.id == id)
    }

    pub fn find_retired(&self, id: &str) -> Option<&RetiredUpgrade> {
        self.retired.iter().find(|retired| retired.id == id)
    }
}

/// Everything that determines a voyage, except for its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct VoyageSetup {
    pub options: VoyageOptions,
    pub unlocks: Unlocks,
    pub moves: bool,
}

impl VoyageSetup {
    /// Returns choices that are the same for every player: the first paddle and tier, with every
    /// upgrade unlocked.
    pub fn shared(moves: bool) -> VoyageSetup {
        let options = VoyageOptions {
            paddle: CATALOGUE.paddles[0].upgrade.id.clone(),
            is_shared: true,
            ..VoyageOptions::default()
        };
        VoyageSetup { options, unlocks: Unlocks::ALL, moves }
    }

    pub fn daily(date: Date) -> VoyageSetup {
        let mut choices = VoyageSetup::shared(true);
        let paddle_index = Rng::new(date.0).index(CATALOGUE.paddles.len());
        choices.options.paddle.clone_from(&CATALOGUE.paddles[paddle_index].upgrade.id);
        choices.options.is_daily = true;
        choices
    }

    /// Returns the choices that would generate this voyage.
    /// Returns `None` if the catalogue lacks its paddle or tier.
    pub fn from_config(voyage_config: &VoyageConfig, moves: bool) -> Option<VoyageSetup> {
        let options = voyage_config.options.clone();
        let has_paddle = CATALOGUE.paddles.iter().any(|entry| entry.upgrade.id == options.paddle);
        let has_tier = usize::from(options.tier) < CATALOGUE.tiers.len();
        let unlocks =
            Unlocks::new(options.tier, |entry, _| voyage_config.upgrades.contains(&entry.upgrade));
        (has_paddle && has_tier).then_some(VoyageSetup { options, unlocks, moves })
    }
}

/// Returns the date of the Daily that has this seed, if the seed is a real date written as YYYYMMDD.
pub fn daily_date(seed: u64) -> Option<Date> {
    let date = Date(seed);
    (seed.to_string().len() == "YYYYMMDD".len() && date.is_valid()).then_some(date)
}

pub fn daily_twist(date: Date) -> &'static Upgrade {
    &CATALOGUE.twists[date.day_number() as usize % CATALOGUE.twists.len()]
}

/// Returns the title of a voyage's set, under which its saves and scores are stored.
pub fn title(seed: u64, options: &VoyageOptions) -> String {
    if options.is_daily { format!("Voyage of {}", Date(seed)) } else { TITLE.into() }
}

pub fn generate(
    seed: u64,
    VoyageSetup { options, unlocks, moves }: &VoyageSetup,
) -> (LevelSet, VoyageConfig) {
    let paddle = CATALOGUE
        .paddles
        .iter()
        .map(|entry| &entry.upgrade)
        .filter(|paddle| paddle.id == options.paddle);
    // Each tier includes the ones below it. Tier 0 is the normal game, so it adds nothing.
    let tiers = CATALOGUE.tiers.iter().take(usize::from(options.tier) + 1).skip(1);
    let offered = CATALOGUE
        .upgrades
        .iter()
        .filter(|entry| unlocks.is_unlocked(entry))
        .map(|entry| &entry.upgrade);
    let offered = offered.filter(|upgrade| *moves || !needs_moves(upgrade));
    let twist = options.is_daily.then(|| daily_twist(Date(seed)));
    let upgrades: Vec<_> = paddle.chain(tiers).chain(twist).chain(offered).cloned().collect();
    let (levels, routes) = levels::levels_and_routes(seed);
    let rules = Some(CATALOGUE.rules.clone());
    (
        LevelSet { title: title(seed, options), levels },
        VoyageConfig { upgrades, routes, options: options.clone(), rules },
    )
}

/// Returns whether an upgrade uses the smash, the swerve, the strike or the meter.
fn needs_moves(upgrade: &Upgrade) -> bool {
    upgrade.rules.iter().any(|rule| rule.on.needs_moves() || rule.does.needs_moves())
        || upgrade.stats.iter().any(|(stat, _)| stat.needs_moves())
}
