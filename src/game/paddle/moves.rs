//! The moves: a timed smash at the paddle, a swerve in the air, and the meter that pays for
//! swerves and strikes.

use serde::{Deserialize, Serialize};

use super::player::PlayerId;
use crate::game::ball::heading::STEEPEST_DEGREES;
use crate::game::rules::MoveRules;
use crate::game::units::{STEPS_PER_SECOND, millis, px};
use crate::game::{Aids, Ball, Event, Game, Input, Player};

/// The value of a full meter. The rules give rates in percent a second, and this scale makes each
/// step's drain a whole number.
pub const FULL_METER: u32 = 100 * STEPS_PER_SECOND;
/// A press of the swerve button that is shorter than this fires a strike.
const TAP_STEPS: u32 = millis(200);
/// A swerve that is held for longer than this is not aimed at anything, so it does not count as a
/// trick.
const MAX_TRICK_SWERVE_STEPS: u32 = millis(1500);
/// A swerve must bend a ball by at least this much to count as a trick.
const MIN_TRICK_BEND_DEGREES: u8 = 24;
/// A press up to this long after a landing is reported as a late smash.
const LATE_PRESS_STEPS: u32 = millis(250);
/// A swerve's target angle grows by one degree for each of these distances between the ball and the
/// paddle, measured horizontally.
const SWERVE_UNITS_PER_DEGREE: i32 = px(1);
const MAX_SWERVE_DEGREES: i32 = 60;

/// The state of the smash button. The numbers are the steps left in that state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swing {
    #[default]
    Ready,
    /// The button was pressed, and a ball that lands now is smashed.
    Open(u32),
    /// Like `Open`, but the swing has already hit something, so no lock follows.
    Landed(u32),
    /// The swing missed. Each further press restarts the lock, so that button mashing never works.
    Locked(u32),
    /// A swerve has emptied the meter. No move works until the swerve button is released.
    Drained,
}

/// Why a ball was not smashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Early,
    Late,
    Drained,
}

/// The state of one player's moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moves {
    pub swing: Swing,
    /// The charge in the meter, from 0 to [`FULL_METER`].
    pub meter: u32,
    /// Steps for which the swerve button has been down.
    pub swerve_held: u32,
    /// Whether the player bent a ball in the last step.
    pub is_swerving: bool,
}

impl Moves {
    pub(crate) fn new(rules: Option<MoveRules>) -> Moves {
        let mut moves = Moves::default();
        moves.fill(rules.map_or(0, |rules| rules.meter.start));
        moves
    }

    pub fn is_full(&self) -> bool {
        self.meter == FULL_METER
    }

    fn fill(&mut self, percent: u32) {
        self.meter = (self.meter + percent * STEPS_PER_SECOND).min(FULL_METER);
    }
}

impl MoveRules {
    /// Returns how many steps before a landing, and how many after it, a press still smashes.
    pub fn window(&self, aids: Aids) -> (u32, u32) {
        let factor = if aids.wide_timing { 2 } else { 1 };
        (millis(self.smash.early * factor), millis(self.smash.late * factor))
    }
}

impl Player {
    /// Returns whether the player has a caught strike or a full meter.
    pub fn can_strike(&self) -> bool {
        self.strikes > 0 || self.moves.is_full()
    }
}

impl Game {
    /// Returns whether a tenth or less of the level's bricks is left.
    pub fn is_on_last_tenth(&self) -> bool {
        10 * self.state.bricks.left() <= self.state.start.bricks
    }

    /// Returns whether smashes get extra power and unlimited reach, to finish off the level's last
    /// bricks.
    pub fn is_finale(&self) -> bool {
        self.rules.moves.is_some()
            && self.state.objective.is_none()
            && self.mode.is_cleared_by_breaking_bricks
            && self.is_on_last_tenth()
    }

    /// Updates a player's swing and swerve, and returns whether the player asked for a strike.
    /// `pressed` is true for a press of the fire button that did not serve a ball.
    pub(crate) fn update_moves(&mut self, id: PlayerId, input: Input, pressed: bool) -> bool {
        let Some(rules) = self.state.players[id].stats.moves else { return pressed };
        let moves = &mut self.state.players[id].moves;
        moves.swing = match moves.swing {
            Swing::Open(0) => Swing::Locked(millis(rules.smash.lock)),
            Swing::Drained if input.swerve => Swing::Drained,
            Swing::Ready | Swing::Drained | Swing::Landed(0) | Swing::Locked(0) => Swing::Ready,
            Swing::Open(left) => Swing::Open(left - 1),
            Swing::Landed(left) => Swing::Landed(left - 1),
            Swing::Locked(left) => Swing::Locked(left - 1),
        };
        let is_tap = !input.swerve && (1..=TAP_STEPS).contains(&moves.swerve_held);
        moves.swerve_held = if input.swerve { moves.swerve_held + 1 } else { 0 };
        if pressed {
            self.swing(id, rules, input.aids);
        }
        self.swerve(id, rules);
        is_tap
    }

