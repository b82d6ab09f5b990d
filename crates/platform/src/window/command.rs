//! One-off commands from the game to the system.

use macroquad::math::Rect;

use super::UsedKey;

/// A text field that is on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    /// Differs for each field that is opened.
    pub id: u32,
    pub label: String,
    pub text: String,
    pub max_chars: usize,
    /// In screen pixels.
    pub area: Rect,
}

/// Only a browser carries out the commands other than `Copy` and `AskToPaste`.
#[derive(Clone, Debug, PartialEq)]
pub enum PlatformCommand {
    /// Puts text on the clipboard. `notice` is the message to show if that succeeds. If there is a
    /// notice, the result arrives as [`Copied`](super::SystemEvent::Copied). Otherwise a failure is
    /// ignored.
    Copy {
        text: String,
        notice: Option<String>,
    },
    /// Puts a text field of the system's own over the game's, so that a tap opens the on-screen
    /// keyboard. Each change arrives as [`Entered`](super::WindowEvent::Entered).
    ShowTextField(Option<TextField>),
    /// Says whether the system's Back button should act as Esc, and not leave the game.
    CatchBack(bool),
    /// Reads the clipboard. A browser shows a paste dialog with this heading. The result arrives as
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
