//! The words over the field: at the serve, in a lesson, at a lost life and at the end.

use macroquad::math::{Rect, Vec2, vec2};

use super::cleared;
use super::keys::{cap_at, cap_for};
use crate::draw::colours::{BAD, GOLD, TEXT};
use crate::draw::{
    Art, Layout, Rgba, TextStyle, centred, ease_out, ease_out_back, grown, in_pixels,
};
use crate::game::units::{STEPS_PER_SECOND, clock, seconds};
use crate::game::{COUNTDOWN, Phase};
use crate::language::{format_thousands, tr};
use crate::session::{Lesson, Session};
use crate::store::Action;
use crate::ui::Ui;

/// How far down the field each thing stands.
const KIND_AT: f32 = 0.575;
const TITLE_AT: f32 = 0.635;
const HINT_AT: f32 = 0.705;
const OVER_PADDLES: f32 = 0.775;
const UNDER_PADDLE: f32 = 0.977;
/// On a field less high than this, the lines over the hint come no closer together.
const ROOMY_FIELD: f32 = 440.0;
/// The room for each of a lesson's stars, and between its parts.
const PIP: f32 = 18.0;
const GAP: f32 = 8.0;
/// A cleared card has added up after this many seconds.
const SETTLED: f32 = 4.0;
const CHAPTER_STAYS: f32 = 4.0;

#[derive(Default)]
pub struct Banner {
    /// The phase being announced, and for how many seconds it has been.
    shown: Option<(Phase, f32)>,
}

