//! Waveforms and the filter. A phase is measured in cycles, and a step in cycles per audio frame.

use std::f32::consts::{PI, TAU};

use super::hash;
use crate::sound::SAMPLE_RATE;

/// Wraps a phase into the range -0.5 to 0.5.
pub fn wrap(phase: f32) -> f32 {
    // Adding and then subtracting this constant rounds to a whole number. It is faster than
    // `round`, which is a library call on baseline x86-64.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    phase - ((phase + ROUNDER) - ROUNDER)
}

/// Approximates a sine with a Taylor series on the nearest quarter wave. The result is accurate to
/// 0.02%, and the compiler can vectorise it.
pub fn sine(phase: f32) -> f32 {
    let phase = wrap(phase);
    let x = TAU * (0.25 - (0.25 - phase.abs()).abs()).copysign(phase);
    let square = x * x;
    x * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// A sawtooth wave whose jump is smoothed over two frames (polyBLEP) to reduce aliasing.
pub fn saw(phase: f32, step: f32) -> f32 {
    let phase = wrap(phase);
    let nearness_to_jump = (1.0 - (0.5 - phase.abs()) / step).max(0.0);
    2.0 * phase - (nearness_to_jump * nearness_to_jump).copysign(phase)
}

/// Approximates a square wave with its first three partials, the upper two slightly reduced.
pub fn square(phase: f32) -> f32 {
    sine(phase) + 0.3 * sine(3.0 * phase) + 0.13 * sine(5.0 * phase)
}

pub fn noise(seed: &mut u32) -> f32 {
    *seed = seed.wrapping_add(1);
    hash(*seed) as i32 as f32 / i32::MAX as f32
}

/// A two-pole state-variable filter, which stays stable while its cutoff moves.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

#[derive(Clone, Copy)]
pub struct FilterCoefficients {
    /// The cutoff frequency, prewarped for the bilinear transform.
    warp: f32,
    scale: f32,
}

pub struct FilterOutput {
    pub band: f32,
    pub low: f32,
}

impl FilterCoefficients {
    pub fn new(hertz: f32, width: f32) -> FilterCoefficients {
        // The cutoff must stay below half the sample rate, where the tangent is infinite.
        let warp = (PI * (hertz / SAMPLE_RATE as f32).min(0.45)).tan();
        FilterCoefficients { warp, scale: 1.0 / (1.0 + warp * (warp + width)) }
    }
}

impl Filter {
    pub fn process(&mut self, input: f32, coefficients: FilterCoefficients) -> FilterOutput {
        let FilterCoefficients { warp, scale } = coefficients;
        let band = scale * self.band + scale * warp * (input - self.low);
        let low = self.low + warp * band;
        *self = Filter { band: 2.0 * band - self.band, low: 2.0 * low - self.low };
        FilterOutput { band, low }
    }
}
