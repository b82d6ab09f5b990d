//! Charting a voyage from a seed and the catalogue in `assets/voyage.toml`. Its rules are in `game`.

mod code;
mod levels;
#[cfg(test)]
mod tests;
mod words;

use std::sync::LazyLock;

use serde::Deserialize;

pub use code::VoyageCode;
pub use words::{Clause, clauses, credit, stat_clause};

use crate::game::{Charter, Deed, Difficulty, Stat, Terms, Trigger, Upgrade};
use crate::level::{LevelSet, Missile, Species};
use crate::platform::clock::Date;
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
    places: [Place; 4],
}

#[derive(Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub upgrade: Upgrade,
    /// `None` if it is open from the start.
    pub opens: Option<Lock>,
}

/// What a player must have done, and how much of it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lock {
    Voyages(u32),
    /// Of the campaign.
    Stars(u32),
}

#[derive(Deserialize)]
pub struct Risk {
    pub name: String,
    enemy: Option<Species>,
    throws: Option<Missile>,
    #[serde(default)]
    stats: Vec<(Stat, i16)>,
}

#[derive(Deserialize)]
struct Place {
    heat: Vec<usize>,
    cut: (i16, i16),
    waves: usize,
    share: usize,
    clock: u32,
    health: u32,
    stats: Vec<(Stat, i16)>,
}

pub static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| crate::assets::parse_built_in(include_str!("../../assets/voyage.toml")));

impl Catalogue {
    /// The index of the place of each level in turn.
    pub fn stages(&self) -> impl Iterator<Item = usize> {
        self.places
            .iter()
            .enumerate()
            .flat_map(|(index, place)| std::iter::repeat_n(index, place.heat.len() + 1))
    }

    pub fn find(&self, id: &str) -> Option<&Upgrade> {
        self.upgrades
            .iter()
            .chain(&self.paddles)
            .map(|entry| &entry.upgrade)
            .find(|upgrade| upgrade.id == id)
    }
}

/// What a player has done, as far as it opens things.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub voyages: u32,
    pub stars: u32,
    /// How many tiers have been won.
    pub tiers: u8,
}

impl Standing {
    pub const ALL_OPEN: Standing = Standing { voyages: u32::MAX, stars: u32::MAX, tiers: u8::MAX };

    pub fn opens(self, entry: &Entry) -> bool {
        entry.opens.is_none_or(|lock| match lock {
            Lock::Voyages(count) => self.voyages >= count,
            Lock::Stars(count) => self.stars >= count,
        })
    }

    /// The tiers, paddles and upgrades that are open.
    pub fn open(self) -> impl Iterator<Item = &'static Upgrade> {
        let entries = CATALOGUE
            .paddles
            .iter()
            .chain(&CATALOGUE.upgrades)
            .filter(move |entry| self.opens(entry));
        CATALOGUE
            .tiers
            .iter()
            .take(usize::from(self.tiers) + 1)
            .chain(entries.map(|entry| &entry.upgrade))
    }
}

/// All that decides a voyage, but for its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices {
    pub terms: Terms,
    pub standing: Standing,
    pub moves: bool,
}

impl Choices {
    /// The first paddle and tier, with every upgrade.
    pub fn shared(moves: bool) -> Choices {
        let terms = Terms {
            paddle: CATALOGUE.paddles[0].upgrade.id.clone(),
            is_shared: true,
            ..Terms::default()
        };
        Choices { terms, standing: Standing::ALL_OPEN, moves }
    }

    pub fn daily(date: Date) -> Choices {
        let (mut choices, paddles) = (Choices::shared(true), &CATALOGUE.paddles);
        choices.terms.paddle.clone_from(&paddles[Rng::new(date.0).index(paddles.len())].upgrade.id);
        choices.terms.is_daily = true;
        choices
    }

    /// The choices that would give `charter`, with the least standing that unlocks its upgrades.
    /// `None` if the catalogue lacks its paddle or tier.
    pub fn of_charter(charter: &Charter, moves: bool) -> Option<Choices> {
        let terms = charter.terms.clone();
        let has_paddle = CATALOGUE.paddles.iter().any(|entry| entry.upgrade.id == terms.paddle);
        let has_tier = usize::from(terms.tier) < CATALOGUE.tiers.len();
        let mut standing = Standing { tiers: terms.tier, ..Standing::default() };
        for entry in
            CATALOGUE.upgrades.iter().filter(|entry| charter.upgrades.contains(&entry.upgrade))
        {
            match entry.opens {
                Some(Lock::Voyages(count)) => standing.voyages = standing.voyages.max(count),
                Some(Lock::Stars(count)) => standing.stars = standing.stars.max(count),
                None => {}
            }
        }
        (has_paddle && has_tier).then_some(Choices { terms, standing, moves })
    }
}

/// The date of the Daily that has this seed, if the seed is a real date written as YYYYMMDD.
pub fn daily_date(seed: u64) -> Option<Date> {
    let date = Date(seed);
    (seed.to_string().len() == "YYYYMMDD".len() && date.is_valid()).then_some(date)
}

pub fn twist_of(date: Date) -> &'static Upgrade {
    &CATALOGUE.twists[date.day_number() as usize % CATALOGUE.twists.len()]
}

/// The title of a voyage's set, under which its saves and scores are kept.
pub fn title(seed: u64, terms: &Terms) -> String {
    if terms.is_daily { format!("Voyage of {}", Date(seed)) } else { TITLE.into() }
}

pub fn chart(seed: u64, Choices { terms, standing, moves }: &Choices) -> (LevelSet, Charter) {
    let paddle = CATALOGUE
        .paddles
        .iter()
        .map(|entry| &entry.upgrade)
        .filter(|paddle| paddle.id == terms.paddle);
    let tiers = CATALOGUE.tiers.iter().take(usize::from(terms.tier) + 1).skip(1);
    let offered =
        CATALOGUE.upgrades.iter().filter(|entry| standing.opens(entry)).map(|entry| &entry.upgrade);
    let offered = offered.filter(|upgrade| *moves || !needs_moves(upgrade));
    let twist = terms.is_daily.then(|| twist_of(Date(seed)));
    let upgrades = Vec::from_iter(paddle.chain(tiers).chain(twist).chain(offered).cloned());
    let (levels, ways) = levels::levels_and_ways(seed, &upgrades);
    (
        LevelSet { title: title(seed, terms), levels },
        Charter { upgrades, ways, terms: terms.clone() },
    )
}

fn needs_moves(upgrade: &Upgrade) -> bool {
    let is_move = |on| {
        matches!(on, Trigger::Smash | Trigger::SmashHit | Trigger::SwerveHit | Trigger::Strike)
    };
    let is_move_stat = |stat| {
        matches!(stat, Stat::SmashPower | Stat::SmashWindow | Stat::SwerveTurn | Stat::StrikeWidth)
    };
    upgrade.rules.iter().any(|rule| is_move(rule.on) || rule.does == Deed::Meter)
        || upgrade.stats.iter().any(|&(stat, _)| is_move_stat(stat))
}
