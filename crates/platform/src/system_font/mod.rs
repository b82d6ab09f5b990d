//! Draws text with the system's fonts, for characters that the game's own font lacks.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod backend;

pub use backend::{paint, width_in_ems};

/// The height of a [`TextPicture`], in ems. One em is the font size.
pub const HEIGHT_EMS: f32 = 1.6;
/// The distance from the top of the picture to the text's baseline.
pub const BASELINE_EMS: f32 = 1.15;

/// A picture of one line of white text.
pub struct TextPicture {
    pub width: u32,
    pub height: u32,
    /// The red, green, blue and alpha of each pixel. The colours are not premultiplied.
    pub pixels: Vec<u8>,
}

impl TextPicture {
    fn blank(text: &str, is_bold: bool, size: f32) -> TextPicture {
        let width = (width_in_ems(text, is_bold) * size).ceil() as u32 + 1;
        let height = (HEIGHT_EMS * size).ceil() as u32;
        TextPicture { width, height, pixels: vec![0; (width * height * 4) as usize] }
    }
}
