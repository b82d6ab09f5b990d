//! What the game asks the system to do, once.

use macroquad::math::Rect;

/// All but the first are for a browser.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Copy(String),
    /// On the system's own keyboard. The answer is [`Entered`](super::WindowEvent::Entered).
    Edit(String),
    /// With this heading. The answer is [`Pasted`](super::WindowEvent::Pasted).
    AskToPaste(String),
    /// The answer is [`Dropped`](super::WindowEvent::Dropped).
    ChooseFile,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// The lines on the screen and their places in screen pixels, for whatever reads the page.
    Describe(Vec<(String, Rect)>),
}
