//! How the rules have changed between releases. Nothing else compares versions.
//!
//! A run always plays by the version that it began under. To change a rule, add a field
//! here, give the released versions their old value, and have the game read the field.

/// Everything that differs between versions of the rules. A record stores only the version's
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    number: u32,
    /// The symbols of the bonuses that Mystery picks from. If it picks Mystery, it picks again.
    pub(crate) mystery_symbols: &'static str,
    pub(crate) hash: HashScope,
    pub scoring: Scoring,
    /// Whether a level starts from its own seed with the paddle in the middle, and so can be
    /// replayed alone. If not, it starts from the state that the previous level left.
    pub has_independent_levels: bool,
    /// Whether a cleared level waits for the player.
    pub(crate) waits_when_cleared: bool,
    /// Whether moving the paddle aims the serve.
    pub aimed_serve: bool,
    /// Classic's ball breaks one brick, and no more until it touches the paddle or the ceiling.
    pub(crate) classic_breaks_one_brick: bool,
    /// As in LBreakoutHD: healing bricks heal from the start and a hit delays their healing, Joker
    /// discards Reset and Mystery, and Magnet does not pull Reset.
    pub(crate) matches_lbreakout: bool,
    /// A guardian takes at most one hit in a step, and has a death animation.
    pub(crate) slow_guardians: bool,
    /// A goal also counts during the pause between phases, and carries any surplus into the next
    /// phase. If not, those counts are lost.
    pub(crate) goals_keep_counts: bool,
    /// An upgrade's contribution counts exactly what it did. If not, a brick that a goal counts is
    /// credited twice, and an effect that reaches a limit is credited in full.
    pub(crate) exact_credit: bool,
    /// Every event of a step can trigger every upgrade. If not, a busy step loses triggers.
    pub(crate) unlimited_triggers: bool,
    /// In Classic, a ball that has already broken its one brick does not count as hitting an enemy,
    /// and has no aftershock.
    pub(crate) harmless_spent_ball: bool,
    /// In a match, the bricks also grow back soon after most of them have been broken.
    pub(crate) refills_arena: bool,
    /// A heavy ball's weight also adds to a smash, and to the damage to a guardian. If not, each
    /// hit of a heavy ball counts as a smash, and a real smash ignores the weight.
    pub(crate) weight_always_counts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// The combo counts bricks between two touches of the paddle, however they broke.
    Chains,
    /// The combo counts consecutive returns that hit something. Tricks and good clears earn points.
    Skill,
}

/// How much of the state [`Game::hash`](super::Game::hash) covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HashScope {
    /// Leaves out some state, such as timers and the direction of each patrol.
    Partial,
    Whole,
}

impl Version {
    /// This version has been released, so it must never change.
    pub const FIRST: Version = Version {
        number: 1,
        mystery_symbols: "012345g+lbsm*wp<}j&!-W>fdc~{????",
        hash: HashScope::Partial,
        scoring: Scoring::Chains,
        has_independent_levels: false,
        waits_when_cleared: false,
        aimed_serve: false,
        classic_breaks_one_brick: false,
        matches_lbreakout: false,
        slow_guardians: false,
        goals_keep_counts: false,
        exact_credit: false,
        unlimited_triggers: false,
        harmless_spent_ball: false,
        refills_arena: false,
        weight_always_counts: false,
    };

    /// This version has been released, so it must never change.
    pub const SECOND: Version = Version {
        number: 2,
        hash: HashScope::Whole,
        scoring: Scoring::Skill,
        has_independent_levels: true,
        waits_when_cleared: true,
        aimed_serve: true,
        classic_breaks_one_brick: true,
        matches_lbreakout: true,
        slow_guardians: true,
        ..Version::FIRST
    };

    /// The version that new runs use.
    pub const LATEST: Version = Version {
        number: 3,
        goals_keep_counts: true,
        exact_credit: true,
        unlimited_triggers: true,
        harmless_spent_ball: true,
        refills_arena: true,
        weight_always_counts: true,
        ..Version::SECOND
    };

    const ALL: [Version; 3] = [Version::FIRST, Version::SECOND, Version::LATEST];

    pub fn is_newer_than_latest(number: u32) -> bool {
        number > Version::LATEST.number
    }
}

impl Default for Version {
    fn default() -> Version {
        Version::LATEST
    }
}

impl From<Version> for u32 {
    fn from(version: Version) -> u32 {
        version.number
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Version, String> {
        let known = Version::ALL.into_iter().find(|version| version.number == number);
        known.ok_or_else(|| format!("there is no rules version {number}"))
    }
}
