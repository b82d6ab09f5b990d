//! The text before a serve: the level's title and hint, the chapter card, and how to serve.

use macroquad::math::{Rect, vec2};

use super::text::{
    ABOVE_PADDLES_Y, HINT_BACKGROUND_HEIGHT, HINT_Y, LEVEL_KIND_Y, TITLE_Y, draw_headline,
    draw_instruction, has_hint_above_paddles,
};
use crate::draw::colours::GOLD;
use crate::draw::{FIELD_SIZE, TextStyle, ease_out, grown, in_pixels};
use crate::game::Game;
use crate::game::units::format_time;
use crate::input::Action;
use crate::language::{format_thousands, tr};
use crate::screens::keys::keycap_for;
use crate::session::Session;
use crate::ui::Ui;

const CHAPTER_CARD_SECONDS: f32 = 6.0;
/// The space between the chapter card's text and its edge.
const CHAPTER_CARD_PADDING: f32 = 7.0;
/// The highest position of the chapter card's top edge, as a fraction of the field's height.
const CHAPTER_CARD_TOP: f32 = 0.55;
/// The lowest position of the chapter card's bottom edge, which is just above the ball.
const CHAPTER_CARD_BOTTOM: f32 = 0.87;

/// Draws the hint that explains how to serve. Nothing is drawn in a replay, where the keys do not
/// apply.
pub fn draw_serve_hint(ui: &mut Ui, session: &Session) {
    if session.live().is_none() {
        return;
    }
    let key = keycap_for(Action::Serve, ui, session);
    if key.is_blank() {
        let text = tr("No key serves. Click to serve, or choose a key in Settings.");
        return draw_headline(ui, session, text, ABOVE_PADDLES_Y, TextStyle::plain(15.0));
    }
    let is_aiming = session.game().is_aiming_serve();
    let text = if is_aiming { tr("Serve the ball. Move to aim it") } else { tr("Serve") };
    draw_instruction(ui, session, key, text, TextStyle::plain(15.0), None);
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
        None if level.title.is_empty() => draw_headline(
            ui,
            session,
            &tr!("Level {0}", session.setup().level_number(game)),
            TITLE_Y,
            heading,
        ),
        None => draw_headline(ui, session, &level.translated_title(), TITLE_Y, heading),
    }
    let kind = match &level.guardian {
        Some(_) => tr("GUARDIAN"),
        None if level.is_bonus => tr("BONUS ROUND  ·  YOU CANNOT LOSE A LIFE"),
        None => "",
    };
    if !has_begun && !kind.is_empty() {
        draw_headline(ui, session, kind, LEVEL_KIND_Y, TextStyle::label().colour(GOLD));
    }
    let is_start_of_voyage = game.voyage().is_some() && game.stage() == 0 && !has_begun;
    if is_start_of_voyage {
        let text = tr("Break the bricks before they reach the red line.");
        draw_headline(ui, session, text, HINT_Y, TextStyle::plain(16.0));
        return;
    }
    // Only a guardian level repeats its hint at later serves, since the hint says how to beat it.
    if has_begun && level.guardian.is_none() {
        return;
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
        draw_headline(ui, session, &text, HINT_Y, TextStyle::bold(16.0).colour(GOLD.paler(0.3)));
    } else if !level.hint.is_empty() {
        draw_headline(ui, session, level.translate(&level.hint), HINT_Y, TextStyle::plain(16.0));
    }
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
    let area = grown(card, -CHAPTER_CARD_PADDING);
    ui.faded(ease_out(2.0 * (CHAPTER_CARD_SECONDS - age)), |ui| {
        ui.card(card);
        let heading =
            TextStyle::bold(24.0).colour(ui.canvas.style.accent()).centred().within(area.w);
        ui.canvas.text(
            level.translate(&level.chapter),
            vec2(area.center().x, area.y + 13.0),
            heading,
        );
        let text_area = Rect { y: area.y + 28.0, h: area.h - 26.0, ..area };
        ui.canvas.paragraph(
            level.translate(&level.intro),
            text_area,
            ui.muted_style(14.0).centred(),
        );
    });
    true
}

/// Returns a place for the chapter card that hides neither the bricks nor the ball.
fn chapter_card_area(ui: &Ui, game: &Game) -> Rect {
    let field = ui.layout.field;
    let size = vec2(field.w.min(540.0) - 30.0, if ui.is_phone() { 98.0 } else { 86.0 });
    let top = match ui.layout.phone_areas {
        // On a phone in portrait, the field is too small for the card, so the card goes below it.
        Some([_, below]) if ui.is_phone_portrait() => (below.y + 36.0).min(below.bottom() - size.y),
        _ => {
            let bottoms = game.bricks().iter().map(|(rect, ..)| in_pixels(rect).bottom());
            let below_bricks = (bottoms.fold(0.0, f32::max) + 6.0) / FIELD_SIZE.y;
            let top = field.h * below_bricks.max(CHAPTER_CARD_TOP);
            let bottom = if has_hint_above_paddles(ui, game) {
                field.h * ABOVE_PADDLES_Y - HINT_BACKGROUND_HEIGHT / 2.0
            } else {
                field.h * CHAPTER_CARD_BOTTOM
            };
            field.y + top.min(bottom - size.y)
        }
    };
    Rect::new(field.center().x - size.x / 2.0, top, size.x, size.y)
}
