//! The text that is drawn over or below the field: at the serve, during a lesson, after a lost life
//! and at the end of a game.

mod instruction;
mod lesson;
mod serve;
mod text;
mod versus;

use super::cleared;
use crate::draw::colours::BAD;
use crate::draw::{TextStyle, ease_out, ease_out_back};
use crate::game::Phase;
use crate::input::Action;
use crate::language::tr;
use crate::session::Session;
use crate::ui::Ui;
use serve::{draw_chapter_card, draw_serve_text};
use text::{draw_headline, draw_key_hints};
use versus::{draw_match_announcement, draw_match_countdown};

pub use instruction::Instruction;
pub use serve::is_before_chapter_start;

/// How long the level-cleared card takes to finish its animation.
const CLEARED_ANIMATION_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct Banner {
    /// The current phase, and the seconds since it began.
    phase_and_age: Option<(Phase, f32)>,
}

impl Banner {
    pub fn is_animating(&self) -> bool {
        self.phase_and_age.is_some_and(|(phase, age)| {
            matches!(phase, Phase::Cleared | Phase::Won) && age < CLEARED_ANIMATION_SECONDS
        })
    }

    pub fn draw(&mut self, ui: &mut Ui, session: &Session) {
        let phase = session.game().phase();
        let age = match self.phase_and_age {
            Some((previous_phase, age)) if previous_phase == phase => age + ui.seconds,
            _ => 0.0,
        };
        self.phase_and_age = Some((phase, age));
        // Draw no text while the collision lens is on, because it would hide the lens's drawing.
        if session.lens() {
            return;
        }
        let text_scale = if ui.canvas.style.options.reduced_motion {
            1.0
        } else {
            0.6 + 0.4 * ease_out_back(age / 0.4)
        };
        let opacity = ease_out(age / 0.25);
        if let Some(instruction) = Instruction::current(ui, session) {
            ui.faded(opacity, |ui| instruction.draw(ui));
        }
        ui.faded(opacity, |ui| match phase {
            Phase::Serve if session.game().is_versus() => draw_match_countdown(ui, session),
            Phase::Play | Phase::Won if session.game().is_versus() => {
                draw_match_announcement(ui, session)
            }
            Phase::Serve => {
                let shows_card = draw_chapter_card(ui, session, age);
                if !shows_card {
                    draw_serve_text(ui, session);
                }
            }
            Phase::Play | Phase::Dying | Phase::Choosing => {}
            Phase::LifeLost => draw_life_lost(ui, session, text_scale),
            Phase::Over => draw_headline(
                ui,
                session,
                tr("Game over"),
                0.5,
                TextStyle::bold(48.0).scaled(text_scale),
            ),
            Phase::Cleared | Phase::Won if session.game().level().is_empty() => draw_headline(
                ui,
                session,
                tr("This level has nothing to break"),
                0.5,
                TextStyle::bold(26.0),
            ),
            Phase::Cleared | Phase::Won => cleared::draw_card(ui, session, age),
        });
    }
}

fn draw_life_lost(ui: &mut Ui, session: &Session, text_scale: f32) {
    let lives_text = match session.game().lives() {
        0 => tr("No lives left").into(),
        1 => tr("Last life").into(),
        lives => tr!("{0} {0:life|lives} left", lives),
    };
    if let Some(failure) = session.game().failure() {
        draw_headline(ui, session, cleared::failure_text(failure), 0.62, TextStyle::bold(20.0));
    }
    let paleness = if ui.canvas.style.has_bright_field { 0.85 } else { 0.45 };
    draw_headline(
        ui,
        session,
        &lives_text,
        0.7,
        TextStyle::bold(34.0).colour(BAD.paler(paleness)).scaled(text_scale),
    );
    draw_key_hints(
        ui,
        session,
        &[(Action::Rewind, tr("Hold to rewind")), (Action::Retry, tr("Retry"))],
        0.78,
    );
}
