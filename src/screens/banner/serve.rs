//! The text before a serve: the level's title and hint, the chapter card, and how to serve.

use macroquad::math::{Rect, Vec2, vec2};

use super::Instruction;
use super::text::{HINT_Y, LEVEL_KIND_Y, TITLE_Y, draw_headline, draw_title};
use crate::draw::colours::GOLD;
use crate::draw::{FIELD_SIZE, TextStyle, centred, ease_out, in_pixels};
use crate::game::Game;
use crate::game::units::format_time;
use crate::input::Action;
use crate::language::{format_thousands, tr};
use crate::level::Level;
use crate::screens::keys::keycap_for;
use crate::session::Session;
use crate::ui::Ui;

const CHAPTER_CARD_SECONDS: f32 = 6.0;
/// The space between the chapter card's text and its edge.
const CHAPTER_CARD_PADDING: Vec2 = vec2(10.0, 5.0);
const CHAPTER_NAME_HEIGHT: f32 = 26.0;
/// The highest position of the chapter card's top edge, as a fraction of the field's height.
const CHAPTER_CARD_TOP: f32 = 0.55;
/// The lowest position of the chapter card's bottom edge, which is just above the serve's arrow.
const CHAPTER_CARD_BOTTOM: f32 = 0.76;
/// On a phone held sideways, the card covers the HUD's left side, except this much for the title.
const PHONE_HEADING_HEIGHT: f32 = 58.0;
/// The hint is drawn on the field only if the bricks end above this fraction of its height.
const HINT_TOP: f32 = HINT_Y - 0.025;

/// Says how to serve. A hint that would hide bricks on the field is shown here instead, since the
/// HUD lists the key that serves too.
pub fn serve_instruction(ui: &Ui, session: &Session) -> Instruction {
    let keycap = keycap_for(Action::Serve, ui, session);
    let displaced_hint = hint(session).filter(|_| !has_room_for_hint(session.game().level()));
    let text = if keycap.is_blank() {
        tr("No key serves. Click to serve, or choose a key in Settings.")
    } else if let Some((text, style)) = displaced_hint {
        return Instruction { keycap: "".into(), text, style, lesson: None };
    } else if session.game().is_aiming_serve() {
        tr("Serve the ball. Move to aim it")
    } else {
        tr("Serve")
    };
    Instruction { keycap, text: text.into(), style: TextStyle::plain(15.0), lesson: None }
}

/// Draws the text before a serve: a title, the kind of level, and a hint or the player's best.
pub fn draw_serve_text(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let heading = TextStyle::bold(32.0);
    let level = game.level();
    let has_begun = game.level_totals().play_steps > 0;
    match session.live().filter(|live| live.runs().len() > 1) {
        Some(live) => draw_headline(
            ui,
            session,
            &tr!("Player {0}", live.turn() + 1),
            TITLE_Y,
            heading.colour(GOLD),
        ),
        None if has_begun => {}
        None if level.title.is_empty() => {
            draw_title(ui, session, &tr!("Level {0}", session.setup().level_number(game)), heading)
        }
        None => draw_title(ui, session, &level.translated_title(), heading),
    }
    let kind = match &level.guardian {
        Some(_) => tr("GUARDIAN"),
        None if level.is_bonus => tr("BONUS ROUND  ·  YOU CANNOT LOSE A LIFE"),
        None => "",
    };
    if !has_begun && !kind.is_empty() {
        draw_headline(ui, session, kind, LEVEL_KIND_Y, TextStyle::label().colour(GOLD));
    }
    if let Some((text, style)) = hint(session).filter(|_| has_room_for_hint(level)) {
        draw_headline(ui, session, &text, HINT_Y, style);
    }
}

