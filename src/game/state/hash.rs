//! A hash of the state, the same on every machine and in every build.
//!
//! Records store these hashes, so what a released version hashes can never change. That is why
//! the hash is written by hand and not derived. Add new state at the end of `whole_hash`, and
//! only when its value differs from the value that it always has under older versions.

use crate::collision::{Motion, Rect};
use crate::game::ball::Shot;
use crate::game::bricks::Layer;
use crate::game::objectives::body::{Body, LivePart, PartStatus};
use crate::game::version::HashScope;
use crate::game::voyage::{Build, LevelState, Mark, OwnedUpgrade, RunState};
use crate::game::{Ball, Enemy, Game, Hazard, Moves, Player, State, Swing, Timers, Totals};
use crate::level::{Bonus, Effect};

/// The effects that version 1 had, in the order in which it hashed them.
const VERSION_1_EFFECTS: [Effect; 15] = {
    use Effect::*;
    [
        GoldRush, Sticky, Energy, Explosive, Weak, Floor, Gun, Slow, Fast, Frozen, Darkness, Chaos,
        Ghost, Magnet, Jinx,
    ]
};

impl Game {
    pub fn hash(&self) -> u64 {
        match self.rules.version.hash {
            HashScope::Partial => self.partial_hash().0,
            HashScope::Whole => self.whole_hash(),
        }
    }

    /// Hashes the state that rules version 1 covers.
    fn partial_hash(&self) -> Hasher {
        let State { stall_assist, pending, .. } = &self.state;
        let Player { paddle, held, effects, score, combo, strikes, .. } = self.player();
        let mut hash = Hasher(self.state.rng.clone().bits());
        hash.add([
            self.state.steps,
            self.state.level_index as u32,
            self.state.phase as u32,
            self.state.phase_steps,
        ]);
        hash.add([self.state.lives, *combo, *strikes]);
        hash.add([*score as i64]);
        hash.add([self.ball_speed(self.player()), paddle.key_held_steps, paddle.growth]);
        hash.add([paddle.presence as u32]);
        hash.add([
            stall_assist.since_progress,
            stall_assist.on_last_bricks,
            stall_assist.since_strike,
        ]);
        hash.add([self.state.run_totals.assists]);
        hash.counts([self.state.balls.len(), held.len(), self.state.pickups.len()]);
        hash.counts([pending.fuses.len(), pending.healing.len()]);
        hash.rect(paddle.rect);
        for Ball { rect, heading, idle_bounces, .. } in self.all_balls() {
            hash.rect(*rect);
            hash.add([heading.lean(), heading.is_downward().into(), (*idle_bounces).into()]);
        }
        for (rect, live_brick, _) in self.state.bricks.iter() {
            hash.rect(rect);
            hash.add([u32::from(live_brick.brick.symbol()), live_brick.hits.into()]);
        }
        for pickup in &self.state.pickups {
            hash.rect(pickup.rect);
            hash.add([u32::from(pickup.bonus.symbol())]);
        }
        for bullet in &self.state.bullets {
            hash.rect(bullet.rect);
        }
        hash.add(VERSION_1_EFFECTS.map(|effect| effects.left(effect)));
        if let Some(objective) = self.objective() {
            hash.add([objective.phase as u32, objective.left().into(), objective.wait]);
        }
        hash
    }

