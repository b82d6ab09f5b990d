//! Bricks that do something: portals, switches with their doors, and loose bricks.

use std::collections::BTreeSet;

use super::bricks::BrickId;
use super::damage::Cause;
use super::player::PlayerId;
use super::score::Award;
use super::units::seconds;
use super::{Event, Game, LiveBrick};
use crate::collision::{Rect, Sides};
use crate::level::{Brick, Channel, Count};

impl Game {
    /// Sends each ball that has come to a portal to the middle of its twin, which is larger than a ball.
    pub(super) fn use_portals(&mut self) {
        if self.bricks.portals.is_empty() {
            return;
        }
        for index in (0..self.balls.len()).rev() {
            // It counts as a bounce, or a ball could go from one to the other for ever.
            if self.warp(index) && !self.rebound(index, Sides::NONE) {
                self.balls.swap_remove(index);
            }
        }
    }

    /// Tells whether the ball went through one.
    fn warp(&mut self, index: usize) -> bool {
        let (bricks, ball) = (&self.bricks, &mut self.balls[index]);
        let present = || bricks.portals.iter().filter_map(|&id| Some((id, bricks.get(id)?.brick)));
        let touched = present().find(|&(id, _)| bricks.rect(id).intrudes(ball.rect));
        let was_inside = std::mem::replace(&mut ball.is_in_portal, touched.is_some());
        let Some((entry, portal)) = touched.filter(|_| !was_inside) else { return false };
        let Some((exit, _)) = present().find(|&(id, other)| id != entry && other == portal) else {
            return false;
        };
        let (from, to) = (bricks.rect(entry), bricks.rect(exit));
        (ball.rect.x, ball.rect.y) =
            (to.centre_x() - ball.rect.w / 2, to.centre_y() - ball.rect.h / 2);
        ball.before = (ball.rect.x, ball.rect.y);
        self.events.push(Event::Warped { from, to });
        true
    }

    pub(super) fn press_switch(&mut self, channel: Channel, switch: Rect) {
        let was_shut = self.doors_open_for[channel as usize] == 0;
        self.doors_open_for[channel as usize] = seconds(self.level.door_seconds());
        if was_shut {
            self.events.push(Event::Switched(switch));
            self.set_doors(channel, 0);
        }
    }

    /// A door waits for a ball that is in it.
    pub(super) fn close_doors(&mut self) {
        for channel in [Channel::First, Channel::Second] {
            let left = self.doors_open_for[channel as usize];
            if left > 1 || left == 1 && self.set_doors(channel, 1) {
                self.doors_open_for[channel as usize] -= 1;
            }
        }
    }

    /// Open doors, and the switches that hold them so, have no `hits`. Tells whether all could be set.
    fn set_doors(&mut self, channel: Channel, hits: u8) -> bool {
        let belongs = |block: LiveBrick| {
            block.brick == Brick::Door(channel) || block.brick == Brick::Switch(channel)
        };
        let all: Vec<_> =
            self.bricks.ids().filter(|&(_, block)| belongs(block) && block.hits != hits).collect();
        let mut are_all_set = true;
        for (id, block) in all {
            let rect = self.bricks.rect(id);
            if self.balls.iter().any(|ball| ball.rect.intrudes(rect)) {
                are_all_set = false;
            } else {
                self.bricks.set(id, Some(LiveBrick { hits, ..block }));
            }
        }
        are_all_set
    }

    /// Lets fall the loose bricks that nothing holds any more.
    pub(super) fn drop_loose(&mut self, by: PlayerId) {
        for id in self.unheld() {
            let rect = self.bricks.rect(id);
            self.bricks.set(id, None);
            self.award(by, Award::BrokenBrick(Brick::Loose, Cause::Ball));
            self.count(|totals| totals.bricks += 1);
            self.count_toward(Count::Bricks, rect, by);
            self.release_bonus(id, by);
            self.events.push(Event::Loosened(rect));
            self.drop_rock(rect, by);
        }
    }

    /// The loose bricks that no chain of others ties to the ceiling, or to a brick that is not loose.
    fn unheld(&self) -> Vec<BrickId> {
        let scale = self.level.scale;
        let beside = |id: BrickId| {
            scale
                .cell(id.cell.into())
                .side_neighbours()
                .filter(|&cell| scale.contains(cell))
                .map(move |cell| BrickId { cell: scale.index(cell) as u16, ..id })
        };
        let is_firm = |id| self.bricks.get(id).is_some_and(|block| block.brick != Brick::Loose);
        let loose =
            self.bricks.ids().filter(|(_, block)| block.brick == Brick::Loose).map(|(id, _)| id);
        let (mut held, mut unheld): (Vec<_>, BTreeSet<_>) = (Vec::new(), loose.collect());
        held.extend(
            unheld.extract_if(.., |&id| self.bricks.rect(id).y == 0 || beside(id).any(is_firm)),
        );
        while let Some(id) = held.pop() {
            held.extend(beside(id).filter(|other| unheld.remove(other)));
        }
        unheld.into_iter().collect()
    }
}
