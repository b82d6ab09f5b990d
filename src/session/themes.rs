//! Which theme is on show.

use std::sync::Arc;

use strum::VariantArray;

use super::{Notice, Session};
use crate::level::Palette;
use crate::theme::Theme;

/// Each level in a set with no palettes of its own shares one with this many neighbours.
const LEVELS_PER_PALETTE: usize = 5;

impl Session {
    /// That of the level on the field.
    pub fn theme(&self) -> &Arc<Theme> {
        let turn = (self.setup().level_number(self.game()) - 1) / LEVELS_PER_PALETTE;
        self.theme_of(
            self.game()
                .level()
                .palette
                .unwrap_or(Palette::VARIANTS[turn % Palette::VARIANTS.len()]),
        )
    }

    pub fn theme_of(&self, place: Palette) -> &Arc<Theme> {
        self.store.themes().get(&self.settings().theme, place)
    }

    /// Takes in any change to the player's own themes.
    pub fn follow_theme_files(&mut self) {
        let errors = self.store.refresh_themes();
        self.notices.extend(errors.iter().map(|error| Notice::Trouble(error.to_string())));
    }
}