    /// Extends the partial hash with all the state that it leaves out.
    pub(crate) fn whole_hash(&self) -> u64 {
        let mut hash = self.partial_hash();
        let rally = self.state.rally;
        hash.totals(self.state.run_totals);
        hash.totals(self.state.level_totals);
        hash.add([rally.steps, rally.returns, rally.damaged_at]);
        hash.add([self.state.start.step, self.state.start.lives, self.state.start.bricks]);
        hash.add([self.state.start.seed as i64]);
        hash.add([rally.reached_orange, rally.reached_red, rally.reached_ceiling]);
        for player in &self.state.players {
            hash.player(player);
        }
        for ball in self.all_balls() {
            hash.ball(ball);
        }
        for layer in &self.state.bricks.layers {
            hash.layer(layer);
        }
        for pickup in &self.state.pickups {
            hash.motion(pickup.motion);
        }
        for bullet in &self.state.bullets {
            hash.add([bullet.owner.0]);
        }
        if let Some(objective) = self.objective() {
            let guardian = self.guardian().copied().unwrap_or_default();
            hash.add([objective.last_hit_by.0, guardian.dents]);
            hash.add([guardian.armour_turns.into(), guardian.armour_off_steps, guardian.hit_at]);
            if let Some(lit) = self.goal().and_then(|goal| goal.lit) {
                hash.add([lit.layer, lit.cell]);
            }
            for &(id, brick) in &objective.unplaced_bricks {
                hash.add([id.layer.into(), id.cell.into(), u32::from(brick.symbol())]);
            }
        }
        for fuse in &self.state.pending.fuses {
            hash.add([fuse.due, fuse.lit_by.0.into()]);
            hash.rect(fuse.rect);
        }
        for &(due, id) in &self.state.pending.healing {
            hash.add([due, id.layer.into(), id.cell.into()]);
        }
        hash.add([self.state.clock, self.state.failure.map_or(0, |failure| failure as u32 + 1)]);
        let loose_check_by = self.state.pending.loose_check_by;
        hash.add([loose_check_by.map_or(-1, |player_id| i32::from(player_id.0))]);
        hash.add(self.state.mode.match_goals);
        hash.add(self.state.spawned);
        hash.add(self.state.doors_open_for);
        for enemy in &self.state.enemies {
            hash.enemy(enemy);
        }
        for hazard in &self.state.hazards {
            hash.hazard(hazard);
        }
        if let Some(voyage) = self.voyage() {
            hash.build(&voyage.build);
        }
        if let Some(goal) = self.goal().filter(|goal| goal.surplus > 0) {
            hash.add([goal.surplus]);
        }
        if self.state.body != Body::default() {
            hash.body(&self.state.body);
        }
        if self.voyage().is_some_and(|voyage| voyage.rules().is_some()) {
            hash.add([self.voyage_hash() as i64]);
        }
        hash.0
    }

    /// Hashes the state that only voyages use, and that version 2 did not have.
    pub(crate) fn voyage_hash(&self) -> u64 {
        // A hasher that starts at 0 would ignore leading zeros.
        let mut hash = Hasher(1);
        if let Some(voyage) = self.voyage() {
            let RunState { decision, is_opening, coins, draws, rerolls, ref routes } =
                voyage.build.run;
            hash.add([
                decision as u32,
                is_opening.into(),
                coins,
                draws,
                rerolls,
                routes.len() as u32,
            ]);
            for &route in routes {
                hash.add([route]);
            }
        }
        let LevelState { ref marks, halted_until, hurried_until } = self.state.pending.voyage;
        hash.add([halted_until, hurried_until]);
        for (id, &Mark { status, due, spreads, owner }) in marks {
            hash.add([id.layer, id.cell]);
            hash.add([status as u8, spreads, owner.0]);
            hash.add([due.map_or(-1, i64::from)]);
        }
        for ball in self.all_balls() {
            hash.add([
                ball.helper_steps_left,
                ball.shot.drilled.into(),
                ball.shot.is_boosted.into(),
            ]);
        }
        hash.0
    }
}

/// A multiply-and-rotate hash. The standard library's hashers may change between Rust releases.
struct Hasher(u64);

