//! The text that is drawn over or below the field: at the serve, during a lesson, after a lost life and at
//! the end of a game.

use macroquad::math::{Rect, Vec2, vec2};

use super::cleared;
use super::keys::{keycap_for, keycap_for_seat, keycap_for_technique};
use crate::autoplay::Technique;
use crate::draw::colours::{BAD, GOLD, TEXT};
use crate::draw::{
    FIELD_SIZE, Keycap, Rgba, TextStyle, centred, ease_out, ease_out_back, grown, in_pixels,
};
use crate::game::units::{STEPS_PER_SECOND, format_time, seconds};
use crate::game::{COUNTDOWN_STEPS, Game, Phase};
use crate::input::{Action, Device};
use crate::language::{format_thousands, tr};
use crate::session::{Lesson, Session};
use crate::ui::Ui;

/// The position of each line of text, as a fraction of the field's height.
const LEVEL_KIND_Y: f32 = 0.575;
const TITLE_Y: f32 = 0.635;
const HINT_Y: f32 = 0.705;
const ABOVE_PADDLES_Y: f32 = 0.775;
const BELOW_PADDLE_Y: f32 = 0.977;
/// The lines above the hint are spaced as if the field were at least this high, so that they do not
/// overlap.
const MIN_SPACING_HEIGHT: f32 = 440.0;
/// The width given to each of the dots that count a lesson's successes.
const DOT_WIDTH: f32 = 13.0;
/// The space between a lesson's keycap, text and dots.
const LESSON_GAP: f32 = 8.0;
const HINT_PLATE_HEIGHT: f32 = 25.0;
/// How long the level-cleared card takes to finish its animation.
const CLEARED_ANIMATION_SECONDS: f32 = 4.0;
const CHAPTER_CARD_SECONDS: f32 = 6.0;
/// The space between the chapter card's text and its edge.
const CHAPTER_CARD_PADDING: f32 = 7.0;
/// The highest and the lowest place for the chapter card, as fractions of the field's height. The
/// lowest is just above the ball.
const CHAPTER_CARD_TOP: f32 = 0.55;
const CHAPTER_CARD_BOTTOM: f32 = 0.87;

#[derive(Default)]
pub struct Banner {
    /// The current phase, and the seconds since it began.
    shown: Option<(Phase, f32)>,
}

impl Banner {
    pub fn is_animating(&self) -> bool {
        self.shown.is_some_and(|(phase, age)| {
            matches!(phase, Phase::Cleared | Phase::Won) && age < CLEARED_ANIMATION_SECONDS
        })
    }

