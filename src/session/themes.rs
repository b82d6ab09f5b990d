//! Which theme is on show.

use std::sync::Arc;

use strum::VariantArray;

use super::{Notice, Session};
use crate::game::Game;
use crate::level::Palette;
use crate::replay::Setup;
use crate::theme::Theme;

/// Each level in a set with no palettes of its own shares one with this many neighbours.
const LEVELS_PER_PALETTE: usize = 5;

/// Where the level that `game` is on is set.
pub fn place_of(setup: &Setup, game: &Game) -> Palette {
    let turn = (setup.level_number(game) - 1) / LEVELS_PER_PALETTE;
    game.level().palette.unwrap_or(Palette::VARIANTS[turn % Palette::VARIANTS.len()])
}

impl Session {
    /// That of the level on the field.
    pub fn theme(&self) -> &Arc<Theme> {
        self.theme_of(place_of(self.setup(), self.game()))
    }

    pub fn theme_of(&self, place: Palette) -> &Arc<Theme> {
        self.store.themes().get(&self.settings().theme, place)
    }

    /// Takes in any change to the player's own themes.
    pub fn follow_theme_files(&mut self) {
        let errors = self.store.refresh_themes();
        self.store.check_chosen_theme();
        self.notices.extend(errors.iter().map(|error| Notice::Trouble(error.to_string())));
    }
}
