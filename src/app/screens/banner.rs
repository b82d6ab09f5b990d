//! The words over the field: at the serve, a lost life, a cleared level and the end.

use macroquad::math::{Vec2, vec2};

use crate::app::Context;
use crate::draw::theme::{BAD, GOLD, TEXT};
use crate::draw::{Art, Rgba, TextStyle, centred, ease, in_pixels, spring};
use crate::game::Phase;
use crate::game::units::{clock, seconds};
use crate::store::{Action, Stars};

#[derive(Default)]
pub struct Banner {
    /// The phase being announced, and for how many seconds it has been.
    shown: Option<(Phase, f32)>,
}

impl Banner {
    pub fn draw(&mut self, cx: &mut Context) {
        let phase = cx.stage.game().phase();
        let age = self
            .shown
            .filter(|&(shown, _)| shown == phase)
            .map_or(0.0, |(_, age)| age + cx.seconds);
        self.shown = Some((phase, age));
        if cx.stage.lens {
            return;
        }
        let pop = if cx.canvas.look.reduced_motion { 1.0 } else { 0.6 + 0.4 * spring(age / 0.4) };
        cx.faded(ease(age / 0.25), |cx| match phase {
            Phase::Serve => serve(cx),
            Phase::Play => strike(cx),
            Phase::LifeLost => life_lost(cx, pop),
            Phase::Over => headline(cx, "Game over", 0.5, TextStyle::bold(48.0).swollen(pop)),
            Phase::Cleared | Phase::Won => cleared(cx, age, pop),
        });
    }
}

/// The point in the middle of the field, this far down it.
fn down_field(cx: &Context, part: f32) -> Vec2 {
    vec2(cx.layout.field.center().x, cx.layout.field.y + cx.layout.field.h * part)
}

/// Text, on a soft shadow where it has bricks behind it.
fn headline(cx: &mut Context, text: &str, part: f32, style: TextStyle) {
    let (at, room) = (down_field(cx, part), cx.layout.field.w - 24.0);
    let size =
        vec2(cx.canvas.measure(text, style).min(room) * 1.6 + 90.0, cx.canvas.leading(style) * 3.0);
    let (page, field) = (cx.canvas.page_view(), cx.layout.view);
    let covered = centred(field.locate(page.to_screen(at)), size * page.scale / field.scale / 2.0);
    if cx.stage.game().bricks().iter().any(|(rect, ..)| in_pixels(rect).overlaps(&covered)) {
        cx.canvas.glow(at, size, Rgba::BLACK.faded(0.9));
    }
    cx.canvas.text(text, at, style.centred().within(room));
}

/// A key and what it does, for the player and not for someone watching a replay.
fn invite(cx: &mut Context, action: Action, does: &str, part: f32) {
    if cx.stage.session().is_some() {
        let keys = [(cx.settings().keys.label(action), does)];
        cx.canvas.key_row(&keys, centred(down_field(cx, part), vec2(cx.layout.field.w, 0.0)));
    }
}

fn serve(cx: &mut Context) {
    let game = cx.stage.game();
    let (title, hint, fresh) = (
        game.level().title.clone(),
        game.level().hint.clone(),
        game.level_totals().play_steps == 0,
    );
    match cx.stage.session().filter(|session| session.runs.len() > 1) {
        Some(session) => headline(
            cx,
            &format!("Player {}", session.turn + 1),
            0.675,
            TextStyle::bold(34.0).colour(GOLD),
        ),
        None if fresh => headline(cx, &title, 0.675, TextStyle::bold(34.0)),
        None => {}
    }
    if !hint.is_empty() {
        headline(cx, &hint, 0.75, TextStyle::plain(16.0));
    }
    invite(cx, Action::Serve, "Serve", 0.82);
}

fn strike(cx: &mut Context) {
    if cx.stage.game().player().strikes > 0 {
        invite(cx, Action::Serve, "Line up a brick, and strike", 0.82);
    }
}

fn life_lost(cx: &mut Context, pop: f32) {
    let left = match cx.stage.game().lives() {
        0 => "No lives left".into(),
        1 => "Last life".into(),
        lives => format!("{lives} lives left"),
    };
    headline(cx, &left, 0.7, TextStyle::bold(34.0).colour(BAD.paler(0.45)).swollen(pop));
    invite(cx, Action::Rewind, "Hold to rewind", 0.78);
}

fn cleared(cx: &mut Context, age: f32, pop: f32) {
    let game = cx.stage.game();
    if game.level().must_break() == 0 {
        return headline(cx, "Nothing to break here, so on we go", 0.5, TextStyle::bold(26.0));
    }
    let time = format!(
        "{}  ·  par {}",
        clock(game.level_totals().play_steps),
        clock(seconds(game.level().par_or_guess()))
    );
    let (stars, won) =
        (Stars::earned(game).all(), game.phase() == Phase::Won && game.levels().len() > 1);
    headline(
        cx,
        if won { "Victory" } else { "Level cleared" },
        0.3,
        TextStyle::bold(48.0).swollen(pop),
    );

    let sprite = cx.canvas.sprite(Art::Star, Vec2::splat(72.0));
    for (index, (earned, reason)) in
        stars.into_iter().zip(["Cleared", "No life lost", "Under par"]).enumerate()
    {
        let at = down_field(cx, 0.48) + vec2((index as f32 - 1.0) * 124.0, 0.0);
        let arrival = if cx.canvas.look.reduced_motion {
            1.0
        } else {
            (age - 0.35 - 0.35 * index as f32) / 0.35
        };
        cx.canvas.stretch(sprite, centred(at, Vec2::splat(52.0)), TEXT.faded(0.14));
        if earned && arrival > 0.0 {
            cx.canvas.glow(at, Vec2::splat(150.0), GOLD.light(0.3 * ease(arrival)));
            cx.canvas.stretch(sprite, centred(at, Vec2::splat(72.0 * spring(arrival))), GOLD);
        }
        cx.canvas.text(
            reason,
            at + vec2(0.0, 56.0),
            TextStyle::bold(15.0).centred().colour(TEXT.faded(if earned { 1.0 } else { 0.45 })),
        );
    }
    headline(cx, &time, 0.68, TextStyle::bold(20.0));
    invite(cx, Action::Serve, "Go on", 0.78);
}
