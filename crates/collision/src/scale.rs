//! From floats to whole units, and back.

use crate::{Motion, Rect};

/// The number of whole units in one pixel, for a game that measures in `f32`.
///
/// Keep the rectangles in units, and turn them into pixels only to draw. At 256 units a
/// pixel, results are exact for two million pixels each way.
///
/// ```
/// use carom_collision::{Scale, slide};
///
/// const SCALE: Scale = Scale(256);
/// let wall = SCALE.rect(20.25, 0.0, 8.0, 8.0);
/// let moved = slide(SCALE.rect(0.0, 0.0, 4.5, 4.5), SCALE.motion(99.0, 0.75), &[wall]);
/// assert_eq!(SCALE.pixels(moved.rect), [15.75, 0.75, 4.5, 4.5]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub i32);

impl Scale {
    /// Converts pixels to the nearest whole number of units. NaN gives 0.
    pub const fn units(self, pixels: f32) -> i32 {
        let units = pixels as f64 * self.0 as f64;
        (units + 0.5_f64.copysign(units)) as i32
    }

    /// Converts a rectangle to units. It rounds the edges and not the size, so that tiles that touch
    /// in pixels also touch in units.
    pub const fn rect(self, x: f32, y: f32, w: f32, h: f32) -> Rect {
        let (left, top) = (self.units(x), self.units(y));
        Rect::new(
            left,
            top,
            self.units(x + w).saturating_sub(left),
            self.units(y + h).saturating_sub(top),
        )
    }

    /// Converts a motion from pixels to units.
    pub const fn motion(self, dx: f32, dy: f32) -> Motion {
        Motion::new(self.units(dx), self.units(dy))
    }

    /// Converts a rectangle to `[x, y, w, h]` in pixels.
    pub fn pixels(self, Rect { x, y, w, h }: Rect) -> [f32; 4] {
        [x, y, w, h].map(|units| (f64::from(units) / f64::from(self.0)) as f32)
    }
}
