//! The browser's own text, which `web/text.js` draws.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{BASELINE_EMS, TextPicture};
use crate::browser::call;

pub fn width_in_ems(text: &str, is_bold: bool) -> f32 {
    call("measureText", (text, is_bold)).unwrap_or_default()
}

/// Paints `text` with a font size of `size` pixels.
pub fn paint(text: &str, is_bold: bool, size: f32) -> Option<TextPicture> {
    let blank = TextPicture::blank(text, is_bold, size);
    let baseline = (BASELINE_EMS * size).round();
    let request = (text, is_bold, [size, blank.width as f32, blank.height as f32, baseline]);
    let pixels = BASE64_STANDARD.decode(call::<String>("paintText", request).ok()?).ok()?;
    Some(TextPicture { pixels, ..blank })
}
