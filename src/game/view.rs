//! Read-only access to a [`Game`] for the rest of the program.

use super::units::seconds;
use super::voyage::Voyage;
use super::{
    Ball, Bricks, Bullet, Enemy, Event, Failure, Game, Hazard, LevelStart, Objective, Phase,
    Pickup, Player, Rules, Totals,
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
        self.state.level_index
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Equals [`level_index`](Self::level_index), except in Voyage, where each stage has two levels
    /// to choose from.
    pub fn stage(&self) -> usize {
        (self.mode.stage)(self)
    }

    pub fn stages(&self) -> usize {
        self.levels.len() / self.mode.levels_per_stage
    }

    pub fn level_start(&self) -> LevelStart {
        self.state.start
    }

    /// Returns the par time in steps of play. Beating it earns a star.
    pub fn par(&self) -> u32 {
        self.steps_with_allowance(self.level.par_or_estimate())
    }

    /// Converts a level's time from seconds to steps, and adds the rules' `par_allowance`.
    pub(crate) fn steps_with_allowance(&self, time: u32) -> u32 {
        seconds(time * (100 + self.rules.par_allowance) / 100)
    }

    pub fn levels_cleared(&self) -> usize {
        let is_after_level =
            matches!(self.state.phase, Phase::Cleared | Phase::Choosing | Phase::Won);
        // A voyage's opening choice comes before any level has been played.
        let is_opening = self.voyage().is_some_and(Voyage::is_opening);
        self.stage() + usize::from(is_after_level && !is_opening)
    }

    /// Returns whether the last level has been cleared. A voyage can go on after that, and then be lost.
    pub fn has_won(&self) -> bool {
        let has_won_voyage = self.voyage().is_some() && self.levels_cleared() >= self.stages();
        self.state.phase == Phase::Won || has_won_voyage
    }

    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// Steps since the phase began.
    pub fn phase_steps(&self) -> u32 {
        self.state.phase_steps
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        matches!(self.state.phase, Phase::Over | Phase::Won)
    }

    #[inline]
    pub fn steps(&self) -> u32 {
        self.state.steps
    }

    pub fn lives(&self) -> u32 {
        self.state.lives
    }

    /// Returns the total score of all the players.
    pub fn score(&self) -> u64 {
        self.state.players.iter().map(|player| player.score).sum()
    }

    /// Returns the part of the score that was earned in the current level.
    pub fn level_score(&self) -> u64 {
        self.state.players.iter().map(|player| player.tally.total()).sum()
    }

    pub fn run_totals(&self) -> &Totals {
        &self.state.run_totals
    }

    pub fn level_totals(&self) -> &Totals {
        &self.state.level_totals
    }

    pub fn level_counts(&self) -> &super::EventCounts {
        &self.state.level_counts
    }

    pub fn players(&self) -> &[Player] {
        &self.state.players
    }

    /// The first player, who in most modes is the only one.
    pub fn player(&self) -> &Player {
        &self.state.players[0]
    }

    /// Returns the index of the player whose paddle is nearest to `place`.
    pub fn seat_near(&self, place: Rect) -> usize {
        let gap = |seat: &usize| {
            let paddle = self.state.players[*seat].paddle.rect;
            (paddle.centre_x() - place.centre_x()).abs() - paddle.w / 2 + (paddle.y - place.y).abs()
        };
        (0..self.state.players.len()).min_by_key(gap).unwrap_or(0)
    }

    /// The player with the longest combo.
    pub fn combo_leader(&self) -> &Player {
        self.state.players.iter().max_by_key(|player| player.combo).unwrap_or(self.player())
    }

    /// Returns whether any player has this effect.
    pub fn is_on(&self, effect: Effect) -> bool {
        self.state.players.iter().any(|player| player.effects.is_on(effect))
    }

    /// The balls in flight.
    pub fn balls(&self) -> &[Ball] {
        &self.state.balls
    }

    /// The balls in flight that the player must keep in play, which is all but a voyage's helpers.
    pub fn main_balls(&self) -> impl Iterator<Item = &Ball> {
        self.state.balls.iter().filter(|ball| !ball.is_helper())
    }

    /// Returns whether more than `limit` main balls are in flight. It stops counting early, so it
    /// is fast even with 10,000 balls.
    pub fn has_more_main_balls_than(&self, limit: usize) -> bool {
        self.main_balls().nth(limit).is_some()
    }

    /// The balls in flight, followed by the balls that are held on a paddle.
    pub fn all_balls(&self) -> impl Iterator<Item = &Ball> {
        self.state.balls.iter().chain(self.state.players.iter().flat_map(|player| &player.held))
    }

    #[inline]
    pub fn ball_count(&self) -> usize {
        let mut count = self.state.balls.len();
        for player in &self.state.players {
            count += player.held.len();
        }
        count
    }

    pub fn bricks(&self) -> &Bricks {
        &self.state.bricks
    }

    pub fn pickups(&self) -> &[Pickup] {
        &self.state.pickups
    }

    pub fn bullets(&self) -> &[Bullet] {
        &self.state.bullets
    }

    pub fn enemies(&self) -> &[Enemy] {
        &self.state.enemies
    }

    pub fn hazards(&self) -> &[Hazard] {
        &self.state.hazards
    }

    /// Returns the steps left, if the level or the match has a clock.
    pub fn clock(&self) -> Option<u32> {
        (self.mode.clock)(self)
    }

    /// Why the level was just failed, if it was.
    pub fn failure(&self) -> Option<Failure> {
        self.state.failure
    }

    /// The progress against the level's guardian or toward its goal, until it is complete.
    #[inline]
    pub fn objective(&self) -> Option<&Objective> {
        self.state.objective.as_ref()
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Estimates the work of one step from the number of moving things.
    pub fn step_cost(&self) -> usize {
        let state = &self.state;
        let balls = self.ball_count();
        let parts = self.level.parts.len();
        let movers = balls + state.pickups.len() + state.bricks.patrolling() + parts;
        // A voyage's upgrades fire many bullets, and search all the bricks.
        let upgrade_work =
            self.voyage().map_or(0, |_| state.bullets.len() + state.bricks.left() as usize);
        // Each ball is tested against each of these. A test costs much less than moving something.
        let overlap_tests = balls * (state.enemies.len() + state.hazards.len() + parts);
        movers + upgrade_work + overlap_tests / 8
    }
}
