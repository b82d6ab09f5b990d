//! Waveforms and the filter. Phases are in turns, and steps in turns a frame.

use std::f32::consts::{PI, TAU};

use super::scramble;
use crate::sound::SAMPLE_RATE;

/// The same phase, from -0.5 to 0.5.
pub fn wrap(phase: f32) -> f32 {
    // Adding this rounds to a whole number, where `round` is a library call on plain x86-64.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    phase - ((phase + ROUNDER) - ROUNDER)
}

/// Taylor's series on the nearest quarter wave: good to 0.02%, and it vectorises.
pub fn sine(phase: f32) -> f32 {
    let phase = wrap(phase);
    let x = TAU * (0.25 - (0.25 - phase.abs()).abs()).copysign(phase);
    let square = x * x;
    x * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// A saw whose jump is smoothed over two frames (polyBLEP), against aliasing.
pub fn saw(phase: f32, step: f32) -> f32 {
    let phase = wrap(phase);
    let nearness = (1.0 - (0.5 - phase.abs()) / step).max(0.0);
    2.0 * phase - (nearness * nearness).copysign(phase)
}

/// The first three partials, the upper two softened.
pub fn square(phase: f32) -> f32 {
    sine(phase) + 0.3 * sine(3.0 * phase) + 0.13 * sine(5.0 * phase)
}

pub fn noise(seed: &mut u32) -> f32 {
    *seed = seed.wrapping_add(1);
    scramble(*seed) as i32 as f32 / i32::MAX as f32
}

/// A two-pole state-variable filter, which stays stable while its cutoff moves.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

#[derive(Clone, Copy)]
pub struct Tuning {
    warp: f32,
    scale: f32,
}

pub struct Filtered {
    pub band: f32,
    pub low: f32,
}

impl Tuning {
    pub fn new(hertz: f32, width: f32) -> Tuning {
        let warp = (PI * (hertz / SAMPLE_RATE as f32).min(0.45)).tan();
        Tuning { warp, scale: 1.0 / (1.0 + warp * (warp + width)) }
    }
}

impl Filter {
    pub fn pass(&mut self, input: f32, Tuning { warp, scale }: Tuning) -> Filtered {
        let band = scale * self.band + scale * warp * (input - self.low);
        let low = self.low + warp * band;
        *self = Filter { band: 2.0 * band - self.band, low: 2.0 * low - self.low };
        Filtered { band, low }
    }
}
