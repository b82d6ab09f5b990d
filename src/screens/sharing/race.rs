//! The text that describes a race against a ghost, while it runs and when it has ended.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::game::Game;
use crate::game::units::STEPS_PER_SECOND;
use crate::language::{decimal, format_thousands, tr};
use crate::replay::{Gap, Ghost};

/// Times are shown to a tenth of a second, so times that differ by less than half of that count as
/// equal.
const TIE_TOLERANCE_STEPS: u64 = STEPS_PER_SECOND as u64 / 20;

/// Returns `Greater` if the player is ahead of the ghost.
fn lead_in_time(gap: Gap) -> Ordering {
    if gap.steps.unsigned_abs() < TIE_TOLERANCE_STEPS { Equal } else { 0.cmp(&gap.steps) }
}

/// Describes the gaps in time and in points, such as "1.5 s ahead" and "300 points behind".
pub fn gap_text(gap: Gap) -> [String; 2] {
    let seconds = decimal(gap.steps.unsigned_abs() as f32 / STEPS_PER_SECOND as f32, 1);
    let time = match lead_in_time(gap) {
        Greater => tr!("{0} s ahead", seconds),
        Equal => tr("Even on time").into(),
        Less => tr!("{0} s behind", seconds),
    };
    let points = format_thousands(gap.points.unsigned_abs());
    let score = match gap.points.cmp(&0) {
        Greater => tr!("{0} {0:point|points} ahead", points),
        Equal => tr("Even on points").into(),
        Less => tr!("{0} {0:point|points} behind", points),
    };
    [time, score]
}

/// Returns the headline and the subtitle for a race that has ended.
pub fn race_result_text(ghost: &Ghost, game: &Game) -> (&'static str, String) {
    let is_cleared = game.levels_cleared() > 0 && game.failure().is_none();
    let (headline, subtitle) = match (is_cleared, ghost.is_cleared) {
        (true, true) => {
            let gap = ghost.gap(game);
            return (headline_for(gap), gap_text(gap).join("  ·  "));
        }
        (true, false) => (tr("You win the race"), tr("The ghost did not clear the level.")),
        (false, true) => (tr("The ghost wins"), tr("You did not clear the level.")),
        (false, false) => (tr("A draw"), tr("Neither of you cleared the level.")),
    };
    (headline, subtitle.into())
}

/// Returns the headline for a race in which both the player and the ghost cleared the level.
fn headline_for(gap: Gap) -> &'static str {
    match (lead_in_time(gap), gap.points.cmp(&0)) {
        (Equal, Equal) => tr("A draw"),
        (Greater, Less) => tr("Faster, but fewer points"),
        (Less, Greater) => tr("More points, but slower"),
        (Greater, _) | (_, Greater) => tr("You win the race"),
        (Less, _) | (_, Less) => tr("The ghost wins"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_race_headline_matches_the_time_and_point_gaps() {
        let cases = [
            (0, 0, "A draw", "Even on time, Even on points"),
            (-5, 0, "A draw", "Even on time, Even on points"),
            (5, 10, "You win the race", "Even on time, 10 points ahead"),
            (-60, 0, "You win the race", "0.5 s ahead, Even on points"),
            (-60, -1, "Faster, but fewer points", "0.5 s ahead, 1 point behind"),
            (60, 10, "More points, but slower", "0.5 s behind, 10 points ahead"),
            (60, 0, "The ghost wins", "0.5 s behind, Even on points"),
            (-5, -10, "The ghost wins", "Even on time, 10 points behind"),
        ];
        for (steps, points, headline, gaps) in cases {
            let gap = Gap { steps, points };
            assert_eq!(headline_for(gap), headline);
            assert_eq!(gap_text(gap).join(", "), gaps);
        }
    }
}