/// Returns the level's hint, or the player's best results if they have cleared it before.
fn hint(session: &Session) -> Option<(String, TextStyle)> {
    let game = session.game();
    let level = game.level();
    let plain = TextStyle::plain(16.0);
    let has_begun = game.level_totals().play_steps > 0;
    let is_start_of_voyage = game.voyage().is_some() && game.stage() == 0 && !has_begun;
    if is_start_of_voyage {
        return Some((tr("Break the bricks before they reach the red line.").into(), plain));
    }
    // Only a guardian level repeats its hint at later serves, since the hint says how to beat it.
    if has_begun && level.guardian.is_none() {
        return None;
    }
    let bests = session.live().and_then(|live| live.bests());
    if let Some(bests) = bests
        && level.phases().is_empty()
    {
        let text = tr!(
            "Your best time is {0}, and your best score is {1}.",
            format_time(bests.time.steps),
            format_thousands(bests.score.score)
        );
        return Some((text, TextStyle::bold(16.0).colour(GOLD.paler(0.3))));
    }
    (!level.hint.is_empty()).then(|| (level.translate(&level.hint).into(), plain))
}

fn has_room_for_hint(level: &Level) -> bool {
    (level.depth_of_bricks() as f32) < HINT_TOP * FIELD_SIZE.y
}

/// Returns whether the level is the first of a chapter, and its ball has not been served yet.
pub fn is_before_chapter_start(game: &Game) -> bool {
    !game.level().chapter.is_empty() && game.level_totals().play_steps == 0
}

/// Draws the chapter card before the first serve of a level that opens a chapter. Returns
/// whether it did.
pub fn draw_chapter_card(ui: &mut Ui, session: &Session, age: f32) -> bool {
    let game = session.game();
    let level = session.game().level();
    if !is_before_chapter_start(game) || age > CHAPTER_CARD_SECONDS {
        return false;
    }
    let card = chapter_card_area(ui, session.game());
    let area = centred(card.center(), card.size() - 2.0 * CHAPTER_CARD_PADDING);
    ui.faded(ease_out(2.0 * (CHAPTER_CARD_SECONDS - age)), |ui| {
        ui.canvas.cover(card);
        ui.card(card);
        let intro = level.translate(&level.intro);
        let intro_style = ui.muted_style(14.0).centred();
        let lines = ui.canvas.wrap(intro, area.w, intro_style, usize::MAX).len();
        let height = CHAPTER_NAME_HEIGHT + lines as f32 * ui.canvas.line_height(intro_style);
        let top = area.y + (area.h - height).max(0.0) / 2.0;

        let name_style =
            TextStyle::bold(22.0).colour(ui.canvas.style.accent()).centred().within(area.w);
        let name_centre = vec2(area.center().x, top + CHAPTER_NAME_HEIGHT / 2.0);
        ui.canvas.text(level.translate(&level.chapter), name_centre, name_style);
        let y = top + CHAPTER_NAME_HEIGHT;
        ui.canvas.paragraph(intro, Rect { y, h: card.bottom() - y, ..area }, intro_style);
    });
    true
}

/// Returns a place for the chapter card that hides neither the ball nor its arrow, and as few bricks
/// as possible. A phone's field is too small for the card.
fn chapter_card_area(ui: &Ui, game: &Game) -> Rect {
    let field = ui.layout.field;
    let size = vec2(field.w.min(540.0) - 30.0, if ui.is_phone() { 98.0 } else { 72.0 });
    let top = match ui.layout.phone_areas {
        Some([_, below]) if ui.is_phone_portrait() => (below.y + 36.0).min(below.bottom() - size.y),
        Some([left, _]) => {
            let top = left.y + PHONE_HEADING_HEIGHT;
            return Rect::new(left.x - 4.0, top, left.w + 8.0, left.bottom() - top);
        }
        None => {
            let bottoms = game.bricks().iter().map(|(rect, ..)| in_pixels(rect).bottom());
            let below_bricks = (bottoms.fold(0.0, f32::max) + 6.0) / FIELD_SIZE.y;
            let top = field.h * below_bricks.max(CHAPTER_CARD_TOP);
            field.y + top.min(field.h * CHAPTER_CARD_BOTTOM - size.y)
        }
    };
    Rect::new(field.center().x - size.x / 2.0, top, size.x, size.y)
}
