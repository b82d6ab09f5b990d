//! Choosing the theme to draw with.

use std::sync::Arc;

use strum::VariantArray;

use super::{Notice, Session};
use crate::game::Game;
use crate::level::Palette;
use crate::replay::Setup;
use crate::theme::Theme;

/// Levels that name no palette cycle through the palettes, changing after this many levels.
const LEVELS_PER_PALETTE: usize = 5;

/// Returns the palette of the level that `game` is on.
pub fn palette_of(setup: &Setup, game: &Game) -> Palette {
    let group = (setup.level_number(game) - 1) / LEVELS_PER_PALETTE;
    game.level().palette.unwrap_or(Palette::VARIANTS[group % Palette::VARIANTS.len()])
}

impl Session {
    /// Returns the theme of the current level.
    pub fn theme(&self) -> &Arc<Theme> {
        self.theme_of(palette_of(self.setup(), self.game()))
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
