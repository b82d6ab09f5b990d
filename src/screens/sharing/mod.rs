//! Sharing levels and replays: copying them as codes, and the cards that show them.

mod gif_export;
mod levels;
mod race;
mod replay;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Next, ScreenId};
use crate::draw;
use crate::draw::{FormFactor, Rgba, TextStyle};
use crate::file::Problem;
use crate::language::tr;
use crate::level::Level;
use crate::platform::shares_links;
use crate::platform::window::PlatformCommand;
use crate::replay::Shared;
use crate::session::Session;
use crate::store::disk::portable_name;
use crate::ui::Ui;

pub use gif_export::GifExport;
pub use levels::{LevelsCard, save_pasted_set};
pub use race::{gap_text, race_result_text};
pub use replay::{ReplayCard, replay_name, save_replay};

const CARD_SIZE: Vec2 = vec2(700.0, 450.0);
const PICTURE_WIDTH: f32 = 320.0;

pub fn wants_copy(ui: &Ui) -> bool {
    ui.input.shortcut() == Some(KeyCode::C)
}

/// Copies something to the clipboard as a code, and tells the player.
pub fn copy(ui: &mut Ui, shared: Shared) {
    let confirmation = match &shared {
        Shared::Levels(set) if set.levels.len() == 1 => tr("The level has been copied."),
        Shared::Levels(_) => tr("The level set has been copied."),
        Shared::Replay(_) => tr("The replay has been copied."),
        Shared::Voyage(_) => tr("The voyage has been copied."),
    };
    let instructions = if shares_links() {
        tr("Paste the link into a message, for a friend to click.")
    } else {
        tr("Paste the code into a message. Your friend can then paste it into Carom.")
    };
    match shared.to_text() {
        Ok(code) => ui.copy(code, Some(format!("{confirmation} {instructions}"))),
        Err(diagnostic) => {
            ui.warn(Problem::with_context(tr("It could not be copied."), diagnostic))
        }
    }
}

/// Opens the replay card for the current game.
pub(super) fn open_record(session: &Session) -> Next {
    session.record().map_or(Next::Stay, |record| Next::Push(ScreenId::ReplayCard(record.into())))
}

/// Shows a card with a level's thumbnail on its left. Returns whether the player wants to go back,
/// the area below the thumbnail, and the area to its right. In a narrow window, that last area is
/// at the bottom instead.
fn show_card(ui: &mut Ui, title: &str, level: &Level) -> (bool, Rect, Rect) {
    let inside = ui.card_or_page(CARD_SIZE, 22.0);
    let wants_back = ui.heading(title, inside);
    let size = match ui.canvas.form {
        FormFactor::Portrait => vec2(inside.w, 130.0),
        FormFactor::Landscape => vec2(PICTURE_WIDTH, 140.0),
        FormFactor::Desktop => vec2(PICTURE_WIDTH, 210.0),
    };
    let picture = Rect::new(inside.x, inside.y + 66.0, size.x, size.y);
    ui.canvas.rounded(picture, 8.0, Rgba::BLACK.faded(0.4));
    draw::thumbnail(&mut ui.canvas, level, picture);
    ui.canvas.text(
        &level.translated_title(),
        vec2(picture.x, picture.bottom() + 22.0),
        TextStyle::bold(20.0).within(picture.w),
    );
    let below = Rect {
        y: picture.bottom() + 40.0,
        h: if ui.is_phone_portrait() { 64.0 } else { 110.0 },
        ..picture
    };
    let beside =
        Rect::new(picture.right() + 26.0, picture.y, inside.w - picture.w - 26.0, inside.h - 66.0);
    (
        wants_back,
        below,
        if ui.is_phone_portrait() { Rect { y: below.bottom() + 8.0, ..inside } } else { beside },
    )
}

/// Makes the browser download a file.
pub fn download(ui: &mut Ui, name: &str, extension: &str, bytes: Vec<u8>) {
    let name = portable_name(if name.is_empty() { "Carom" } else { name });
    ui.send_command(PlatformCommand::Download { name: format!("{name}.{extension}"), bytes });
}
