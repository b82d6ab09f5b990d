//! The status effects that upgrades give to bricks, such as burning and frozen.

use serde::{Deserialize, Serialize};

use super::triggers::TriggerEvent;
use super::{Pattern, Trigger};
use crate::collision::{Rect, Sides};
use crate::game::bricks::BrickId;
use crate::game::bricks::damage::Cause;
use crate::game::paddle::player::PlayerId;
use crate::game::units::millis;
use crate::game::{Event, Game, LiveBrick};
use crate::level::Brick;

const BURN_STEPS: u32 = millis(700);
const CORRODE_STEPS: u32 = millis(450);
/// The delay with which shattering passes from one frozen brick to the next.
const SHATTER_STEPS: u32 = millis(60);
/// How many times fire or acid spreads onward from the first brick.
const MAX_SPREADS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The brick takes a hit after a moment, and the fire then passes to a neighbour.
    Burning,
    /// One hit breaks the brick. The frozen bricks that touch it then shatter too.
    Frozen,
    /// The brick takes hits until it breaks, and the acid then drips to the one below.
    Corroded,
    /// `Linked` and `Gilded` have no effect of their own. They only mark bricks for other upgrade
    /// rules.
    Linked,
    Gilded,
}

/// The status on one brick, with its timer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub status: Status,
    /// The step at which the status next damages the brick.
    pub due: Option<u32>,
    /// How many more times the status can spread.
    pub spreads: u8,
    /// The player who scores for the damage.
    pub owner: PlayerId,
}

impl Status {
    fn damage_interval(self) -> Option<u32> {
        match self {
            Status::Burning => Some(BURN_STEPS),
            Status::Corroded => Some(CORRODE_STEPS),
            Status::Frozen | Status::Linked | Status::Gilded => None,
        }
    }
}

impl Game {
    /// Returns the rectangle and status of each brick that has a status.
    pub fn marked_bricks(&self) -> impl Iterator<Item = (Rect, Status)> {
        let marks = self.state.pending.voyage.marks.iter();
        let unbroken = marks.filter(|&(&id, _)| self.state.bricks.get(id).is_some());
        unbroken.map(|(&id, mark)| (self.state.bricks.rect(id), mark.status))
    }

    pub(super) fn status_of(&self, id: BrickId) -> Option<Status> {
        self.state.pending.voyage.marks.get(&id).map(|mark| mark.status)
    }

    pub(super) fn can_be_marked(&self, id: BrickId, live_brick: LiveBrick) -> bool {
        live_brick.brick.must_break()
            && live_brick.brick != Brick::Core
            && self.status_of(id).is_none()
    }

    pub(crate) fn mark(&mut self, id: BrickId, status: Status, owner: PlayerId) {
        self.set_mark(id, Mark { status, due: None, spreads: MAX_SPREADS, owner });
        if status == Status::Frozen {
            let brittle =
                self.state.bricks.get(id).map(|live_brick| LiveBrick { hits: 1, ..live_brick });
            self.state.bricks.set(id, brittle);
        }
    }

    /// Stores a mark, and starts its timer.
    fn set_mark(&mut self, id: BrickId, mark: Mark) {
        let due = mark.status.damage_interval().map(|interval| self.state.steps + interval);
        self.state.pending.voyage.marks.insert(id, Mark { due, ..mark });
    }

    /// Deals the damage that is due, and ends the status of each brick that has broken.
    pub(super) fn update_statuses(&mut self) {
        let is_due = |mark: &Mark| mark.due.is_some_and(|due| due <= self.state.steps);
        let marks = self.state.pending.voyage.marks.iter().map(|(&id, &mark)| (id, mark));
        let active: Vec<_> = marks
            .filter(|(id, mark)| is_due(mark) || self.state.bricks.get(*id).is_none())
            .collect();
        for (id, mark) in active {
            let cause = Cause::Upgrade(self.state.players[mark.owner].stats.force);
            self.damage_brick(id, Sides { top: true, ..Sides::NONE }, cause, mark.owner);
            if mark.status == Status::Corroded && self.state.bricks.get(id).is_some() {
                self.set_mark(id, mark);
            } else {
                self.end_status(id, mark);
            }
        }
    }

    /// Removes a brick's status, and spreads it to the next brick. Ice instead starts to shatter
    /// the frozen neighbours.
    fn end_status(&mut self, id: BrickId, mark: Mark) {
        let place = self.state.bricks.rect(id);
        self.events.push(Event::StatusEnded(mark.status, place));
        let pattern = match mark.status {
            Status::Burning => Some(Pattern::Around),
            Status::Corroded => Some(Pattern::Below),
            Status::Frozen | Status::Linked | Status::Gilded => None,
        };
        if let Some(pattern) = pattern
            && mark.spreads > 0
        {
            let spreads = mark.spreads - 1;
            let event = TriggerEvent::new(Trigger::Ended(mark.status), place, place);
            for next in self.bricks_in_pattern(pattern, event, 1, Game::can_be_marked) {
                self.set_mark(next, Mark { spreads, ..mark });
            }
        }
        let marks = &mut self.state.pending.voyage.marks;
        marks.remove(&id);
        if mark.status == Status::Frozen {
            for neighbour in self.state.bricks.neighbours(id) {
                if let Some(other) = marks.get_mut(&neighbour)
                    && other.status == Status::Frozen
                {
                    other.due.get_or_insert(self.state.steps + SHATTER_STEPS);
                }
            }
        }
    }
}
