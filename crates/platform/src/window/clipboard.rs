//! The desktop clipboard, through arboard. miniquad's own does nothing on macOS, and can hang on
//! X11.

use super::CopyError;

/// On X11 the copied text stays available only while this exists, or a clipboard manager runs.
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
