//! Read-only access to a [`Game`] for the rest of the program.

use super::units::seconds;
use super::{
    Ball, Bricks, Bullet, Enemy, Event, Failure, Fight, Game, Hazard, LevelStart, Phase, Pickup,
    Player, Rules, Totals,
};
use crate::collision::Rect;
use crate::level::{Effect, Level, Playlist};

impl Game {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn levels(&self) -> &Playlist {
        &self.levels
    }

    /// Returns the index of the current level in [`levels`](Self::levels).
    pub fn level_index(&self) -> usize {
        self.level_index
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn level_start(&self) -> LevelStart {
        self.start
    }

    /// Returns the par time in steps of play. Beating it earns a star.
    pub fn par(&self) -> u32 {
        self.steps_with_allowance(self.level.par_or_guess())
    }

    /// Converts a level's time from seconds to steps, and adds the rules' `par_allowance`.
    pub(super) fn steps_with_allowance(&self, time: u32) -> u32 {
        seconds(time * (100 + self.rules.par_allowance) / 100)
    }

    pub fn levels_cleared(&self) -> usize {
        self.stage()
            + usize::from(matches!(self.phase, Phase::Cleared | Phase::Choosing | Phase::Won))
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Steps since the phase began.
    pub fn phase_steps(&self) -> u32 {
        self.phase_steps
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.phase, Phase::Over | Phase::Won)
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// Returns the total score of all the players.
    pub fn score(&self) -> u64 {
        self.players.iter().map(|player| player.score).sum()
    }

    /// Returns the part of the score that was earned in the current level.
    pub fn level_score(&self) -> u64 {
        self.players.iter().map(|player| player.tally.total()).sum()
    }

    pub fn run_totals(&self) -> &Totals {
        &self.run_totals
    }

    pub fn level_totals(&self) -> &Totals {
        &self.level_totals
    }

    pub fn level_counts(&self) -> &super::EventCounts {
        &self.level_counts
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The first player, who in most modes is the only one.
    pub fn player(&self) -> &Player {
        &self.players[0]
    }

    /// Returns the index of the player whose paddle is nearest to `place`.
    pub fn seat_near(&self, place: Rect) -> usize {
        let gap = |seat: &usize| {
            let paddle = self.players[*seat].paddle.rect;
            (paddle.centre_x() - place.centre_x()).abs() - paddle.w / 2 + (paddle.y - place.y).abs()
        };
        (0..self.players.len()).min_by_key(gap).unwrap_or(0)
    }

    /// The player with the longest combo.
    pub fn combo_leader(&self) -> &Player {
        self.players.iter().max_by_key(|player| player.combo).unwrap_or(self.player())
    }

    /// Returns whether any player has this effect.
    pub fn is_on(&self, effect: Effect) -> bool {
        self.players.iter().any(|player| player.effects.is_on(effect))
    }

    /// The balls in flight.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// The balls in flight, and then those that ride on a paddle.
    pub fn all_balls(&self) -> impl Iterator<Item = &Ball> {
        self.balls.iter().chain(self.players.iter().flat_map(|player| &player.held))
    }

    pub fn ball_count(&self) -> usize {
        self.balls.len() + self.players.iter().map(|player| player.held.len()).sum::<usize>()
    }

    pub fn bricks(&self) -> &Bricks {
        &self.bricks
    }

    pub fn pickups(&self) -> &[Pickup] {
        &self.pickups
    }

    pub fn bullets(&self) -> &[Bullet] {
        &self.bullets
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    pub fn hazards(&self) -> &[Hazard] {
        &self.hazards
    }

    /// Returns the steps left, if the level or the match has a clock.
    pub fn clock(&self) -> Option<u32> {
        let of_match = self.rules.versus.map(|rules| self.match_clock(rules));
        of_match.or(self.level.clock.map(|_| self.clock))
    }

    /// Why the level was just failed, if it was.
    pub fn failure(&self) -> Option<Failure> {
        self.failure
    }

    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Estimates the work of one step from the number of moving things.
    pub fn step_cost(&self) -> usize {
        self.ball_count()
            + self.pickups.len()
            + self.bricks.patrolling()
            + self.voyage.as_ref().map_or(0, |_| self.bullets.len() + self.bricks.left() as usize)
            + self.ball_count() * (self.enemies.len() + self.hazards.len()) / 8
    }
}
