//! The instructions that teach the smash, the swerve and the strike during play.

use super::Instruction;
use crate::autoplay::Technique;
use crate::draw::colours::GOLD;
use crate::draw::{Keycap, TextStyle};
use crate::input::{Action, Device};
use crate::language::tr;
use crate::screens::keys::{keycap_for, keycap_for_technique};
use crate::session::{Lesson, Session};
use crate::ui::Ui;

/// Returns the current lesson's instruction. If the player has caught a strike, or has filled their charge for the
/// first time, this explains how to strike instead.
pub fn lesson_instruction(ui: &Ui, session: &Session) -> Option<Instruction> {
    let live = session.live()?;
    let game = session.game();
    let player = session.game().player();
    let is_touch = ui.input.device == Device::Touch;
    let strike_key = keycap_for_technique(Technique::Strike, ui, session);
    let is_first_charge = live.shows_strike_tip();
    let strike_hint = match game.rules().moves {
        Some(_) if is_first_charge && is_touch => {
            ("".into(), tr("Your charge is full. Tap Strike to fire upward."))
        }
        Some(_) if is_first_charge => {
            (strike_key, tr("Your charge is full. Press this briefly to strike."))
        }
        Some(_) if is_touch => ("".into(), tr("Move under a brick, and tap the Strike button.")),
        Some(_) => (strike_key, tr("Move under a brick, and press this briefly to strike.")),
        None => (keycap_for(Action::Serve, ui, session), tr("Move under a brick, and strike.")),
    };
    let key = |action| keycap_for(action, ui, session);
    let explains_strike = is_first_charge || player.strikes > 0;
    let lesson = live.lesson().filter(|_| !explains_strike);
    let (keycap, text): (Keycap, _) = match lesson {
        None if explains_strike => strike_hint,
        None => return None,
        Some((lesson, done)) if done == lesson.goal() => ("".into(), tr("Well done!")),
        Some((Lesson::Smash, _)) if is_touch => {
            ("".into(), tr("To smash, tap as the ring closes. A second finger works too."))
        }
        Some((Lesson::Smash, _)) => {
            (key(Action::Serve), tr("To smash, press this as the ring closes."))
        }
        Some((Lesson::Swerve, _)) if is_touch => {
            ("".into(), tr("To curve a rising ball toward you, drag down and hold."))
        }
        Some((Lesson::Swerve, _)) => {
            (key(Action::Swerve), tr("To curve a rising ball toward you, hold this."))
        }
        Some((Lesson::Strike, _)) if player.can_strike() => strike_hint,
        Some((Lesson::Strike, _)) => {
            ("".into(), tr("Hit bricks to fill your charge for a strike."))
        }
    };
    let style = TextStyle::bold(15.0).colour(GOLD.paler(0.5));
    Some(Instruction { keycap, text: text.into(), style, lesson })
}
