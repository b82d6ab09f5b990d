//! What things are worth. Every point goes through [`Game::award`].

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::ball::Shot;
use super::damage::Cause;
use super::player::PlayerId;
use super::rules::MoveRules;
use super::units::STEPS_PER_SECOND;
use super::version::Scoring;
use super::{Event, Game, Player, Style, Traits};
use crate::collision::{Rect, Sides};
use crate::language::msg;
use crate::level::{Brick, Colour, Species};

const SPARE_BALL_POINTS: u32 = 10;
/// A brick that a blast, the gun or a guardian's fall takes pays this part of its worth.
const UNEARNED_SHARE: u32 = 10;
/// For each second that a clear takes less than twice the par time.
const POINTS_A_SECOND: u32 = 300;
const GOAL_POINTS: u32 = 500;
const PARRY_POINTS: u32 = 200;
const FLAWLESS_POINTS: u32 = 10_000;
/// Under [`Scoring::Chains`], the multiplier goes up by one for each this many bricks.
const CHAIN_STEP: u32 = 4;

/// Something that scores.
#[derive(Clone, Copy, Debug)]
pub(super) enum Award {
    BrokenBrick(Brick, Cause),
    GuardianHit,
    Enemy(Species),
    /// Something that a goal counts.
    Goal,
    /// A hazard that was stopped.
    Parry,
    Trick(Trick),
    PointsBonus(u16),
    /// A new ball that would be past the cap.
    SpareBall,
    QuickClear,
    Flawless,
}

/// A hit that has a name, and pays extra. One that could be several is the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Trick {
    Corner,
    BankSmash,
    Swerve,
    Smash,
    Bank,
    FromAbove,
    FromTheSide,
    Aftershock,
}

/// What points were won by, as the cleared card adds them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, strum::VariantArray)]
pub enum Earning {
    Bricks,
    /// Guardians, enemies, and what they throw.
    Foes,
    Goal,
    Tricks,
    /// All that the multiplier added.
    Combo,
    Bonuses,
    QuickClear,
    Flawless,
}

/// The points of one level.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally(pub(super) [u64; Earning::COUNT]);

