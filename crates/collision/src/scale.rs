//! Converts between pixels, as floats, and the whole units that collision uses.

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
    ///
    /// A size that is NaN or negative becomes 0. A rectangle that is too large for an `i32` is cut
    /// down to the part around the origin.
    pub const fn rect(self, x: f32, y: f32, w: f32, h: f32) -> Rect {
        let (x, w) = self.span(x, w);
        let (y, h) = self.span(y, h);
        Rect::new(x, y, w, h)
    }

    /// Like [`rect`](Scale::rect), but returns `None` for a value that is NaN, or for a result that
    /// [`Rect::checked`] refuses.
    ///
    /// ```
    /// # use carom_collision::Scale;
    /// assert!(Scale(256).checked_rect(0.0, 0.0, 0.5, 0.5).is_some());
    /// assert!(Scale(256).checked_rect(0.0, 0.0, 0.001, f32::NAN).is_none());
    /// ```
    pub fn checked_rect(self, x: f32, y: f32, w: f32, h: f32) -> Option<Rect> {
        let Rect { x, y, w, h } = self.rect(x, y, w, h);
        Rect::checked(x, y, w, h)
    }

    /// Converts a start and a size on one axis.
    const fn span(self, start: f32, size: f32) -> (i32, i32) {
        const HALF_RANGE: i32 = 1 << 30;
        let first = self.units(start);
        if size.is_nan() || size < 0.0 {
            return (first, 0);
        }
        let last = self.units(start + size);
        if let Some(size) = last.checked_sub(first) {
            return (first, size);
        }
        let first = if first < -HALF_RANGE { -HALF_RANGE } else { first };
        let last = if last >= HALF_RANGE { HALF_RANGE - 1 } else { last };
        (first, last.saturating_sub(first))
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
