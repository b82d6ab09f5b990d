//! Scoring. All points are added by [`Game::award`].

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::ball::Shot;
use super::bricks::damage::Cause;
use super::paddle::player::PlayerId;
use super::rules::MoveRules;
use super::units::STEPS_PER_SECOND;
use super::version::Scoring;
use super::{Event, Game, Player, SpeciesStats};
use crate::collision::{Rect, Sides};
use crate::language::msg;
use crate::level::{Brick, Species};

const SPARE_BALL_POINTS: u32 = 10;
/// The points for a brick are divided by this if a blast, a bullet or a guardian's defeat breaks
/// it.
const INDIRECT_POINTS_DIVISOR: u32 = 10;
/// The points for each second by which a clear beats twice the par time.
const POINTS_PER_SECOND_SAVED: u32 = 300;
const GOAL_POINTS: u32 = 500;
const PARRY_POINTS: u32 = 200;
const FLAWLESS_POINTS: u32 = 10_000;
/// Under [`Scoring::Chains`], the multiplier goes up by one after every this many bricks.
const BRICKS_PER_MULTIPLIER: u32 = 4;

/// A reason to award points.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Award {
    BrokenBrick(Brick, Cause),
    GuardianHit,
    Enemy(Species),
    /// Something that a goal counts.
    Goal,
    /// A hazard that was stopped.
    Parry,
    Trick(Trick),
    PointsBonus(u16),
    /// A new ball that could not be added because of the limit on balls.
    SpareBall,
    QuickClear,
    Flawless,
}

/// A named kind of hit that earns extra points. A hit that matches several counts as the first in
/// this list.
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

/// The categories into which a level's results screen divides the points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, strum::VariantArray)]
pub enum ScoreCategory {
    Bricks,
    /// Guardians, enemies, and what they throw.
    Enemies,
    Goal,
    Tricks,
    /// The extra points from the combo multiplier.
    Combo,
    Bonuses,
    QuickClear,
    Flawless,
}

/// The points earned in one level, by category.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally(pub(crate) [u64; ScoreCategory::COUNT]);

