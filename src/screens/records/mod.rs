//! The Records screen: scores, replays, achievements and statistics.

mod lifetime;
mod replays;
mod scores;

use super::tabs::TabbedScreen;
use crate::language::msg;
use crate::session::Session;

pub use scores::ScoresTab;

pub fn records_screen(session: &Session, scores: ScoresTab) -> TabbedScreen {
    TabbedScreen::new(msg("Records"))
        .with_tab(msg("Scores"), scores)
        .with_tab(msg("Replays"), replays::ReplaysTab::new(session))
        .with_tab(msg("Achievements"), lifetime::AchievementsTab::default())
        .with_tab(msg("Statistics"), lifetime::StatisticsTab::default())
}
