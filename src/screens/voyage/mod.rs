//! The screens of a voyage, from its start menu to its summary.

mod build;
mod cards;
mod choose;
mod logbook;
mod menu;
mod route_map;
mod summary;
mod victory;

use macroquad::math::Rect;

pub use build::BuildScreen;
pub use choose::ChoiceScreen;
pub use logbook::logbook_screen;
pub use menu::VoyageMenu;
pub use summary::{VoyageSummaryScreen, draw_progress_bar};
pub use victory::VictoryScreen;

use crate::draw::TextStyle;
use crate::draw::colours::BAD;
use crate::game::voyage::{Clause, Decision, UnlockRequirement};
use crate::game::{Game, Phase};
use crate::language::tr;
use crate::session::ACHIEVEMENTS;
use crate::ui::Ui;

/// Draws each clause (one sentence of an upgrade's description) as its own paragraph, from the top
/// of `area`. The text shrinks to fit. A drawback is drawn in red.
pub fn draw_clauses(ui: &mut Ui, clauses: &[Clause], area: Rect, style: TextStyle) {
    const PARAGRAPH_GAP: f32 = 3.0;
    let mut texts = Vec::new();
    for Clause { text, is_drawback } in clauses {
        texts.push(if *is_drawback { tr!("Drawback: {0}", text) } else { text.clone() });
    }
    let style = ui.canvas.fitted(style, |canvas, style| {
        let lines: usize =
            texts.iter().map(|text| canvas.wrap(text, area.w, style, usize::MAX).len()).sum();
        let gaps_height = PARAGRAPH_GAP * (texts.len() as f32 - 1.0);
        lines as f32 * canvas.line_height(style) + gaps_height <= area.h
    });
    let mut area = area;
    for (text, clause) in texts.iter().zip(clauses) {
        let style = if clause.is_drawback { style.colour(BAD.paler(0.45)) } else { style };
        let height = ui.canvas.paragraph(text, area, style);
        area.y += PARAGRAPH_GAP + height;
    }
}

/// Joins the clauses into one line of text.
pub fn join_clauses(clauses: &[Clause]) -> String {
    let texts: Vec<_> = clauses.iter().map(|clause| clause.text.as_str()).collect();
    texts.join(" ")
}

/// Returns what the player must do to unlock something.
pub fn unlock_requirement_text(requirement: &UnlockRequirement) -> String {
    match requirement {
        UnlockRequirement::Voyages(count) => tr!("Play {0} {0:voyage|voyages}", count),
        UnlockRequirement::Stars(count) => tr!("Win {0} {0:star|stars} in the campaign", count),
        UnlockRequirement::Experience(points) => tr!("Earn {0} experience on voyages", points),
        UnlockRequirement::Achievement(id) => {
            let achievement = ACHIEVEMENTS.iter().find(|achievement| achievement.id == id);
            achievement.map_or("", |achievement| tr(achievement.description)).into()
        }
    }
}

/// Returns whether the player has just won the voyage, and must choose between finishing it and
/// continuing in endless play.
pub fn is_at_ending(game: &Game) -> bool {
    game.phase() == Phase::Choosing
        && game.voyage().is_some_and(|voyage| voyage.decision() == Decision::Ending)
}
