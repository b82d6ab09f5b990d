//! Special bricks: portals, switches with their doors, and loose bricks.

use std::collections::BTreeSet;

use super::BrickId;
use super::damage::Cause;
use crate::collision::{Rect, Sides};
use crate::game::paddle::player::PlayerId;
use crate::game::score::Award;
use crate::game::units::seconds;
use crate::game::{Event, Game, LiveBrick};
use crate::level::{Brick, Channel, GoalKind};

/// The values of `LiveBrick::hits` for an open door or switch, and for a closed one.
const OPEN_HITS: u8 = 0;
const CLOSED_HITS: u8 = 1;

impl Game {
    /// Moves each ball that has entered a portal to the centre of the matching portal. A portal is
    /// larger than a ball, so the ball always fits.
    pub(crate) fn use_portals(&mut self) {
        if self.state.bricks.portals.is_empty() {
            return;
        }
        for index in (0..self.state.balls.len()).rev() {
            let has_warped = self.warp(index);
            if has_warped {
                // A warp counts as a bounce. Otherwise a ball could loop between two portals for
                // ever.
                let is_in_flight = self.rebound(index, Sides::NONE);
                if !is_in_flight {
                    self.state.balls.swap_remove(index);
                }
            }
        }
    }

    /// Teleports the ball if it has just entered a portal. Returns whether it did.
    fn warp(&mut self, index: usize) -> bool {
        let bricks = &self.state.bricks;
        let ball = &mut self.state.balls[index];
        let portals = || bricks.portals.iter().filter_map(|&id| Some((id, bricks.get(id)?.brick)));
        let touched = portals().find(|&(id, _)| bricks.rect(id).intrudes(ball.rect));
        let was_inside = ball.is_in_portal;
        ball.is_in_portal = touched.is_some();
        if was_inside {
            return false;
        }
        let Some((entry, portal)) = touched else { return false };
        let Some((exit, _)) = portals().find(|&(id, other)| id != entry && other == portal) else {
            return false;
        };
        let from = bricks.rect(entry);
        let to = bricks.rect(exit);
        ball.rect.x = to.centre_x() - ball.rect.w / 2;
        ball.rect.y = to.centre_y() - ball.rect.h / 2;
        ball.before = (ball.rect.x, ball.rect.y);
        self.events.push(Event::Warped { from, to });
        true
    }

    pub(crate) fn press_switch(&mut self, channel: Channel, switch: Rect) {
        let was_shut = self.state.doors_open_for[channel as usize] == 0;
        self.state.doors_open_for[channel as usize] = seconds(self.level.door_seconds());
        if was_shut {
            self.events.push(Event::Switched(switch));
            self.set_doors(channel, OPEN_HITS);
        }
    }

    /// Counts down the open doors and closes them. A door stays open while a ball is inside it.
    pub(crate) fn close_doors(&mut self) {
        for channel in [Channel::First, Channel::Second] {
            let left = self.state.doors_open_for[channel as usize];
            if left > 1 {
                self.state.doors_open_for[channel as usize] -= 1;
            } else if left == 1 {
                let are_all_closed = self.set_doors(channel, CLOSED_HITS);
                if are_all_closed {
                    self.state.doors_open_for[channel as usize] = 0;
                }
            }
        }
    }

    /// Opens or closes a channel's doors and switches, by setting their `hits`. Returns false if a
    /// ball was in the way of any.
    fn set_doors(&mut self, channel: Channel, hits: u8) -> bool {
        let is_on_channel = |live_brick: LiveBrick| {
            live_brick.brick == Brick::Door(channel) || live_brick.brick == Brick::Switch(channel)
        };
        let to_change: Vec<_> = self
            .state
            .bricks
            .ids()
            .filter(|&(_, live_brick)| is_on_channel(live_brick) && live_brick.hits != hits)
            .collect();
        let mut are_all_set = true;
        for (id, live_brick) in to_change {
            let rect = self.state.bricks.rect(id);
            if self.state.balls.iter().any(|ball| ball.rect.intrudes(rect)) {
                are_all_set = false;
            } else {
                self.state.bricks.set(id, Some(LiveBrick { hits, ..live_brick }));
            }
        }
        are_all_set
    }

    /// Turns the loose bricks that have lost their support into falling rocks.
    pub(crate) fn drop_loose(&mut self, player_id: PlayerId) {
        for id in self.unsupported_loose_bricks() {
            let rect = self.state.bricks.rect(id);
            self.state.bricks.set(id, None);
            self.award(player_id, Award::BrokenBrick(Brick::Loose, Cause::Ball));
            self.update_totals(|totals| totals.bricks += 1);
            self.count_toward(GoalKind::Bricks, rect, player_id);
            self.release_bonus(id, player_id);
            self.events.push(Event::Loosened(rect));
            self.drop_rock(rect, player_id);
        }
    }

    /// Returns the loose bricks that have no support. Support is the ceiling or a brick that is not
    /// loose, and it passes through other loose bricks.
    fn unsupported_loose_bricks(&self) -> Vec<BrickId> {
        let scale = self.level.scale;
        let side_neighbours = |id: BrickId| {
            scale
                .cell(id.cell.into())
                .side_neighbours()
                .filter(|&cell| scale.contains(cell))
                .map(move |cell| BrickId { cell: scale.index(cell) as u16, ..id })
        };
        let is_firm = |id| {
            self.state.bricks.get(id).is_some_and(|live_brick| live_brick.brick != Brick::Loose)
        };
        let loose = self
            .state
            .bricks
            .ids()
            .filter(|(_, live_brick)| live_brick.brick == Brick::Loose)
            .map(|(id, _)| id);
        let mut unsupported: BTreeSet<_> = loose.collect();
        let is_anchored =
            |&id: &BrickId| self.state.bricks.rect(id).y == 0 || side_neighbours(id).any(is_firm);
        // Flood fill from the anchored bricks.
        let mut supported: Vec<_> = unsupported.extract_if(.., is_anchored).collect();
        while let Some(id) = supported.pop() {
            supported.extend(side_neighbours(id).filter(|other| unsupported.remove(other)));
        }
        unsupported.into_iter().collect()
    }
}