    /// Handles a press of the smash button. It opens the timing window, and smashes any ball that
    /// has only just landed.
    fn swing(&mut self, id: PlayerId, rules: MoveRules, aids: Aids) {
        let (early, late) = rules.window(aids);
        let now = self.state.steps;
        let end = self.state.players[id].end();
        let locked = Swing::Locked(millis(rules.smash.lock));
        let landed_within = |steps: u32| {
            move |ball: &Ball| {
                ball.owner == id
                    && !ball.heading.is_toward(end)
                    && ball.shot.landed_at.is_some_and(|landed| now - landed <= steps)
            }
        };
        match self.state.players[id].moves.swing {
            Swing::Ready => self.state.players[id].moves.swing = Swing::Open(early),
            Swing::Locked(_) => {
                self.state.players[id].moves.swing = locked;
                return;
            }
            Swing::Open(_) | Swing::Landed(_) | Swing::Drained => return,
        }
        self.events.push(Event::Swung(id.seat()));
        for index in 0..self.state.balls.len() {
            if landed_within(late)(&self.state.balls[index]) {
                self.smash(index);
            }
        }
        let has_smashed_nothing = self.state.players[id].moves.swing == Swing::Open(early);
        if has_smashed_nothing && self.state.balls.iter().any(landed_within(LATE_PRESS_STEPS)) {
            self.events.push(Event::Missed(id.seat(), Miss::Late));
        }
    }

    /// Applies the owner's swing to a ball that has landed on their paddle. Returns whether the
    /// ball is smashed.
    pub(crate) fn apply_swing(&mut self, index: usize) -> bool {
        let owner = self.state.balls[index].owner;
        match self.state.players[owner].moves.swing {
            Swing::Open(_) | Swing::Landed(_) => self.smash(index),
            Swing::Locked(_) => self.events.push(Event::Missed(owner.seat(), Miss::Early)),
            Swing::Drained => self.events.push(Event::Missed(owner.seat(), Miss::Drained)),
            Swing::Ready => {}
        }
        self.state.balls[index].is_smashed()
    }

    fn smash(&mut self, index: usize) {
        let Ball { owner, rect, .. } = self.state.balls[index];
        let Some(rules) = self.state.players[owner].stats.moves else { return };
        self.state.balls[index].shot.power =
            if self.is_finale() { rules.smash.finale } else { rules.smash.power };
        self.state.balls[index].shot.is_played = true;
        self.state.balls[index].shot.is_boosted = true;
        if let Swing::Open(left) = self.state.players[owner].moves.swing {
            self.state.players[owner].moves.swing = Swing::Landed(left);
            self.events.push(Event::Smashed(rect));
            self.update_totals(|totals| totals.smashes += 1);
        }
    }

    pub(crate) fn fill_meter(&mut self, id: PlayerId, percent: u32) {
        let moves = &mut self.state.players[id].moves;
        let was_full = moves.is_full();
        moves.fill(percent);
        if moves.is_full() && !was_full {
            self.events.push(Event::MeterFilled(id.seat()));
        }
    }

    /// Bends the player's rising balls toward the column above the paddle.
    fn swerve(&mut self, id: PlayerId, rules: MoveRules) {
        let player = &mut self.state.players[id];
        // While the press could still be a tap, it must not drain the meter that the strike needs.
        let tap_steps = if player.can_strike() { TAP_STEPS } else { 0 };
        let is_hold = player.moves.swerve_held > tap_steps;
        player.moves.is_swerving = false;
        if !is_hold || player.moves.meter == 0 || player.moves.swing == Swing::Drained {
            return;
        }
        let paddle_x = player.paddle.rect.centre_x();
        let end = player.end();
        let turn = rules.swerve.turn;
        let is_rising =
            |ball: &Ball| ball.owner == id && !ball.heading.is_toward(end) && !ball.is_helper();
        for ball in self.state.balls.iter_mut().filter(|ball| is_rising(ball)) {
            let wanted = ((paddle_x - ball.rect.centre_x()) / SWERVE_UNITS_PER_DEGREE)
                .clamp(-MAX_SWERVE_DEGREES, MAX_SWERVE_DEGREES);
            let angle_error = wanted - ball.heading.lean();
            ball.heading = ball.heading.turned(angle_error.clamp(-turn, turn));
            // Small corrections from one side of vertical to the other do not count as bending.
            if angle_error.abs() > 2 * STEEPEST_DEGREES
                && player.moves.swerve_held <= MAX_TRICK_SWERVE_STEPS
            {
                ball.shot.swerved_degrees = ball.shot.swerved_degrees.saturating_add(turn as u8);
                ball.shot.is_swerved = ball.shot.swerved_degrees >= MIN_TRICK_BEND_DEGREES;
                ball.shot.is_boosted |= ball.shot.is_swerved;
            }
            player.moves.is_swerving = true;
        }
        if player.moves.is_swerving {
            player.moves.meter = player.moves.meter.saturating_sub(rules.swerve.drain);
            if player.moves.meter == 0 {
                player.moves.swing = Swing::Drained;
            }
        }
    }
}
