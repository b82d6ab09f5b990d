//! Copying codes, and opening what is pasted.

mod clip;
mod kept;
mod levels;
mod replay;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, vec2};

pub use clip::Clip;
pub use kept::KeptReplays;
pub use replay::{ReplayCard, gap_text};

use super::Next;
use crate::draw::{self, Rgba, TextStyle, centred, grouped, grown};
use crate::level::Level;
use crate::replay::Shared;
use crate::session::{NewGame, Session};
use crate::ui::Ui;
use crate::voyage::Choices;

const CARD: macroquad::math::Vec2 = vec2(700.0, 420.0);
const PICTURE_WIDTH: f32 = 320.0;

pub fn wants_copy(ui: &Ui) -> bool {
    ui.input.shortcut() == Some(KeyCode::C)
}

pub fn copy(ui: &mut Ui, shared: Shared) {
    let what = match &shared {
        Shared::Levels(set) if set.levels.len() == 1 => "the level",
        Shared::Levels(_) => "the set",
        Shared::Replay(record) if record.can_be_raced() && record.levels.len() == 1 => {
            "a challenge"
        }
        Shared::Replay(_) => "the replay",
        Shared::Voyage(_) => "the voyage",
    };
    match shared.to_text() {
        Ok(code) => {
            ui.inform(format!(
                "Copied {what}: a code of {} characters, for a friend to paste into Carom.",
                grouped(code.len() as u64)
            ));
            ui.copy(code);
        }
        Err(fault) => ui.inform(format!("Could not copy {what}: {fault}.")),
    }
}

/// Nothing starts until the player says so.
pub(super) fn open(shared: Shared, session: &mut Session) -> Next {
    match shared {
        Shared::Levels(set) => Next::push(levels::LevelsCard::new(set)),
        Shared::Replay(record) => Next::push(ReplayCard::new(*record)),
        Shared::Voyage(seed) => Next::new_game(
            session,
            NewGame::voyage(seed, &Choices::shared(session.settings().moves)),
        ),
    }
}

/// A card with a level's picture on its left. Tells whether the player wants to go back, and
/// returns the room under the picture and that on its right.
fn card(ui: &mut Ui, title: &str, level: &Level) -> (bool, Rect, Rect) {
    let inside = centred(ui.canvas.page().center(), CARD);
    ui.card(grown(inside, 22.0));
    let back = ui.heading(title, inside);
    let picture = Rect::new(inside.x, inside.y + 66.0, PICTURE_WIDTH, 210.0);
    ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    ui.canvas.text(
        &level.title,
        vec2(picture.x, picture.bottom() + 22.0),
        TextStyle::bold(20.0).within(picture.w),
    );
    let under = Rect {
        y: picture.bottom() + 40.0,
        h: inside.bottom() - picture.bottom() - 40.0,
        ..picture
    };
    (
        back,
        under,
        Rect::new(picture.right() + 26.0, picture.y, inside.w - picture.w - 26.0, inside.h - 66.0),
    )
}
