//! The desktop clipboard, through arboard. miniquad's clipboard does nothing on macOS, and can hang
//! on X11.

use super::CopyError;

/// The connection to the clipboard. It is kept open, because on X11 the copied text is lost when it
/// closes, unless a clipboard manager is running.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn text(&mut self) -> String {
        self.open().and_then(arboard::Clipboard::get_text).unwrap_or_default()
    }

    pub fn set_text(&mut self, text: String) -> Result<(), CopyError> {
        let result = self.open().and_then(|clipboard| clipboard.set_text(text));
        result.map_err(|error| match error {
            arboard::Error::ClipboardOccupied => CopyError::Busy,
            _ => CopyError::Unavailable,
        })
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(clipboard))
    }
}
