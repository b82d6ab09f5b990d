//! Choosing the theme to draw with.

use std::sync::Arc;

use super::{Notice, Session};
use crate::level::Palette;
use crate::level::theme::Theme;

impl Session {
    /// Returns the theme of the current level.
    pub fn theme(&self) -> &Arc<Theme> {
        self.theme_of(self.setup().palette(self.game()))
    }

    pub fn theme_of(&self, palette: Palette) -> &Arc<Theme> {
        self.store.themes().get(&self.settings().theme, palette)
    }

    /// Reloads the player's theme files if they have changed, and reports any errors in them.
    pub fn reload_themes(&mut self) {
        let errors = self.store.refresh_themes();
        self.store.check_chosen_theme();
        self.notices.extend(errors.iter().map(|error| Notice::Error(error.to_string())));
    }
}
