//! Colours with premultiplied alpha.
//!
//! Premultiplying lets normal and additive drawing share one blend mode, and so one draw call.
//! A colour with zero alpha is added to whatever is under it.

use macroquad::math::{Vec4, vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba(pub Vec4);

impl Rgba {
    pub const WHITE: Rgba = Rgba::hex(0xffffff);
    pub const BLACK: Rgba = Rgba::hex(0);

    pub const fn hex(rgb: u32) -> Rgba {
        let [_, r, g, b] = rgb.to_be_bytes();
        Rgba(vec4(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0))
    }

    pub fn faded(self, opacity: f32) -> Rgba {
        Rgba(self.0 * opacity.clamp(0.0, 1.0))
    }

    /// Returns this colour for additive blending, which only ever brightens what is under it.
    pub fn additive(self, strength: f32) -> Rgba {
        Rgba((self.0.truncate() * strength.max(0.0)).extend(0.0))
    }

    /// Multiplies the red, green and blue by `brightness`, and keeps the opacity.
    pub fn with_brightness(self, brightness: f32) -> Rgba {
        Rgba((self.0.truncate() * brightness).extend(self.0.w))
    }

    pub fn mix(self, other: Rgba, amount: f32) -> Rgba {
        Rgba(self.0.lerp(other.0, amount.clamp(0.0, 1.0)))
    }

    /// Returns how bright the colour looks, from 0 to 1.
    pub fn luma(self) -> f32 {
        self.0.dot(vec4(0.3, 0.59, 0.11, 0.0))
    }

    pub fn paler(self, amount: f32) -> Rgba {
        self.mix(Rgba::WHITE, amount)
    }

    pub fn rgb(self) -> [f32; 3] {
        self.0.truncate().to_array()
    }

    #[inline]
    pub fn bytes(self) -> [u8; 4] {
        let scaled = self.0 * 255.0 + 0.5;
        [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
    }
}
