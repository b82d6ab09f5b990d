//! The effects that are running, and their time left.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use crate::game::units::seconds;
use crate::level::Effect;

/// Groups of effects that exclude each other. Starting one ends the others in its group.
const EXCLUSIVE_EFFECTS: [&[Effect]; 3] = [
    &[Effect::Energy, Effect::Explosive, Effect::Weak],
    &[Effect::Slow, Effect::Fast],
    &[Effect::Magnet, Effect::Jinx],
];

/// Returns how many steps of `effect` one bonus gives.
pub(crate) fn duration(effect: Effect) -> u32 {
    use Effect::*;
    seconds(match effect {
        Frozen => 1,
        Webbed => 3,
        Energy | Gun => 5,
        Shrunk => 6,
        Explosive | Weak | Floor | Chaos => 10,
        GoldRush | Sticky | Slow | Fast | Darkness | Ghost | Magnet | Jinx => 20,
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timers([u32; Effect::COUNT]);

impl Timers {
    /// Returns the steps left of `effect`.
    #[inline]
    pub fn left(&self, effect: Effect) -> u32 {
        self.0[effect as usize]
    }

    #[inline]
    pub fn is_on(&self, effect: Effect) -> bool {
        self.left(effect) > 0
    }

    pub fn running(&self) -> impl Iterator<Item = Effect> {
        Effect::VARIANTS.iter().copied().filter(|&effect| self.is_on(effect))
    }

    /// Adds time to an effect, and cancels the effects that it replaces. Frozen restarts instead of
    /// adding.
    pub(crate) fn start(&mut self, effect: Effect, steps: u32) {
        let kept = if effect == Effect::Frozen { 0 } else { self.left(effect) };
        for group in EXCLUSIVE_EFFECTS {
            if group.contains(&effect) {
                for &replaced in group {
                    self.0[replaced as usize] = 0;
                }
            }
        }
        self.0[effect as usize] = kept.saturating_add(steps);
    }

    /// Makes an effect last for at least `steps`. Unlike [`start`](Self::start), it does not add to
    /// the time left or cancel other effects.
    pub(crate) fn renew(&mut self, effect: Effect, steps: u32) {
        self.0[effect as usize] = self.left(effect).max(steps);
    }

    pub(crate) fn limit(&mut self, effect: Effect, steps: u32) {
        self.0[effect as usize] = self.left(effect).min(steps);
    }

    pub(crate) fn extend(&mut self, steps: u32) {
        for left in &mut self.0 {
            if *left > 0 {
                *left = left.saturating_add(steps);
            }
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self) {
        for left in &mut self.0 {
            *left = left.saturating_sub(1);
        }
    }
}
