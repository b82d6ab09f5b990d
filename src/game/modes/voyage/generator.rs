//! Generating a voyage from a seed and the catalogue in `assets/voyage.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Stat, Upgrade, VoyageConfig, VoyageOptions, levels};
use crate::date::Date;
use crate::game::Difficulty;
use crate::level::{LevelSet, Missile, Species};
use crate::rng::Rng;

/// The titles that saves and scores are kept under. The Daily has a title for each date.
pub const TITLE: &str = "Voyage";
pub const TITLE_FOR_TWO: &str = "Voyage for two";
pub const DAILY_DIFFICULTY: Difficulty = Difficulty::Normal;

#[derive(Deserialize)]
pub struct Catalogue {
    pub upgrades: Vec<Entry>,
    pub paddles: Vec<Entry>,
    pub tiers: Vec<Upgrade>,
    pub twists: Vec<Upgrade>,
    pub risks: Vec<Risk>,
    pub(super) places: [Place; 4],
}

#[derive(Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub upgrade: Upgrade,
    /// `None` if the entry is unlocked from the start.
    #[serde(rename = "opens")]
    pub requirement: Option<UnlockRequirement>,
}

/// What a player must have done to unlock an upgrade or a paddle.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum UnlockRequirement {
    /// The number of voyages played.
    Voyages(u32),
    /// The number of stars won in the campaign.
    Stars(u32),
}

#[derive(Deserialize)]
pub struct Risk {
    pub name: String,
    pub(super) enemy: Option<Species>,
    pub(super) throws: Option<Missile>,
    #[serde(default)]
    pub(super) stats: Vec<(Stat, i16)>,
}

#[derive(Deserialize)]
pub(super) struct Place {
    /// The Endless level number to generate at, for each stage before the guardian.
    #[serde(rename = "heat")]
    pub(super) generator_levels: Vec<usize>,
    /// Each cell is divided into this many columns and rows.
    #[serde(rename = "cut")]
    pub(super) subdivisions: (i16, i16),
    pub(super) waves: usize,
    /// A wave ends when this percentage of its bricks is broken.
    #[serde(rename = "share")]
    pub(super) wave_clear_percent: usize,
    #[serde(rename = "clock")]
    pub(super) clock_seconds: u32,
    /// The guardian's health, as a percentage of its health in the campaign.
    #[serde(rename = "health")]
    pub(super) guardian_health_percent: u32,
    pub(super) stats: Vec<(Stat, i16)>,
}

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| crate::assets::parse_built_in(include_str!("../../../../assets/voyage.toml")));

impl Catalogue {
    /// Returns the index of each stage's place, in order.
    pub fn stages(&self) -> impl Iterator<Item = usize> {
        self.places
            .iter()
            .enumerate()
            .flat_map(|(index, place)| std::iter::repeat_n(index, place.generator_levels.len() + 1))
    }

    pub fn find(&self, id: &str) -> Option<&Upgrade> {
        self.upgrades
            .iter()
            .chain(&self.paddles)
            .map(|entry| &entry.upgrade)
            .find(|upgrade| upgrade.id == id)
    }
}

/// The parts of a player's progress that unlock upgrades, paddles and tiers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unlocks {
    pub voyages: u32,
    pub stars: u32,
    /// How many tiers have been won.
    pub tiers: u8,
}

impl Unlocks {
    pub const ALL: Unlocks = Unlocks { voyages: u32::MAX, stars: u32::MAX, tiers: u8::MAX };

    pub fn is_unlocked(self, entry: &Entry) -> bool {
        entry.requirement.is_none_or(|requirement| match requirement {
            UnlockRequirement::Voyages(count) => self.voyages >= count,
            UnlockRequirement::Stars(count) => self.stars >= count,
        })
    }

    /// Returns the tiers, paddles and upgrades that are unlocked.
    pub fn unlocked(self) -> impl Iterator<Item = &'static Upgrade> {
        let tiers = CATALOGUE.tiers.iter().take(usize::from(self.tiers) + 1);
        let entries = CATALOGUE.paddles.iter().chain(&CATALOGUE.upgrades);
        let unlocked_entries = entries.filter(move |entry| self.is_unlocked(entry));
        tiers.chain(unlocked_entries.map(|entry| &entry.upgrade))
    }
}

/// Everything that determines a voyage, except for its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub options: VoyageOptions,
    pub unlocks: Unlocks,
    pub moves: bool,
}

impl Choices {
    /// Returns the first paddle and tier, with every upgrade unlocked, which is the same for every player.
    pub fn shared(moves: bool) -> Choices {
        let options = VoyageOptions {
            paddle: CATALOGUE.paddles[0].upgrade.id.clone(),
            is_shared: true,
            ..VoyageOptions::default()
        };
        Choices { options, unlocks: Unlocks::ALL, moves }
    }

    pub fn daily(date: Date) -> Choices {
        let mut choices = Choices::shared(true);
        let paddle_index = Rng::new(date.0).index(CATALOGUE.paddles.len());
        choices.options.paddle.clone_from(&CATALOGUE.paddles[paddle_index].upgrade.id);
        choices.options.is_daily = true;
        choices
    }

    /// Returns the choices that would generate this voyage, with the least progress that unlocks its upgrades.
    /// Returns `None` if the catalogue lacks its paddle or tier.
    pub fn from_config(voyage_config: &VoyageConfig, moves: bool) -> Option<Choices> {
        let options = voyage_config.options.clone();
        let has_paddle = CATALOGUE.paddles.iter().any(|entry| entry.upgrade.id == options.paddle);
        let has_tier = usize::from(options.tier) < CATALOGUE.tiers.len();
        let mut unlocks = Unlocks { tiers: options.tier, ..Unlocks::default() };
        let is_included = |entry: &&Entry| voyage_config.upgrades.contains(&entry.upgrade);
        for entry in CATALOGUE.upgrades.iter().filter(is_included) {
            match entry.requirement {
                Some(UnlockRequirement::Voyages(count)) => {
                    unlocks.voyages = unlocks.voyages.max(count)
                }
                Some(UnlockRequirement::Stars(count)) => unlocks.stars = unlocks.stars.max(count),
                None => {}
            }
        }
        (has_paddle && has_tier).then_some(Choices { options, unlocks, moves })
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
    Choices { options, unlocks, moves }: &Choices,
) -> (LevelSet, VoyageConfig) {
    let paddle = CATALOGUE
        .paddles
        .iter()
        .map(|entry| &entry.upgrade)
        .filter(|paddle| paddle.id == options.paddle);
    let tiers = CATALOGUE.tiers.iter().take(usize::from(options.tier) + 1).skip(1);
    let offered = CATALOGUE
        .upgrades
        .iter()
        .filter(|entry| unlocks.is_unlocked(entry))
        .map(|entry| &entry.upgrade);
    let offered = offered.filter(|upgrade| *moves || !needs_moves(upgrade));
    let twist = options.is_daily.then(|| daily_twist(Date(seed)));
    let upgrades: Vec<_> = paddle.chain(tiers).chain(twist).chain(offered).cloned().collect();
    let (levels, routes) = levels::levels_and_routes(seed, &upgrades);
    (
        LevelSet { title: title(seed, options), levels },
        VoyageConfig { upgrades, routes, options: options.clone() },
    )
}

/// Returns whether an upgrade uses the smash, the swerve, the strike or the meter.
fn needs_moves(upgrade: &Upgrade) -> bool {
    upgrade.rules.iter().any(|rule| rule.on.needs_moves() || rule.does.needs_moves())
        || upgrade.stats.iter().any(|(stat, _)| stat.needs_moves())
}
