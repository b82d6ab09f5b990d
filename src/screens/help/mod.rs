//! The Help screen. It opens with the goal of the game, and demonstrates each move, brick and
//! enemy.

mod basics;
mod entries;
mod entry_grid;

use super::tabs::TabbedScreen;
use crate::language::msg;
use entry_grid::EntryGrid;

pub fn help_screen() -> TabbedScreen {
    TabbedScreen::new(msg("Help"))
        .with_tab(msg("Basics"), basics::BasicsTab::default())
        .with_tab(msg("Moves"), EntryGrid::new(entries::move_entries, 150.0, 1))
        .with_tab(msg("Bricks"), EntryGrid::new(entries::brick_entries, 116.0, 2))
        .with_tab(msg("Enemies"), EntryGrid::new(entries::enemy_entries, 116.0, 2))
        .with_tab(msg("Bonuses"), EntryGrid::new(entries::bonus_entries, 76.0, 2))
        .with_tab(msg("Scoring"), EntryGrid::new(entries::scoring_entries, 94.0, 2))
        .with_tab(msg("Voyage"), EntryGrid::new(entries::voyage_entries, 116.0, 2))
}