impl Banner {
    pub fn is_moving(&self) -> bool {
        self.shown.is_some_and(|(phase, age)| {
            matches!(phase, Phase::Cleared | Phase::Won) && age < SETTLED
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
        let pop =
            if ui.canvas.look.reduced_motion { 1.0 } else { 0.6 + 0.4 * ease_out_back(age / 0.4) };
        ui.faded(ease_out(age / 0.25), |ui| match phase {
            Phase::Serve if session.game().is_versus() => countdown(ui, session),
            Phase::Play | Phase::Won if session.game().is_versus() => call_time(ui, session),
            Phase::Serve => {
                let card = chapter(ui, session, age);
                if card < 1.0 {
                    ui.faded(1.0 - card, |ui| serve(ui, session));
                }
                let does = if session.game().is_aiming_serve() {
                    tr("Serve. Move to aim")
                } else {
                    tr("Serve")
                };
                invite(ui, session, &[(Action::Serve, does)], by_paddle(session));
            }
            Phase::Play if session.game().players().len() > 1 => {}
            Phase::Play => coach(ui, session),
            Phase::Dying | Phase::Choosing => {}
            Phase::LifeLost => life_lost(ui, session, pop),
            Phase::Over => {
                headline(ui, session, tr("Game over"), 0.5, TextStyle::bold(48.0).scaled(pop))
            }
            Phase::Cleared | Phase::Won if session.game().level().is_empty() => headline(
                ui,
                session,
                tr("Nothing to break here, so on we go"),
                0.5,
                TextStyle::bold(26.0),
            ),
            Phase::Cleared | Phase::Won => cleared::card(ui, session, age),
        });
    }
}

/// The point in the middle of the field, this far down it.
fn down_field(ui: &Ui, part: f32) -> Vec2 {
    let field = ui.layout.field;
    let down = match part {
        KIND_AT..HINT_AT => field.h * HINT_AT - field.h.max(ROOMY_FIELD) * (HINT_AT - part),
        UNDER_PADDLE.. if ui.is_narrow() => field.h + Layout::HINT_HEIGHT / 2.0 + 4.0,
        _ => field.h * part,
    };
    vec2(field.center().x, field.y + down)
}

/// Text, on a soft shadow where it has bricks behind it.
fn headline(ui: &mut Ui, session: &Session, text: &str, part: f32, style: TextStyle) {
    let (at, room) = (down_field(ui, part), ui.layout.field.w - 24.0);
    let (width, leading) = (ui.canvas.measure(text, style), ui.canvas.line_height(style));
    let size = vec2(width.min(room) * 1.6 + 90.0, leading * 3.0);
    let (page, field) = (ui.canvas.page_view(), ui.layout.view);
    let covered =
        centred(field.to_local(page.to_screen(at)), size * page.scale / field.scale / 2.0);
    if session.game().bricks().iter().any(|(rect, ..)| in_pixels(rect).overlaps(&covered)) {
        ui.canvas.glow(at, size, Rgba::BLACK.faded(0.9));
    }
    // A sentence that would come out too small takes a second line.
    if width > 1.2 * room && leading < 30.0 {
        ui.canvas.paragraph(
            text,
            Rect::new(at.x - room / 2.0, at.y - leading / 2.0, room, 2.01 * leading),
            style.centred(),
        );
    } else {
        ui.canvas.text(text, at, style.centred().within(room));
    }
}

/// Keys and what they do, for the player and not for someone watching a replay.
fn invite(ui: &mut Ui, session: &Session, actions: &[(Action, &str)], part: f32) {
    if session.live().is_some() {
        let actions =
            actions.iter().filter(|&&(action, _)| action != Action::Retry || session.can_retry());
        let keys: Vec<_> =
            actions.map(|&(action, does)| (cap_for(action, ui, session), does)).collect();
        ui.hints(&keys, centred(down_field(ui, part), vec2(ui.layout.field.w, 0.0)));
    }
}

/// Two paddles have their names under them, so words go over them.
fn by_paddle(session: &Session) -> f32 {
    if session.game().players().len() > 1 { OVER_PADDLES } else { UNDER_PADDLE }
}

/// Before a match, with each player's keys at their own end.
fn countdown(ui: &mut Ui, session: &Session) {
    let left =
        COUNTDOWN.saturating_sub(session.game().phase_steps()).div_ceil(STEPS_PER_SECOND).max(1);
    headline(ui, session, &left.to_string(), 0.5, TextStyle::bold(72.0).colour(GOLD));
    for (seat, part) in [(0, HINT_AT), (1, 1.0 - HINT_AT)] {
        let keys = [
            (Action::Left, tr("Move")),
            (Action::Serve, tr("Smash")),
            (Action::Swerve, tr("Swerve")),
        ]
        .map(|(action, does)| (cap_at(seat, action, ui, session), does));
        let shown = if session.game().rules().moves.is_some() { &keys[..] } else { &keys[..1] };
        ui.canvas.keycap_row(shown, centred(down_field(ui, part), vec2(ui.layout.field.w, 0.0)));
    }
}

fn call_time(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let length = game.rules().versus.map_or(0, |rules| seconds(rules.length));
    if game.is_finished() {
        headline(ui, session, tr("Full time"), 0.5, TextStyle::bold(48.0));
    } else if (length + 1..length + seconds(2)).contains(&game.level_totals().play_steps) {
        headline(ui, session, tr("Next goal wins"), 0.5, TextStyle::bold(40.0).colour(GOLD));
    }
}

fn serve(ui: &mut Ui, session: &Session) {
    let (game, heading) = (session.game(), TextStyle::bold(32.0));
    let (level, has_begun) = (game.level(), game.level_totals().play_steps > 0);
    match session.live().filter(|live| live.runs().len() > 1) {
        Some(live) => headline(
            ui,
            session,
            &tr!("Player {0}", live.turn() + 1),
            TITLE_AT,
            heading.colour(GOLD),
        ),
        None if has_begun => {}
        None if level.title.is_empty() => headline(
            ui,
            session,
            &tr!("Level {0}", session.setup().level_number(game)),
            TITLE_AT,
            heading,
        ),
        None => headline(ui, session, &level.translated_title(), TITLE_AT, heading),
    }
    let kind = match &level.guardian {
        Some(_) => tr("GUARDIAN"),
        None if level.is_bonus => tr("BONUS ROUND  ·  NO LIFE AT STAKE"),
        None => "",
    };
    if !has_begun && !kind.is_empty() {
        headline(ui, session, kind, KIND_AT, TextStyle::label().colour(GOLD));
    }
    match session.live().and_then(|live| live.bests()) {
        _ if game.voyage().is_some() && game.stage() == 0 && !has_begun => headline(
            ui,
            session,
            tr("Break each wave before the clock runs out."),
            HINT_AT,
            TextStyle::plain(16.0),
        ),
        // A guardian's trick is worth telling again.
        _ if has_begun && level.guardian.is_none() => {}
        Some(bests) if level.phases().is_empty() => {
            let words = tr!(
                "Your best: {0} and {1}",
                clock(bests.time.steps),
                format_thousands(bests.score.score)
            );
            headline(ui, session, &words, HINT_AT, TextStyle::bold(16.0).colour(GOLD.paler(0.3)))
        }
        _ if level.hint.is_empty() => {}
        _ => headline(ui, session, level.translate(&level.hint), HINT_AT, TextStyle::plain(16.0)),
    }
}

/// A card at the first serve of a level that opens a chapter. Returns how opaque it is.
fn chapter(ui: &mut Ui, session: &Session, age: f32) -> f32 {
    let (game, level) = (session.game(), session.game().level());
    if level.chapter.is_empty() || game.level_totals().play_steps > 0 || age > CHAPTER_STAYS {
        return 0.0;
    }
    let area = centred(down_field(ui, 0.56), vec2(ui.layout.field.w.min(500.0) - 60.0, 160.0));
    let opacity = ease_out(2.0 * (CHAPTER_STAYS - age));
    ui.faded(opacity, |ui| {
        ui.card(grown(area, 18.0));
        let (middle, accent) = (area.center().x, ui.canvas.look.accent());
        ui.canvas.text(
            tr("CHAPTER"),
            vec2(middle, area.y + 8.0),
            TextStyle::label().colour(accent).centred(),
        );
        ui.canvas.text(
            level.translate(&level.chapter),
            vec2(middle, area.y + 46.0),
            TextStyle::bold(46.0).centred().within(area.w),
        );
        ui.canvas.paragraph(
            level.translate(&level.intro),
            Rect { y: area.y + 82.0, h: 90.0, ..area },
            ui.quiet_style(16.0).centred(),
        );
    });
    opacity
}

/// The lesson in hand, or else a word on a strike that was caught.
fn coach(ui: &mut Ui, session: &Session) {
    let (game, player) = (session.game(), session.game().player());
    let strike = match game.rules().moves {
        Some(_) => (Action::Swerve, tr("Stand under a brick, and tap to strike")),
        None => (Action::Serve, tr("Line up a brick, and strike")),
    };
    let lesson = session.live().and_then(|live| live.lesson());
    let Some((lesson, done)) = lesson.filter(|_| player.strikes == 0) else {
        return invite(
            ui,
            session,
            (player.strikes > 0).then_some(strike).as_slice(),
            UNDER_PADDLE,
        );
    };
    let (action, how) = match lesson {
        _ if done == lesson.goal() => (None, tr("That's it")),
        Lesson::Smash => (Some(Action::Serve), tr("Smash: press just as the ring closes")),
        Lesson::Swerve => {
            (Some(Action::Swerve), tr("Swerve: hold to bend a rising ball toward you"))
        }
        Lesson::Strike if player.can_strike() => (Some(strike.0), strike.1),
        Lesson::Strike => (None, tr("Hits and smashes fill the meter")),
    };
    let (cap, style) = (
        action.map(|action| cap_for(action, ui, session)),
        TextStyle::bold(15.0).colour(GOLD.paler(0.5)),
    );
    let (mut at, canvas) = (down_field(ui, UNDER_PADDLE), &mut ui.canvas);
    let cap_width = cap.as_ref().map_or(0.0, |cap| canvas.keycap_width(cap) + GAP);
    let rest = cap_width + GAP + PIP * lesson.goal() as f32;
    let room = ui.layout.field.w - rest;
    let (style, width) = (style.within_two_lines(room), canvas.measure(how, style).min(room));
    at.x -= (rest + width) / 2.0;
    if let Some(cap) = &cap {
        at.x += canvas.keycap(cap, at) + GAP;
    }
    at.x += canvas.text(how, at, style) + GAP;
    for pip in 0..lesson.goal() {
        let colour = if pip < done { GOLD } else { TEXT.faded(0.3) };
        canvas.art(
            Art::Star,
            centred(at + vec2(PIP * (pip as f32 + 0.5), 0.0), Vec2::splat(16.0)),
            colour,
        );
    }
}

fn life_lost(ui: &mut Ui, session: &Session, pop: f32) {
    let left = match session.game().lives() {
        0 => tr("No lives left").into(),
        1 => tr("Last life").into(),
        lives => tr!("{0} {0:life|lives} left", lives),
    };
    if let Some(failure) = session.game().failure() {
        headline(ui, session, cleared::excuse(failure), 0.62, TextStyle::bold(20.0));
    }
    headline(ui, session, &left, 0.7, TextStyle::bold(34.0).colour(BAD.paler(0.45)).scaled(pop));
    invite(
        ui,
        session,
        &[(Action::Rewind, tr("Hold to rewind")), (Action::Retry, tr("Retry"))],
        0.78,
    );
}
