//! The text over a Versus match.

use macroquad::math::vec2;

use super::text::{HINT_Y, draw_headline, field_point};
use crate::draw::colours::GOLD;
use crate::draw::{TextStyle, centred};
use crate::game::COUNTDOWN_STEPS;
use crate::game::units::{STEPS_PER_SECOND, seconds};
use crate::input::Action;
use crate::language::tr;
use crate::screens::keys::keycap_for_seat;
use crate::session::Session;
use crate::ui::Ui;

/// Draws the countdown before a match, with each player's keys at their own end of the field.
pub fn draw_match_countdown(ui: &mut Ui, session: &Session) {
    let seconds_left = COUNTDOWN_STEPS
        .saturating_sub(session.game().phase_steps())
        .div_ceil(STEPS_PER_SECOND)
        .max(1);
    draw_headline(ui, session, &seconds_left.to_string(), 0.5, TextStyle::bold(72.0).colour(GOLD));
    for (seat, y_fraction) in [(0, HINT_Y), (1, 1.0 - HINT_Y)] {
        let keys = [
            (Action::Left, tr("Move")),
            (Action::Serve, tr("Smash")),
            (Action::Swerve, tr("Swerve")),
        ]
        .map(|(action, label)| (keycap_for_seat(seat, action, ui, session), label));
        let shown = if session.game().rules().moves.is_some() { &keys[..] } else { &keys[..1] };
        ui.canvas
            .keycap_row(shown, centred(field_point(ui, y_fraction), vec2(ui.layout.field.w, 0.0)));
    }
}

/// Announces the end of a match, or the start of sudden death.
pub fn draw_match_announcement(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let match_steps = game.rules().versus.map_or(0, |rules| seconds(rules.length));
    let start_of_sudden_death = match_steps + 1..match_steps + seconds(2);
    if game.is_finished() {
        draw_headline(ui, session, tr("The match is over"), 0.5, TextStyle::bold(48.0));
    } else if start_of_sudden_death.contains(&game.level_totals().play_steps) {
        draw_headline(ui, session, tr("Next goal wins"), 0.5, TextStyle::bold(40.0).colour(GOLD));
    }
}