    pub fn draw(&mut self, ui: &mut Ui, session: &Session) {
        let phase = session.game().phase();
        let age = self
            .shown
            .filter(|&(shown, _)| shown == phase)
            .map_or(0.0, |(_, age)| age + ui.seconds);
        self.shown = Some((phase, age));
        if session.lens() {
            return;
        }
        let text_scale = if ui.canvas.style.options.reduced_motion {
            1.0
        } else {
            0.6 + 0.4 * ease_out_back(age / 0.4)
        };
        ui.faded(ease_out(age / 0.25), |ui| match phase {
            Phase::Serve if session.game().is_versus() => draw_match_countdown(ui, session),
            Phase::Play | Phase::Won if session.game().is_versus() => draw_match_time(ui, session),
            Phase::Serve => {
                let shows_card = draw_chapter_card(ui, session, age);
                if !shows_card {
                    draw_serve_text(ui, session);
                }
                draw_serve_hint(ui, session);
            }
            Phase::Play if session.game().players().len() > 1 => {}
            Phase::Play => draw_lesson(ui, session),
            Phase::Dying | Phase::Choosing => {}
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

/// Returns the point on the field's vertical centre line at a fraction of its height.
fn field_point(ui: &Ui, y_fraction: f32) -> Vec2 {
    let field = ui.layout.field;
    let y = match y_fraction {
        LEVEL_KIND_Y..HINT_Y => {
            field.h * HINT_Y - field.h.max(MIN_SPACING_HEIGHT) * (HINT_Y - y_fraction)
        }
        _ => field.h * y_fraction,
    };
    vec2(field.center().x, field.y + y)
}

/// Draws centred text. If there are bricks behind it, a soft shadow keeps it readable.
fn draw_headline(ui: &mut Ui, session: &Session, text: &str, y_fraction: f32, style: TextStyle) {
    let at = field_point(ui, y_fraction);
    let max_width = ui.layout.field.w - 24.0;
    let width = ui.canvas.measure(text, style);
    let line_height = ui.canvas.line_height(style);
    let size = vec2(width.min(max_width) * 1.6 + 90.0, line_height * 3.0);
    let page = ui.canvas.page_view();
    let field = ui.layout.view;
    let covered =
        centred(field.to_local(page.to_screen(at)), size * page.scale / field.scale / 2.0);
    if session.game().bricks().iter().any(|(rect, ..)| in_pixels(rect).overlaps(&covered)) {
        ui.canvas.glow(at, size, Rgba::BLACK.faded(0.9));
    }
    // Wrap a long sentence onto a second line, because shrinking it would make it too small.
    if width > 1.2 * max_width && line_height < 30.0 {
        ui.canvas.paragraph(
            text,
            Rect::new(
                at.x - max_width / 2.0,
                at.y - line_height / 2.0,
                max_width,
                2.01 * line_height,
            ),
            style.centred(),
        );
    } else {
        ui.canvas.text(text, at, style.centred().within(max_width));
    }
}

/// Draws keys and what they do. Nothing is drawn in a replay, where the keys do not apply.
fn draw_key_hints(ui: &mut Ui, session: &Session, actions: &[(Action, &str)], y_fraction: f32) {
    if session.live().is_some() {
        let actions =
            actions.iter().filter(|&&(action, _)| action != Action::Retry || session.can_retry());
        let keys: Vec<_> =
            actions.map(|&(action, label)| (keycap_for(action, ui, session), label)).collect();
        ui.hints(&keys, centred(field_point(ui, y_fraction), vec2(ui.layout.field.w, 0.0)));
    }
}

/// Says how to serve. Nothing is drawn in a replay, where the keys do not apply.
fn draw_serve_hint(ui: &mut Ui, session: &Session) {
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
    draw_hint(ui, session, key, text, TextStyle::plain(15.0), None);
}

/// Draws the countdown before a match, with each player's keys at their own end of the field.
fn draw_match_countdown(ui: &mut Ui, session: &Session) {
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
fn draw_match_time(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let length = game.rules().versus.map_or(0, |rules| seconds(rules.length));
    if game.is_finished() {
        draw_headline(ui, session, tr("The match is over"), 0.5, TextStyle::bold(48.0));
    } else if (length + 1..length + seconds(2)).contains(&game.level_totals().play_steps) {
        draw_headline(ui, session, tr("Next goal wins"), 0.5, TextStyle::bold(40.0).colour(GOLD));
    }
}

/// Draws the text before a serve: a title, the kind of level, and a hint or the player's best.
fn draw_serve_text(ui: &mut Ui, session: &Session) {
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

/// Returns whether the game waits for the first serve of a chapter.
pub(super) fn is_opening_chapter(game: &Game) -> bool {
    !game.level().chapter.is_empty() && game.level_totals().play_steps == 0
}

/// Draws the chapter card before the first serve of a level that opens a chapter. Returns
/// whether it did.
fn draw_chapter_card(ui: &mut Ui, session: &Session, age: f32) -> bool {
    let game = session.game();
    let level = session.game().level();
    if !is_opening_chapter(game) || age > CHAPTER_CARD_SECONDS {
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
            ui.quiet_style(14.0).centred(),
        );
    });
    true
}

/// Returns a place for the chapter card that hides neither the bricks nor the ball.
fn chapter_card_area(ui: &Ui, game: &Game) -> Rect {
    let field = ui.layout.field;
    let size = vec2(field.w.min(540.0) - 30.0, if ui.is_phone() { 98.0 } else { 86.0 });
    let top = match ui.layout.phone_areas {
        // An upright phone's field is too small for the card, but there is room below it.
        Some([_, below]) if ui.is_narrow() => (below.y + 36.0).min(below.bottom() - size.y),
        _ => {
            let bottoms = game.bricks().iter().map(|(rect, ..)| in_pixels(rect).bottom());
            let below_bricks = (bottoms.fold(0.0, f32::max) + 6.0) / FIELD_SIZE.y;
            let top = field.h * below_bricks.max(CHAPTER_CARD_TOP);
            let bottom = if has_hint_above_paddles(ui, game) {
                field.h * ABOVE_PADDLES_Y - HINT_PLATE_HEIGHT / 2.0
            } else {
                field.h * CHAPTER_CARD_BOTTOM
            };
            field.y + top.min(bottom - size.y)
        }
    };
    Rect::new(field.center().x - size.x / 2.0, top, size.x, size.y)
}

/// Draws the current lesson. If the player has caught a strike, or has filled their charge for the
/// first time, this explains how to strike instead.
fn draw_lesson(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let player = session.game().player();
    let is_touch = ui.input.device == Device::Touch;
    let strike_key = keycap_for_technique(Technique::Strike, ui, session);
    let is_first_charge = session.live().is_some_and(|live| live.shows_strike_tip());
    let strike = match game.rules().moves {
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
    let lesson = session.live().and_then(|live| live.lesson()).filter(|_| !explains_strike);
    let (cap, instruction): (Keycap, _) = match lesson {
        None if explains_strike && session.live().is_some() => strike,
        None => return,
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
        Some((Lesson::Strike, _)) if player.can_strike() => strike,
        Some((Lesson::Strike, _)) => {
            ("".into(), tr("Hit bricks to fill your charge for a strike."))
        }
    };
    let style = TextStyle::bold(15.0).colour(GOLD.paler(0.5));
    draw_hint(ui, session, cap, instruction, style, lesson);
}

/// Without a hint line, a hint goes below the paddle, unless two players have their names there.
fn has_hint_above_paddles(ui: &Ui, game: &Game) -> bool {
    ui.layout.hint_line().is_none() && game.players().len() > 1
}

/// Draws a key and an instruction on the hint line, with a dot for each move that a lesson needs.
fn draw_hint(
    ui: &mut Ui,
    session: &Session,
    cap: Keycap,
    instruction: &str,
    style: TextStyle,
    lesson: Option<(Lesson, u32)>,
) {
    let cap = Some(cap).filter(|cap| !cap.is_blank());
    let (dots, done) = lesson.map_or((0, 0), |(lesson, done)| (lesson.goal(), done));
    let mut at = match ui.layout.hint_line() {
        Some(line) => line.center(),
        None if has_hint_above_paddles(ui, session.game()) => field_point(ui, ABOVE_PADDLES_Y),
        None => field_point(ui, BELOW_PADDLE_Y),
    };
    let is_phone = ui.is_phone();
    let canvas = &mut ui.canvas;
    let cap_width = cap.as_ref().map_or(0.0, |cap| canvas.keycap_width(cap) + LESSON_GAP);
    let dots_width = if dots > 0 { LESSON_GAP + DOT_WIDTH * dots as f32 } else { 0.0 };
    let max_width = ui.layout.field.w - cap_width - dots_width - 2.0 * LESSON_GAP;
    let width = cap_width + canvas.measure(instruction, style).min(max_width) + dots_width;
    let style = if is_phone { style.within_two_lines(max_width) } else { style.within(max_width) };
    // Without a panel, the backdrop is already dark below the field.
    if ui.layout.panel.is_some() {
        let plate = centred(at, vec2(width + 2.0 * LESSON_GAP, HINT_PLATE_HEIGHT));
        canvas.rounded(plate, 8.0, canvas.style.card_colour());
    }
    at.x -= width / 2.0;
    if let Some(cap) = &cap {
        at.x += canvas.keycap(cap, at) + LESSON_GAP;
    }
    at.x += canvas.text(instruction, at, style) + LESSON_GAP;
    for dot in 0..dots {
        let colour = if dot < done { GOLD } else { TEXT.faded(0.3) };
        canvas.dot(at + vec2(DOT_WIDTH * (dot as f32 + 0.5), 0.0), 9.0, colour);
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
    draw_headline(
        ui,
        session,
        &lives_text,
        0.7,
        TextStyle::bold(34.0).colour(BAD.paler(0.45)).scaled(text_scale),
    );
    draw_key_hints(
        ui,
        session,
        &[(Action::Rewind, tr("Hold to rewind")), (Action::Retry, tr("Retry"))],
        0.78,
    );
}
