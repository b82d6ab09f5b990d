//! One-off commands from the game to the system.

use macroquad::math::Rect;

use super::UsedKey;

/// A text field that is on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct TextField {
    /// A new ID is used each time that a field is opened.
    pub id: u32,
    pub label: String,
    pub text: String,
    pub max_chars: usize,
    /// The field's rectangle, in screen pixels.
    pub area: Rect,
}

/// A request to the system. `Copy` and `AskToPaste` work everywhere, and the rest only in a browser.
#[derive(Clone, Debug, PartialEq)]
pub enum PlatformCommand {
    /// Puts text on the clipboard. `notice` is the message to show if that succeeds. If there is a
    /// notice, the result arrives as [`Copied`](super::SystemEvent::Copied). Otherwise a failure is
    /// ignored.
    Copy {
        text: String,
        notice: Option<String>,
    },
    /// Places a native text field over the game's text field, so that a tap opens the on-screen
    /// keyboard. Each change arrives as [`TextEntered`](super::WindowEvent::TextEntered).
    ShowTextField(Option<TextField>),
    /// If true, the system's Back button acts as Esc instead of leaving the game.
    InterceptBackButton(bool),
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
    SetScreenReaderText {
        language: &'static str,
        lines: Vec<(String, Rect)>,
    },
    /// Stops the browser from acting on these keys, until the next `ReserveKeys`.
    ReserveKeys(Vec<UsedKey>),
}
