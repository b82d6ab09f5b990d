//! What the game asks the system to do, once.

use macroquad::math::Rect;

use super::UsedKey;

/// All but the first are for a browser.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Puts text on the clipboard. With a `notice`, which is what to tell the player if that works,
    /// the answer is [`Copied`](super::SystemEvent::Copied). Without one, it may fail unnoticed.
    Copy {
        text: String,
        notice: Option<String>,
    },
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
    /// Keeps the browser from acting on these keys, until the next such errand.
    ReserveKeys(Vec<UsedKey>),
}
