//! The moves: a timed smash at the paddle, a swerve in the air, and the meter that pays for
//! swerves and strikes.

use serde::{Deserialize, Serialize};

use super::heading::STEEPEST;
use super::player::PlayerId;
use super::rules::MoveRules;
use super::units::{STEPS_PER_SECOND, millis, px};
use super::{Aids, Ball, Event, Game, Input, Player};

/// A full meter. The rules count in percent of it, and this makes a step's drain a whole number.
pub const FULL_METER: u32 = 100 * STEPS_PER_SECOND;
/// A press of the swerve button that is shorter than this fires a strike.
const TAP: u32 = millis(200);
/// A swerve that has been held for longer than this is not aimed at anything, and so is no trick.
const DELIBERATE: u32 = millis(1500);
/// Nor is one that bends a ball by less than this many degrees.
const TRICK_BEND: u8 = 24;
/// A press this long after a landing was meant for it.
const TOO_LATE: u32 = millis(250);
/// A swerve aims a ball a degree further over for each of these that it is from the paddle.
const SWERVE_GAIN: i32 = px(1);
const FLATTEST_SWERVE: i32 = 60;

/// How the smash button stands, with the steps for which it stays so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swing {
    #[default]
    Ready,
    /// It has been pressed, and smashes a ball that lands now.
    Open(u32),
    /// As `Open`, but it has smashed one, and so ends with no lock.
    Landed(u32),
    /// It missed. Each further press starts the lock again, so that mashing never smashes.
    Locked(u32),
    /// A swerve has emptied the meter. No move works until that button is let go.
    Drained,
}

/// Why a ball was not smashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Early,
    Late,
    Drained,
}

/// One player's part in the moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moves {
    pub swing: Swing,
    /// Up to [`FULL_METER`].
    pub meter: u32,
    /// Steps for which the swerve button has been down.
    pub swerve_held: u32,
    /// Whether it bent a ball in the last step.
    pub is_swerving: bool,
}

impl Moves {
    pub(super) fn new(rules: Option<MoveRules>) -> Moves {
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
    /// How many steps before a landing, and after it, a press still smashes.
    pub fn window(&self, aids: Aids) -> (u32, u32) {
        let times = if aids.wide_timing { 2 } else { 1 };
        (millis(self.smash.early * times), millis(self.smash.late * times))
    }
}

impl Player {
    /// With one that was caught, or with a full meter.
    pub fn can_strike(&self) -> bool {
        self.strikes > 0 || self.moves.is_full()
    }
}

impl Game {
    /// Whether a tenth or less of the level's bricks is left.
    pub fn is_on_last_tenth(&self) -> bool {
        10 * self.bricks.left() <= self.start.bricks
    }

    /// Whether a smash has the power to finish the level off, wherever its last bricks are.
    pub fn is_finale(&self) -> bool {
        self.rules.moves.is_some()
            && self.fight.is_none()
            && !self.is_versus()
            && self.is_on_last_tenth()
    }

    /// `pressed` is a press of the serve button that served nothing. Tells whether to strike.
    pub(super) fn make_moves(&mut self, id: PlayerId, input: Input, pressed: bool) -> bool {
        let Some(rules) = self.rules.moves else { return pressed };
        let moves = &mut self.players[id].moves;
        moves.swing = match moves.swing {
            Swing::Open(0) => Swing::Locked(millis(rules.smash.lock)),
            Swing::Drained if input.swerve => Swing::Drained,
            Swing::Ready | Swing::Drained | Swing::Landed(0) | Swing::Locked(0) => Swing::Ready,
            Swing::Open(left) => Swing::Open(left - 1),
            Swing::Landed(left) => Swing::Landed(left - 1),
            Swing::Locked(left) => Swing::Locked(left - 1),
        };
        let is_tap = !input.swerve && (1..=TAP).contains(&moves.swerve_held);
        moves.swerve_held = if input.swerve { moves.swerve_held + 1 } else { 0 };
        if pressed {
            self.swing(id, rules, input.aids);
        }
        self.swerve(id, rules);
        is_tap
    }

