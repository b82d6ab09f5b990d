//! One-off commands from the game to the system.

use macroquad::math::Rect;

use super::UsedKey;

/// Only a browser carries out the commands other than `Copy`.
#[derive(Clone, Debug, PartialEq)]
pub enum PlatformCommand {
    /// Puts text on the clipboard. `notice` is the message to show if that succeeds. If there is a
    /// notice, the result arrives as [`Copied`](super::SystemEvent::Copied). Otherwise a failure is
    /// ignored.
    Copy {
        text: String,
        notice: Option<String>,
    },
    /// Lets the player edit this text with the system's on-screen keyboard. The result arrives as
    /// [`Entered`](super::WindowEvent::Entered).
    Edit(String),
    /// Shows a paste dialog with this heading. The result arrives as
    /// [`Pasted`](super::WindowEvent::Pasted).
    AskToPaste(String),
    /// Shows a file chooser. The result arrives as [`Dropped`](super::WindowEvent::Dropped).
    ChooseFile,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Gives screen readers the lines of text on the screen, with their rectangles in screen
    /// pixels. `language` is a code such as `de`.
    Describe {
        language: &'static str,
        lines: Vec<(String, Rect)>,
    },
    /// Stops the browser from acting on these keys, until the next `ReserveKeys`.
    ReserveKeys(Vec<UsedKey>),
}
