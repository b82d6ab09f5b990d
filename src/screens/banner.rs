//! The words over the field: at the serve, a lost life, a cleared level and the end.

use macroquad::math::{Vec2, vec2};

use super::keys::cap_for;
use crate::draw::theme::{BAD, GOLD, TEXT};
use crate::draw::{Art, Rgba, TextStyle, centred, ease, in_pixels, spring};
use crate::game::Phase;
use crate::game::units::{clock, seconds};
use crate::session::Session;
use crate::store::{Action, Stars};
use crate::ui::Ui;

#[derive(Default)]
pub struct Banner {
    /// The phase being announced, and for how many seconds it has been.
    shown: Option<(Phase, f32)>,
}

impl Banner {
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
        let pop = if ui.canvas.look.reduced_motion { 1.0 } else { 0.6 + 0.4 * spring(age / 0.4) };
        ui.faded(ease(age / 0.25), |ui| match phase {
            Phase::Serve => serve(ui, session),
            Phase::Play => strike(ui, session),
            Phase::LifeLost => life_lost(ui, session, pop),
            Phase::Over => {
                headline(ui, session, "Game over", 0.5, TextStyle::bold(48.0).swollen(pop))
            }
            Phase::Cleared | Phase::Won => cleared(ui, session, age, pop),
        });
    }
}

/// The point in the middle of the field, this far down it.
fn down_field(ui: &Ui, part: f32) -> Vec2 {
    vec2(ui.layout.field.center().x, ui.layout.field.y + ui.layout.field.h * part)
}

/// Text, on a soft shadow where it has bricks behind it.
fn headline(ui: &mut Ui, session: &Session, text: &str, part: f32, style: TextStyle) {
    let (at, room) = (down_field(ui, part), ui.layout.field.w - 24.0);
    let size =
        vec2(ui.canvas.measure(text, style).min(room) * 1.6 + 90.0, ui.canvas.leading(style) * 3.0);
    let (page, field) = (ui.canvas.page_view(), ui.layout.view);
    let covered = centred(field.locate(page.to_screen(at)), size * page.scale / field.scale / 2.0);
    if session.game().bricks().iter().any(|(rect, ..)| in_pixels(rect).overlaps(&covered)) {
        ui.canvas.glow(at, size, Rgba::BLACK.faded(0.9));
    }
    ui.canvas.text(text, at, style.centred().within(room));
}

/// A key and what it does, for the player and not for someone watching a replay.
fn invite(ui: &mut Ui, session: &Session, action: Action, does: &str, part: f32) {
    if session.live().is_some() {
        let keys = [(cap_for(action, ui, session), does)];
        ui.hints(&keys, centred(down_field(ui, part), vec2(ui.layout.field.w, 0.0)));
    }
}

fn serve(ui: &mut Ui, session: &Session) {
    let game = session.game();
    let (title, hint, fresh) = (
        game.level().title.clone(),
        game.level().hint.clone(),
        game.level_totals().play_steps == 0,
    );
    match session.live().filter(|live| live.runs().len() > 1) {
        Some(live) => headline(
            ui,
            session,
            &format!("Player {}", live.turn() + 1),
            0.675,
            TextStyle::bold(34.0).colour(GOLD),
        ),
        None if fresh => headline(ui, session, &title, 0.675, TextStyle::bold(34.0)),
        None => {}
    }
    if !hint.is_empty() {
        headline(ui, session, &hint, 0.75, TextStyle::plain(16.0));
    }
    invite(ui, session, Action::Serve, "Serve", 0.82);
}

fn strike(ui: &mut Ui, session: &Session) {
    if session.game().player().strikes > 0 {
        invite(ui, session, Action::Serve, "Line up a brick, and strike", 0.82);
    }
}

fn life_lost(ui: &mut Ui, session: &Session, pop: f32) {
    let left = match session.game().lives() {
        0 => "No lives left".into(),
        1 => "Last life".into(),
        lives => format!("{lives} lives left"),
    };
    headline(ui, session, &left, 0.7, TextStyle::bold(34.0).colour(BAD.paler(0.45)).swollen(pop));
    invite(ui, session, Action::Rewind, "Hold to rewind", 0.78);
}

fn cleared(ui: &mut Ui, session: &Session, age: f32, pop: f32) {
    let game = session.game();
    if game.level().must_break() == 0 {
        return headline(
            ui,
            session,
            "Nothing to break here, so on we go",
            0.5,
            TextStyle::bold(26.0),
        );
    }
    let time = format!(
        "{}  ·  par {}",
        clock(game.level_totals().play_steps),
        clock(seconds(game.level().par_or_guess()))
    );
    let (stars, won) =
        (Stars::earned(game).all(), game.phase() == Phase::Won && game.levels().len() > 1);
    headline(
        ui,
        session,
        if won { "Victory" } else { "Level cleared" },
        0.3,
        TextStyle::bold(48.0).swollen(pop),
    );

    let sprite = ui.canvas.sprite(Art::Star, Vec2::splat(72.0));
    for (index, (earned, reason)) in
        stars.into_iter().zip(["Cleared", "No life lost", "Under par"]).enumerate()
    {
        let at = down_field(ui, 0.48) + vec2((index as f32 - 1.0) * 124.0, 0.0);
        let arrival = if ui.canvas.look.reduced_motion {
            1.0
        } else {
            (age - 0.35 - 0.35 * index as f32) / 0.35
        };
        ui.canvas.stretch(sprite, centred(at, Vec2::splat(52.0)), TEXT.faded(0.14));
        if earned && arrival > 0.0 {
            ui.canvas.glow(at, Vec2::splat(150.0), GOLD.light(0.3 * ease(arrival)));
            ui.canvas.stretch(sprite, centred(at, Vec2::splat(72.0 * spring(arrival))), GOLD);
        }
        ui.canvas.text(
            reason,
            at + vec2(0.0, 56.0),
            TextStyle::bold(15.0).centred().colour(TEXT.faded(if earned { 1.0 } else { 0.45 })),
        );
    }
    headline(ui, session, &time, 0.68, TextStyle::bold(20.0));
    invite(ui, session, Action::Serve, "Go on", 0.78);
}
