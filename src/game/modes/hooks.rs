//! The places where a mode can change how the game plays.

use super::ModeState;
use crate::game::paddle::stats::Stats;
use crate::game::{Ball, Game, Input, Player};
use crate::level::{Brick, Level};

/// How a mode plays. Each mode starts from [`STANDARD`], and replaces the fields that differ.
#[derive(Debug)]
pub(crate) struct ModeHooks {
    /// Whether the second paddle is at the top, where there is then no ceiling.
    pub has_top_paddle: bool,
    pub has_bonuses: bool,
    /// Whether combos, tricks and good clears earn points.
    pub has_combos: bool,
    /// Whether a ball that has broken a brick is harmless until it touches a paddle or the ceiling.
    pub breaks_one_brick_per_shot: bool,
    /// Whether each level starts a new `Rally`, and so starts at the lowest ball speed.
    pub resets_rally_for_each_level: bool,
    pub is_cleared_by_breaking_bricks: bool,
    /// False if a retry cannot reset this mode's state. It overrides `Rules::retry` in a record.
    pub can_restart_level: bool,
    /// Whether each count toward a level's goal awards points and emits an event.
    pub rewards_goal_counts: bool,
    /// How many consecutive levels are alternatives, of which one is played.
    pub levels_per_stage: usize,

    /// Runs once, before the first level starts.
    pub start: fn(&mut Game),
    /// Runs once, when the first level is ready for its serve.
    pub after_start: fn(&mut Game),
    /// Returns a level as it is played in this mode.
    pub adapt_level: fn(Level, &ModeState) -> Level,
    /// Adapts a ball that a bonus or an upgrade is about to add. Voyage turns it into a helper.
    pub extra_ball: fn(&Game, Ball) -> Ball,
    /// Returns how many stages come before the current one.
    pub stage: fn(&Game) -> usize,
    /// Returns whether clearing the last level wins the game at once.
    pub ends_after_last_level: fn(&Game) -> bool,
    /// Returns each player's stats. `Game::recompute_stats` calls it.
    pub stats: fn(&Game) -> Stats,
    /// Returns the input that decides the serve, given the player's own.
    pub serve_input: fn(&Game, Input) -> Input,
    /// Returns the speed of a player's balls as a fraction, `(numerator, denominator)`. 0 is the
    /// lowest speed, and 1 is the top speed.
    pub speed_progress: fn(&Game, &Player) -> (u32, u32),
    /// Returns a paddle's width, given its width under the standard rules. It is called in every
    /// step, and must return a positive width.
    pub paddle_width: fn(&Game, i32) -> i32,
    pub brick_points: fn(Brick) -> u32,
    /// Returns the steps left on the clock that the player sees, if there is one.
    pub clock: fn(&Game) -> Option<u32>,
    /// Runs in each step of play, after everything has moved. It can react to the step's events.
    pub after_hits: fn(&mut Game),
    /// Runs last in each step of play, to end the life, the level or the game.
    pub check_end: fn(&mut Game),
    /// Runs before the next serve, after a life was lost by failing the level.
    pub after_failure: fn(&mut Game),
    /// Runs when the player continues after a cleared level.
    pub next_level: fn(&mut Game),
}

/// The hooks of the campaign, and of every mode that changes only levels or tuning numbers.
pub(crate) const STANDARD: ModeHooks = ModeHooks {
    has_top_paddle: false,
    has_bonuses: true,
    has_combos: true,
    breaks_one_brick_per_shot: false,
    resets_rally_for_each_level: true,
    is_cleared_by_breaking_bricks: true,
    can_restart_level: true,
    rewards_goal_counts: true,
    levels_per_stage: 1,

    start: |_| {},
    after_start: |_| {},
    adapt_level: |level, _| level,
    extra_ball: |_, ball| ball,
    stage: |game| game.state.level_index,
    ends_after_last_level: |_| true,
    stats: |game| Stats::new(&game.rules),
    serve_input: |_, input| input,
    speed_progress: Game::steady_speed_progress,
    paddle_width: |_, width| width,
    brick_points: Brick::points,
    clock: |game| game.level.clock.map(|_| game.state.clock),
    after_hits: |_| {},
    check_end: Game::check_level_end,
    after_failure: Game::lay_out_level,
    next_level: |game| game.go_to_level(game.state.level_index + 1),
};