impl Tally {
    pub fn of(&self, earning: Earning) -> u64 {
        self.0[earning as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Trick {
    /// `sides` are the brick's.
    pub(super) fn of(shot: Shot, sides: Sides) -> Option<Trick> {
        let is_bank = shot.is_banked && !shot.has_hit;
        let tricks = [
            (Trick::Corner, sides.is_corner()),
            (Trick::BankSmash, shot.power > 0 && is_bank),
            (Trick::Swerve, shot.is_swerved),
            (Trick::Smash, shot.power > 0),
            (Trick::Bank, is_bank),
            (Trick::FromAbove, sides.top),
            (Trick::FromTheSide, sides.stop_x()),
        ];
        tricks.into_iter().find_map(|(trick, is_so)| is_so.then_some(trick))
    }

    pub fn points(self) -> u32 {
        match self {
            Trick::FromTheSide | Trick::Aftershock => 50,
            Trick::Smash | Trick::Bank | Trick::FromAbove => 100,
            Trick::Swerve => 200,
            Trick::BankSmash => 300,
            Trick::Corner => 500,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Trick::Corner => msg("A hit on a brick's very corner"),
            Trick::BankSmash => msg("A smash off a side wall"),
            Trick::Swerve => msg("A hit by a ball that you bent"),
            Trick::Smash => msg("Each hit of a smash"),
            Trick::Bank => msg("Off a side wall, and into a brick"),
            Trick::FromAbove => msg("A hit on a brick's top"),
            Trick::FromTheSide => msg("A hit on a brick's side"),
            Trick::Aftershock => msg("Each brick that a smash shocks"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Trick::Corner => msg("Corner"),
            Trick::BankSmash => msg("Bank smash"),
            Trick::Swerve => msg("Swerve"),
            Trick::Smash => msg("Smash"),
            Trick::Bank => msg("Bank"),
            Trick::Aftershock => msg("Aftershock"),
            Trick::FromAbove => msg("From above"),
            Trick::FromTheSide => msg("Side hit"),
        }
    }
}

impl Game {
    /// What a player's hits are multiplied by.
    pub fn multiplier(&self, player: &Player) -> u32 {
        let multiplier = match self.rules.version.scoring {
            Scoring::Chains => 1 + player.combo / CHAIN_STEP,
            Scoring::Skill => player.combo,
        };
        multiplier.clamp(1, player.stats.max_multiplier)
    }

    /// Whether tricks, rallies and clears pay.
    pub fn pays_for_skill(&self) -> bool {
        self.rules.version.scoring == Scoring::Skill && self.rules.style == Style::Modern
    }

    /// Adds to a player's score, and returns the points.
    pub(super) fn award(&mut self, to: PlayerId, award: Award) -> u32 {
        let (is_classic, for_skill) = (self.rules.style == Style::Classic, self.pays_for_skill());
        if matches!(award, Award::BrokenBrick(..)) && !is_classic && !for_skill {
            self.extend_combo(to);
        }
        let times = self.multiplier(&self.players[to]);
        let (earning, points, times) = match award {
            Award::BrokenBrick(brick, _) if is_classic => {
                (Earning::Bricks, classic_points(brick), 1)
            }
            Award::BrokenBrick(brick, Cause::Blast | Cause::Bullet(_)) if for_skill => {
                (Earning::Bricks, brick.points() / UNEARNED_SHARE, 1)
            }
            Award::BrokenBrick(brick, _) => (Earning::Bricks, brick.points(), times),
            Award::GuardianHit => (Earning::Foes, Brick::Core.points(), times),
            Award::Enemy(species) => (Earning::Foes, Traits::of(species).points, times),
            Award::Goal => (Earning::Goal, GOAL_POINTS, times),
            Award::Parry => (Earning::Foes, PARRY_POINTS, times),
            Award::Trick(trick) => (Earning::Tricks, trick.points(), times),
            Award::PointsBonus(points) => (Earning::Bonuses, points.into(), 1),
            Award::SpareBall => (Earning::Bonuses, SPARE_BALL_POINTS, 1),
            Award::QuickClear => {
                let spare = (2 * self.par()).saturating_sub(self.level_totals.play_steps);
                (Earning::QuickClear, spare.div_ceil(STEPS_PER_SECOND) * POINTS_A_SECOND, 1)
            }
            Award::Flawless => (Earning::Flawless, FLAWLESS_POINTS, 1),
        };
        let player = &mut self.players[to];
        let points = (u64::from(points) * u64::from(player.stats.points) / 100) as u32;
        player.tally.0[earning as usize] += u64::from(points);
        player.tally.0[Earning::Combo as usize] += u64::from(points * (times - 1));
        player.score += u64::from(points * times);
        points * times
    }

    /// Pays for a ball's harming a brick. The serve earns nothing so.
    pub(super) fn reward_hit(
        &mut self,
        by: PlayerId,
        shot: Shot,
        trick: Option<Trick>,
        brick: Rect,
    ) {
        if !self.pays_for_skill() || !shot.is_played {
            return;
        }
        if let Some(trick) = trick {
            self.award(by, Award::Trick(trick));
            self.events.push(Event::Trick(trick, brick));
        }
        if !shot.has_hit {
            self.extend_combo(by);
            if let Some(MoveRules { meter, .. }) = self.rules.moves {
                self.fill_meter(by, meter.hit + if shot.power > 0 { meter.smash } else { 0 });
            }
        }
    }

    /// A ball has come back to the paddle. It was an empty return if nothing has been harmed since it left.
    pub(super) fn judge_return(&mut self, by: PlayerId, shot: Shot) {
        let is_empty = shot.landed_at.is_some_and(|landed| self.rally.harmed_at < landed);
        if self.pays_for_skill() && is_empty {
            self.end_combo(by);
        }
    }

    fn extend_combo(&mut self, by: PlayerId) {
        self.players[by].combo += 1;
        let combo = self.players[by].combo;
        self.count(|totals| totals.best_combo = totals.best_combo.max(combo));
    }

    pub(super) fn end_combo(&mut self, by: PlayerId) {
        let combo = std::mem::take(&mut self.players[by].combo);
        if self.pays_for_skill() && combo > 1 {
            self.events.push(Event::ComboEnded(combo));
        }
    }

    pub(super) fn reward_clear(&mut self) {
        if !self.pays_for_skill() || self.level.is_empty() || self.failure.is_some() {
            return;
        }
        for id in self.player_ids() {
            self.award(id, Award::QuickClear);
            if self.level_totals.lives_lost == 0 && !self.level.is_bonus {
                self.award(id, Award::Flawless);
            }
        }
    }
}

fn classic_points(brick: Brick) -> u32 {
    match brick {
        Brick::Plain(Colour::Red) => 7,
        Brick::Plain(Colour::Orange) => 5,
        Brick::Plain(Colour::Green) => 3,
        _ => 1,
    }
}
