//! The installed fonts. `cosmic-text` finds one for each script, and shapes the text.

use std::cell::RefCell;

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Weight};

use super::{BASELINE_EMS, TextPicture};

/// Text is measured at this size in pixels, which is large enough that rounding does not matter.
const MEASURING_SIZE: f32 = 100.0;

thread_local! {
    /// Finding the fonts takes a while, so it happens only when a character first needs them.
    static FONTS: RefCell<FontSystem> = RefCell::new(FontSystem::new());
}

/// Chooses and positions the glyphs for `text`. Returns `None` if no font is installed.
fn shape(fonts: &mut FontSystem, text: &str, is_bold: bool, size: f32) -> Option<Buffer> {
    if fonts.db().is_empty() {
        return None;
    }
    let weight = if is_bold { Weight::BOLD } else { Weight::NORMAL };
    let mut buffer = Buffer::new_empty(Metrics::new(size, size));
    buffer.set_text(text, &Attrs::new().weight(weight), Shaping::Advanced, None);
    buffer.shape_until_scroll(fonts, false);
    Some(buffer)
}

pub fn width_in_ems(text: &str, is_bold: bool) -> f32 {
    let buffer = FONTS.with_borrow_mut(|fonts| shape(fonts, text, is_bold, MEASURING_SIZE));
    let width = buffer.and_then(|buffer| Some(buffer.layout_runs().next()?.line_w));
    width.unwrap_or_default() / MEASURING_SIZE
}

/// Paints `text` with a font size of `size` pixels.
pub fn paint(text: &str, is_bold: bool, size: f32) -> Option<TextPicture> {
    let mut picture = TextPicture::blank(text, is_bold, size);
    FONTS.with_borrow_mut(|fonts| {
        let mut buffer = shape(fonts, text, is_bold, size)?;
        let baseline = buffer.layout_runs().next()?.line_y;
        let shift = (BASELINE_EMS * size - baseline).round() as i32;
        let white = Color::rgb(255, 255, 255);
        buffer.draw(fonts, &mut SwashCache::new(), white, |x, y, _, _, colour| {
            set_pixel(&mut picture, x, y + shift, colour.as_rgba());
        });
        Some(picture)
    })
}

/// Sets a pixel, but only if that makes it more opaque, because glyphs can overlap.
fn set_pixel(picture: &mut TextPicture, x: i32, y: i32, colour: [u8; 4]) {
    let is_inside =
        (0..picture.width as i32).contains(&x) && (0..picture.height as i32).contains(&y);
    if !is_inside {
        return;
    }
    let start = 4 * (y * picture.width as i32 + x) as usize;
    let pixel = &mut picture.pixels[start..start + 4];
    if colour[3] > pixel[3] {
        pixel.copy_from_slice(&colour);
    }
}