impl Hasher {
    fn add<const N: usize>(&mut self, values: [impl Into<i64>; N]) {
        for value in values {
            self.0 =
                (self.0 ^ value.into() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    fn counts<const N: usize>(&mut self, counts: [usize; N]) {
        self.add(counts.map(|count| count as u32));
    }

    fn rect(&mut self, rect: Rect) {
        self.add([rect.x, rect.y, rect.w, rect.h]);
    }

    fn motion(&mut self, motion: Motion) {
        self.add([motion.dx, motion.dy]);
    }

    /// Adds the parts of a ball that `partial_hash` leaves out.
    fn ball(&mut self, ball: &Ball) {
        self.add([ball.before.0, ball.before.1]);
        self.add([ball.last_progress_step, ball.owner.0.into(), ball.is_in_portal.into()]);
        self.add(ball.heading.hash_fields());
        let Shot {
            landed_at,
            is_played,
            power,
            has_hit,
            is_banked,
            swerved_degrees,
            is_swerved,
            is_spent,
            // `voyage_hash` adds these.
            is_boosted: _,
            drilled: _,
        } = ball.shot;
        self.add([landed_at.map_or(-1, i64::from), power.into(), swerved_degrees.into()]);
        self.add([is_played, has_hit, is_banked, is_swerved, is_spent]);
    }

    /// Adds a layer's bonuses and movement. `partial_hash` adds its bricks.
    fn layer(&mut self, layer: &Layer) {
        for (cell, bonus) in layer.bonuses.iter().enumerate() {
            if let Some(bonus) = bonus {
                self.add([cell as u32, u32::from(bonus.symbol())]);
            }
        }
        self.motion(layer.moved);
        if let Some(progress) = layer.progress {
            self.add([progress.leg.into(), progress.length, progress.speed, progress.along]);
            self.motion(progress.start);
            self.motion(progress.span);
            self.motion(progress.offset);
        }
    }

    fn enemy(&mut self, enemy: &Enemy) {
        let Enemy { species, rect, before, motion, hits, age, spawner, hit_by } = *enemy;
        self.add([species as u8, hits, spawner, hit_by.0]);
        self.add([before.0.into(), before.1.into(), i64::from(age)]);
        self.rect(rect);
        self.motion(motion);
    }

    fn hazard(&mut self, hazard: &Hazard) {
        let Hazard { missile, rect, motion, wait, owner } = *hazard;
        self.add([missile as u32, wait, owner.0.into()]);
        self.rect(rect);
        self.motion(motion);
    }

    /// Adds a voyage's build, except for `run`, which `voyage_hash` adds.
    fn build(&mut self, build: &Build) {
        let Build { seed, owned, picks, offer, picks_left, run: _ } = build;
        self.add([*seed as i64, (*picks_left).into(), picks.len() as i64]);
        for &upgrade in picks.iter().chain(offer) {
            self.add([upgrade]);
        }
        for &entry in owned {
            let OwnedUpgrade {
                upgrade,
                copies,
                levels_cleared_at_pick,
                counts,
                contributions,
                ready_at,
            } = entry;
            self.add([upgrade.into(), copies.into(), levels_cleared_at_pick]);
            self.add(counts);
            self.add(contributions);
            self.add(ready_at);
        }
    }

    fn body(&mut self, Body { parts, clock, tempo }: &Body) {
        self.add([*clock, (*tempo).into()]);
        for &LivePart { status, rect, moved, wear, hits, appeared_at, hit_at, windup, shift } in
            parts
        {
            self.add(match status {
                PartStatus::Gone => [0, 0],
                PartStatus::Waiting(steps) => [1, steps],
                PartStatus::Solid => [2, 0],
            });
            self.rect(rect);
            self.motion(moved);
            self.add([wear.into(), hits.into(), appeared_at, windup]);
            self.add([hit_at.map_or(-1, i64::from), shift.into()]);
        }
    }

    fn totals(&mut self, totals: Totals) {
        let Totals { play_steps, lives_lost, assists, bricks, best_combo, most_balls, smashes } =
            totals;
        self.add([play_steps, lives_lost, assists, bricks, best_combo, most_balls, smashes]);
    }

    fn player(&mut self, player: &Player) {
        let Player { paddle, held, effects, score, tally, combo, moves, strikes, stats: _ } =
            player;
        let Moves { swing, meter, swerve_held, is_swerving } = *moves;
        self.add(match swing {
            Swing::Ready => [0, 0],
            Swing::Open(left) => [1, left],
            Swing::Landed(left) => [2, left],
            Swing::Locked(left) => [3, left],
            Swing::Drained => [4, 0],
        });
        self.add([meter, swerve_held, is_swerving.into(), paddle.is_aided.into()]);
        self.add(tally.0.map(|points| points as i64));
        self.add([*score as i64]);
        self.add([*combo, *strikes, held.len() as u32, paddle.presence as u32, paddle.still_steps]);
        self.add([paddle.key_held_steps, paddle.growth]);
        self.rect(paddle.rect);
        self.rect(paddle.before);
        self.timers(effects);
    }

    /// Adds only the running effects, sorted by their symbols, so that adding a variant to
    /// [`Effect`] changes no hash.
    fn timers(&mut self, effects: &Timers) {
        let timer = |effect| [Bonus::Timed(effect).symbol().into(), effects.left(effect)];
        let mut timers: Vec<[u32; 2]> = effects.running().map(timer).collect();
        timers.sort_unstable();
        for timer in timers {
            self.add(timer);
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    fn hash_of(running: &[(Effect, u32)]) -> u64 {
        let mut timers = Timers::default();
        for &(effect, steps) in running {
            timers.renew(effect, steps);
        }
        let mut hash = Hasher(1);
        hash.timers(&timers);
        hash.0
    }

    /// The expected values use neither the number of effects nor their order in the enum.
    #[test]
    fn timers_are_hashed_by_character_so_that_a_new_effect_changes_no_old_hash() {
        assert_eq!(hash_of(&[]), 1, "an effect that is not running adds nothing");
        for &effect in Effect::VARIANTS {
            let mut expected = Hasher(1);
            expected.add([u32::from(Bonus::Timed(effect).symbol()), 7]);
            assert_eq!(hash_of(&[(effect, 7)]), expected.0, "{effect:?}");
        }
        // The enum has these in the opposite order.
        let mut expected = Hasher(1);
        expected.add([u32::from('<'), 3, u32::from('p'), 5, u32::from('s'), 9]);
        assert_eq!(
            hash_of(&[(Effect::Sticky, 9), (Effect::Gun, 5), (Effect::Slow, 3)]),
            expected.0
        );
    }
}