    fn swing(&mut self, id: PlayerId, rules: MoveRules, aids: Aids) {
        let ((early, late), now) = (rules.window(aids), self.steps);
        let end = self.players[id].end();
        let locked = Swing::Locked(millis(rules.smash.lock));
        let landed_within = |steps: u32| {
            move |ball: &Ball| {
                ball.owner == id
                    && !ball.heading.is_toward(end)
                    && ball.shot.landed_at.is_some_and(|landed| now - landed <= steps)
            }
        };
        match self.players[id].moves.swing {
            Swing::Ready => self.players[id].moves.swing = Swing::Open(early),
            Swing::Locked(_) => return self.players[id].moves.swing = locked,
            Swing::Open(_) | Swing::Landed(_) | Swing::Drained => return,
        }
        self.events.push(Event::Swung(id.seat()));
        for index in 0..self.balls.len() {
            if landed_within(late)(&self.balls[index]) {
                self.smash(index);
            }
        }
        if self.players[id].moves.swing == Swing::Open(early)
            && self.balls.iter().any(landed_within(TOO_LATE))
        {
            self.events.push(Event::Missed(id.seat(), Miss::Late));
        }
    }

    /// A ball has landed on its owner's paddle. Tells whether that was a smash.
    pub(super) fn meet_swing(&mut self, index: usize) -> bool {
        let owner = self.balls[index].owner;
        match self.players[owner].moves.swing {
            Swing::Open(_) | Swing::Landed(_) => self.smash(index),
            Swing::Locked(_) => self.events.push(Event::Missed(owner.seat(), Miss::Early)),
            Swing::Drained => self.events.push(Event::Missed(owner.seat(), Miss::Drained)),
            Swing::Ready => {}
        }
        self.balls[index].is_smashed()
    }

    fn smash(&mut self, index: usize) {
        let Some(rules) = self.rules.moves else { return };
        self.balls[index].shot.power =
            if self.is_finale() { rules.smash.finale } else { rules.smash.power };
        self.balls[index].shot.is_played = true;
        let ball = self.balls[index];
        let (owner, rect) = (ball.owner, ball.rect);
        if let Swing::Open(left) = self.players[owner].moves.swing {
            self.players[owner].moves.swing = Swing::Landed(left);
            self.events.push(Event::Smashed(rect));
            self.count(|totals| totals.smashes += 1);
        }
    }

    pub(super) fn fill_meter(&mut self, id: PlayerId, percent: u32) {
        let moves = &mut self.players[id].moves;
        let was_full = moves.is_full();
        moves.fill(percent);
        if moves.is_full() && !was_full {
            self.events.push(Event::MeterFilled(id.seat()));
        }
    }

    /// Bends the player's rising balls toward the column above the paddle.
    fn swerve(&mut self, id: PlayerId, rules: MoveRules) {
        let player = &mut self.players[id];
        // Until it is too long to be a tap, a press must leave the meter whole for the strike.
        let is_hold = player.moves.swerve_held > if player.can_strike() { TAP } else { 0 };
        player.moves.is_swerving = false;
        if !is_hold || player.moves.meter == 0 || player.moves.swing == Swing::Drained {
            return;
        }
        let (paddle, end, turn) = (player.paddle.rect.centre_x(), player.end(), rules.swerve.turn);
        for ball in
            self.balls.iter_mut().filter(|ball| ball.owner == id && !ball.heading.is_toward(end))
        {
            let wanted = ((paddle - ball.rect.centre_x()) / SWERVE_GAIN)
                .clamp(-FLATTEST_SWERVE, FLATTEST_SWERVE);
            let off = wanted - ball.heading.lean();
            ball.heading = ball.heading.turned(off.clamp(-turn, turn));
            // Wavering to either side of upright is no bend.
            if off.abs() > 2 * STEEPEST && player.moves.swerve_held <= DELIBERATE {
                ball.shot.bent = ball.shot.bent.saturating_add(turn as u8);
                ball.shot.is_swerved = ball.shot.bent >= TRICK_BEND;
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