impl Tally {
    pub fn of(&self, category: ScoreCategory) -> u64 {
        self.0[category as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Trick {
    /// Returns the trick that a hit counts as, if any. `sides` are the sides of the brick that were
    /// hit.
    pub(crate) fn of(shot: Shot, sides: Sides) -> Option<Trick> {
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
        tricks.into_iter().find_map(|(trick, applies)| applies.then_some(trick))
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
            Trick::Corner => msg("Hit a brick exactly on its corner."),
            Trick::BankSmash => msg("Smash the ball off a side wall and into a brick."),
            Trick::Swerve => msg("Swerve the ball into a brick."),
            Trick::Smash => msg("Hit a brick with a smashed ball."),
            Trick::Bank => msg("Bounce the ball off a side wall and into a brick."),
            Trick::FromAbove => msg("Hit a brick on its top."),
            Trick::FromTheSide => msg("Hit a brick on its left or right side."),
            Trick::Aftershock => {
                msg("When a smashed ball bounces back, sparks jump to nearby bricks.")
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Trick::Corner => msg("Corner"),
            Trick::BankSmash => msg("Bank smash"),
            Trick::Swerve => msg("Swerve"),
            Trick::Smash => msg("Smash"),
            Trick::Bank => msg("Bank shot"),
            Trick::Aftershock => msg("Aftershock"),
            Trick::FromAbove => msg("From above"),
            Trick::FromTheSide => msg("Side hit"),
        }
    }
}

impl Game {
    /// Returns the combo multiplier for a player's points.
    pub fn multiplier(&self, player: &Player) -> u32 {
        let multiplier = match self.rules.version.scoring {
            Scoring::Chains => 1 + player.combo / BRICKS_PER_MULTIPLIER,
            Scoring::Skill => player.combo,
        };
        multiplier.clamp(1, player.stats.max_multiplier)
    }

    /// Returns whether tricks, returns and clears earn points.
    pub fn has_skill_scoring(&self) -> bool {
        self.rules.version.scoring == Scoring::Skill && self.mode.has_combos
    }

    /// Adds to a player's score, and returns the points.
    pub(crate) fn award(&mut self, player_id: PlayerId, award: Award) -> u32 {
        let is_skill_scoring = self.has_skill_scoring();
        if matches!(award, Award::BrokenBrick(..)) && self.mode.has_combos && !is_skill_scoring {
            self.extend_combo(player_id);
        }
        let multiplier = self.multiplier(&self.state.players[player_id]);
        let (category, points, multiplier) = match award {
            Award::BrokenBrick(brick, Cause::Blast | Cause::Bullet(_)) if is_skill_scoring => (
                ScoreCategory::Bricks,
                (self.mode.brick_points)(brick) / INDIRECT_POINTS_DIVISOR,
                1,
            ),
            Award::BrokenBrick(brick, _) => {
                (ScoreCategory::Bricks, (self.mode.brick_points)(brick), multiplier)
            }
            Award::GuardianHit => (ScoreCategory::Enemies, Brick::Core.points(), multiplier),
            Award::Enemy(species) => {
                (ScoreCategory::Enemies, SpeciesStats::of(species).points, multiplier)
            }
            Award::Goal => (ScoreCategory::Goal, GOAL_POINTS, multiplier),
            Award::Parry => (ScoreCategory::Enemies, PARRY_POINTS, multiplier),
            Award::Trick(trick) => (ScoreCategory::Tricks, trick.points(), multiplier),
            Award::PointsBonus(points) => (ScoreCategory::Bonuses, points.into(), 1),
            Award::SpareBall => (ScoreCategory::Bonuses, SPARE_BALL_POINTS, 1),
            Award::QuickClear => {
                let steps_saved =
                    (2 * self.par()).saturating_sub(self.state.level_totals.play_steps);
                (
                    ScoreCategory::QuickClear,
                    steps_saved.div_ceil(STEPS_PER_SECOND) * POINTS_PER_SECOND_SAVED,
                    1,
                )
            }
            Award::Flawless => (ScoreCategory::Flawless, FLAWLESS_POINTS, 1),
        };
        let player = &mut self.state.players[player_id];
        let points = (u64::from(points) * u64::from(player.stats.points) / 100) as u32;
        player.tally.0[category as usize] += u64::from(points);
        player.tally.0[ScoreCategory::Combo as usize] += u64::from(points * (multiplier - 1));
        player.score += u64::from(points * multiplier);
        points * multiplier
    }

    /// Awards the trick, combo and meter for a ball that has done damage. A served ball earns none
    /// of them.
    pub(crate) fn reward_hit(
        &mut self,
        player_id: PlayerId,
        shot: Shot,
        trick: Option<Trick>,
        brick: Rect,
    ) {
        if !self.has_skill_scoring() || !shot.is_played {
            return;
        }
        if let Some(trick) = trick {
            let points = self.award(player_id, Award::Trick(trick));
            self.events.push(Event::Trick { trick, rect: brick, points });
        }
        if !shot.has_hit {
            self.extend_combo(player_id);
            if let Some(MoveRules { meter, .. }) = self.rules.moves {
                let smash_percent = if shot.power > 0 { meter.smash } else { 0 };
                self.fill_meter(player_id, meter.hit + smash_percent);
            }
        }
    }

    /// Ends the combo if a ball has come back down and nothing was damaged since it left the
    /// paddle.
    pub(crate) fn check_empty_return(&mut self, player_id: PlayerId, shot: Shot) {
        let is_empty = shot.landed_at.is_some_and(|landed| self.state.rally.damaged_at < landed);
        if self.has_skill_scoring() && is_empty {
            self.end_combo(player_id);
        }
    }

    fn extend_combo(&mut self, player_id: PlayerId) {
        self.state.players[player_id].combo += 1;
        let combo = self.state.players[player_id].combo;
        self.update_totals(|totals| totals.best_combo = totals.best_combo.max(combo));
    }

    pub(crate) fn end_combo(&mut self, player_id: PlayerId) {
        let combo = std::mem::take(&mut self.state.players[player_id].combo);
        if self.has_skill_scoring() && combo > 1 {
            self.events.push(Event::ComboEnded(combo));
        }
    }

    /// Awards the points for clearing a level quickly, and without losing a life.
    pub(crate) fn reward_clear(&mut self) {
        if !self.has_skill_scoring() || self.level.is_empty() || self.state.failure.is_some() {
            return;
        }
        for id in self.player_ids() {
            self.award(id, Award::QuickClear);
            if self.state.level_totals.lives_lost == 0 && !self.level.is_bonus {
                self.award(id, Award::Flawless);
            }
        }
    }
}
