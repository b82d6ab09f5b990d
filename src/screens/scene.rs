//! Draws everything behind the top screen: the backdrop, the field and the HUD.

use std::sync::Arc;

use macroquad::math::{Rect, vec2};

use super::banner::{Instruction, is_before_chapter_start};
use super::common::mode_name;
use super::keys::{keycap_for, keycap_for_seat};
use super::sharing::gap_text;
use crate::draw;
use crate::draw::{
    Art, Backdrop, Hud, Icon, Keycap, Layout, RenderStyle, Rgba, Scenery, Vfx, centred,
};
use crate::game::units::format_time;
use crate::game::{Game, Mode, Phase, Style};
use crate::input::Action;
use crate::language::{format_thousands, tr};
use crate::level::theme::Theme;
use crate::level::{Palette, Topic};
use crate::replay::Ghost;
use crate::session::{LiveGame, Session, Source, TimeFlow};
use crate::ui::Ui;

/// Visual effects run this many times faster during a rewind, so that they disappear quickly.
const REWIND_VFX_SPEED: f32 = 4.0;
const REWIND_TINT: Rgba = Rgba::hex(0x9db8ff);

/// What is drawn behind a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    /// The field at full size with its HUD, at this brightness.
    Field(f32),
    /// The field and its HUD, with room left for a replay's controls.
    Replay,
    /// The field beside a menu.
    BesideMenu,
    /// Only the backdrop, dimmed. It has this palette, or the current level's if `None`.
    DimBackdrop(Option<Palette>),
}

impl Background {
    pub fn theme(self, session: &Session) -> &Arc<Theme> {
        match self {
            Background::DimBackdrop(Some(palette)) => session.profile.theme_of(palette),
            _ => session.theme(),
        }
    }

    pub fn style(self, session: &Session) -> Style {
        match self {
            Background::DimBackdrop(Some(_)) => Style::Modern,
            _ => session.game().rules().style,
        }
    }
}

pub struct Scene {
    backdrop: Backdrop,
    vfx: Vfx,
}

impl Scene {
    pub fn new(style: RenderStyle) -> Scene {
        Scene { backdrop: Backdrop::default(), vfx: Vfx::new(style) }
    }

    /// Starts the visual effects for the last step's events. Call this after each step of `game`.
    pub fn react(&mut self, game: &Game) {
        self.vfx.react(game);
    }

    /// Removes all visual effects. Call this after jumping to another game, or to another moment of
    /// the same game.
    pub fn reset_effects(&mut self, game: &Game, style: RenderStyle) {
        self.vfx = Vfx::new(style);
        if game.steps() > 0 {
            self.vfx.skip_entrance();
        }
    }

    /// Returns whether the scene needs another frame. Visual effects keep running after a game has
    /// ended.
    pub fn is_busy(&self, session: &Session) -> bool {
        let has_effects_after_end = session.source().is_at_end() && !self.vfx.is_idle();
        has_effects_after_end || self.backdrop.is_changing()
    }

    /// Draws the scene. `lag` interpolates between steps: it is how far the picture is behind the
    /// last step, from 0 to 1 step.
    pub fn draw(&mut self, ui: &mut Ui, session: &Session, background: Background, lag: f32) {
        self.advance(ui, session);
        ui.layout = match background {
            Background::BesideMenu => Layout::for_menu(&ui.canvas),
            Background::Replay => Layout::for_replay(&ui.canvas),
            Background::Field(_) | Background::DimBackdrop(_) => Layout::for_play(&ui.canvas),
        };
        let scenery = scenery_for(ui, session, background);
        if scenery.is_festive {
            ui.canvas.style = ui.canvas.style.festive();
        }
        self.backdrop.draw(&mut ui.canvas, &scenery, ui.seconds);
        let brightness = match background {
            Background::Field(brightness) => brightness,
            Background::Replay => 1.0,
            Background::BesideMenu if !ui.is_phone() => 1.0,
            Background::BesideMenu | Background::DimBackdrop(_) => {
                return;
            }
        };

        // Draw the HUD before the field, so that it never hides the ball.
        if background != Background::BesideMenu {
            self.draw_hud(ui, session, brightness);
        }
        let is_still = session.time_flow() == TimeFlow::Rewinding || session.source().is_at_end();
        let line_count = ui.canvas.lines.len();
        self.draw_field(ui, session, brightness, if is_still { 0.0 } else { lag });
        // Text on the field, such as a score popup, is only decoration. Remove it from the
        // canvas's list of text lines, which notices and layout tests use.
        ui.canvas.lines.truncate(line_count);
        ui.canvas.tinted(Rgba::WHITE.faded(brightness), |canvas| {
            draw::health_bar(canvas, session.game(), &self.vfx, ui.layout.field)
        });
        if session.settings().muted {
            let corner = centred(ui.canvas.page().size() - 18.0, vec2(20.0, 20.0));
            ui.canvas.art(Art::Icon(Icon::Muted), corner, ui.canvas.style.muted_colour());
        }
    }

    fn advance(&mut self, ui: &Ui, session: &Session) {
        let speed = match session.time_flow() {
            TimeFlow::Forward(speed) => speed,
            TimeFlow::Rewinding => REWIND_VFX_SPEED,
            TimeFlow::Paused | TimeFlow::OneStep => {
                // Finish the level's entrance animation, so that no brick is frozen in mid-air.
                if session.game().steps() > 0 {
                    self.vfx.skip_entrance();
                }
                if session.source().is_at_end() { 1.0 } else { 0.0 }
            }
        };
        self.vfx.advance(ui.seconds * speed, session.game(), ui.canvas.style);
    }

    fn draw_field(&self, ui: &mut Ui, session: &Session, brightness: f32, lag: f32) {
        let game = session.game();
        let lens = session.lens();
        let aim_line =
            session.settings().aim_line && !matches!(session.source(), Source::Replay(_));
        let tint =
            if session.time_flow() == TimeFlow::Rewinding { REWIND_TINT } else { Rgba::WHITE };
        ui.canvas.within(ui.layout.view, |canvas| {
            canvas.tinted(tint.faded(if lens { 0.5 } else { brightness }), |canvas| {
                if let Some(ghost) = ghost_to_show(session) {
                    draw::ghost(canvas, ghost, game);
                }
                draw::field(canvas, game, &self.vfx, lag);
                if game.players().len() > 1 {
                    draw::name_tags(canvas, game, &player_names(session), lag);
                }
            });
            if lens {
                draw::lens(canvas, game);
            } else if aim_line {
                canvas.tinted(Rgba::WHITE.faded(brightness), |canvas| draw::aim_line(canvas, game));
            }
        });
    }

    fn draw_hud(&self, ui: &mut Ui, session: &Session, brightness: f32) {
        let game = session.game();
        let live = session.live();
        let others = live.map(|live| opponent_rows(session, live)).unwrap_or_default();
        // In a narrow window, a tip would cover the opponents' scores.
        let has_room_for_tip = others.is_empty() || ui.layout.panel.is_some() || ui.is_phone();
        let tip = tip_to_show(session).filter(|_| has_room_for_tip && !ui.has_notices());
        // On a phone in portrait, the chapter card uses the space of the key hints.
        let is_under_chapter_card = ui.is_phone_portrait() && is_before_chapter_start(game);
        let shows_keys = live.is_some() && !is_under_chapter_card;
        // On a phone held sideways, an instruction takes the place of a tip, as a notice does.
        let has_side_instruction =
            ui.layout.hint_line().is_none() && Instruction::current(ui, session).is_some();
        let hud = Hud {
            game,
            vfx: &self.vfx,
            place: level_label(session),
            player: match live {
                Some(live) if live.runs().len() > 1 => tr!("Player {0}", live.turn() + 1),
                _ => tr("Score").into(),
            },
            to_beat: live.and_then(|live| score_to_beat_text(session, live)),
            best_time: live.and_then(|live| live.bests()).map(|bests| bests.time.steps),
            keys: if shows_keys { key_hints(ui, session) } else { Vec::new() },
            names: player_names(session),
            strike_keys: strike_keys(ui, session),
            others,
            is_tip_area_used: tip.is_some() || has_side_instruction || ui.has_notices(),
            is_replay: live.is_none(),
        };
        let tint = Rgba::WHITE.faded(0.3 + 0.7 * brightness);
        ui.canvas.tinted(tint, |canvas| canvas.unfiltered(|canvas| hud.draw(canvas, &ui.layout)));
        if let Some((topic, opacity)) = tip {
            ui.faded(opacity.min(brightness), |ui| ui.draw_topic(topic, ui.layout.tip()));
        }
    }
}

fn scenery_for<'a>(ui: &Ui, session: &'a Session, background: Background) -> Scenery<'a> {
    let game = session.game();
    let page = ui.canvas.page();
    let theme = background.theme(session);
    let page_scenery = Scenery::behind_text(theme, page);
    let level = session.setup().level_in_chapter(game);
    let game_scenery = Scenery {
        field: Some(ui.layout.field),
        // Without a side panel, the HUD is all around the field.
        text_area: ui.layout.panel.is_none().then_some(page),
        panel: ui.layout.framed_panel(),
        ..Scenery::of(theme, level, game)
    };
    match background {
        Background::Field(_) | Background::Replay => game_scenery,
        Background::BesideMenu if !ui.is_phone() => {
            let menu = ui.layout.panel.unwrap_or(page);
            let is_above_field = menu.bottom() <= ui.layout.field.y;
            let behind_menu = if is_above_field {
                Rect { h: menu.bottom(), ..page }
            } else {
                Rect { w: menu.right() + 12.0, ..page }
            };
            Scenery { text_area: Some(behind_menu), panel: None, ..game_scenery }
        }
        Background::BesideMenu | Background::DimBackdrop(_) => page_scenery,
    }
}

/// Returns the HUD's label for the level, such as "Level 3 of 40".
fn level_label(session: &Session) -> String {
    let game = session.game();
    let setup = session.setup();
    let number = setup.level_number(game);
    let is_mode_unverified = match session.source() {
        Source::Replay(viewing) => viewing.labels().confirmed_mode().is_none(),
        _ => false,
    };
    if is_mode_unverified {
        return tr!("Level {0}", number);
    }
    if setup.is_bonus_round(game.level_index()) {
        return tr("Bonus round").into();
    }
    if ghost_to_show(session).is_some() {
        return tr("Race").into();
    }
    match setup.mode {
        Mode::Campaign | Mode::Coop if session.live().is_some() => {
            tr!("Level {0} of {1}", number, setup.levels_before(game.levels().len()))
        }
        Mode::Voyage if number > game.stages() => tr!("Level {0}", number),
        Mode::Voyage => tr!("Level {0} of {1}", number, game.stages()),
        Mode::Guardians => tr!("Guardian {0}", number),
        Mode::Bonus => tr!("Bonus round {0}", number),
        Mode::Campaign | Mode::Coop => tr!("Level {0}", number),
        mode => tr!("{0} · level {1}", mode_name(mode), number),
    }
}

/// Returns the keycap that the HUD shows for each player's strike.
fn strike_keys(ui: &Ui, session: &Session) -> Vec<Keycap> {
    let seats = 0..session.game().players().len();
    let strike_key = |seat| match keycap_for_seat(seat, Action::Swerve, ui, session) {
        // A touch screen has a Strike button, so it needs no keycap.
        Keycap::Gesture(_) => "".into(),
        keycap => keycap,
    };
    seats.map(strike_key).collect()
}

fn player_names(session: &Session) -> Vec<String> {
    (0..session.game().players().len()).map(|seat| session.setup().name_at(seat)).collect()
}

/// Returns the ghost that the player is racing, if any.
fn ghost_to_show(session: &Session) -> Option<&Ghost> {
    session.live()?.challenge()?.ghost.as_ref()
}

/// Returns the HUD's rows for the player's opponents, each as a label and a value.
fn opponent_rows(session: &Session, live: &LiveGame) -> Vec<(String, String)> {
    if let Some((challenge, ghost)) = live.challenge().zip(ghost_to_show(session)) {
        let [mut time, points] = gap_text(ghost.gap(session.game()));
        if ghost.is_passed_by(session.game()) {
            time = tr("Past the ghost").into();
        }
        return vec![
            (tr!("Against {0}", challenge.record.setup.name_at(0)), String::new()),
            (String::new(), time),
            (String::new(), points),
        ];
    }
    let others = (1..).zip(live.runs()).filter(|&(number, _)| number != live.turn() + 1);
    others
        .map(|(number, run)| (tr!("Player {0}", number), format_thousands(run.game().score())))
        .collect()
}

/// Returns the HUD's line about the score to beat. This is the ghost's result, or else the best
/// score on this level, or else the best run from the same starting level.
fn score_to_beat_text(session: &Session, live: &LiveGame) -> Option<String> {
    if live.runs().len() > 1 {
        return None;
    }
    if let Some(ghost) = ghost_to_show(session) {
        return Some(tr!(
            "To beat: {0} in {1}",
            format_thousands(ghost.score()),
            format_time(ghost.steps())
        ));
    }
    if let Some(bests) = live.bests() {
        return Some(tr!(
            "This level: {0} (best {1})",
            format_thousands(session.game().level_score()),
            format_thousands(bests.score.score)
        ));
    }
    let best_run = session.profile.store().scores().best(session.setup())?;
    Some(tr!("Best {0}", format_thousands(best_run)))
}

fn key_hints(ui: &Ui, session: &Session) -> Vec<(Keycap, &'static str)> {
    let keycap = |action| keycap_for(action, ui, session);
    let move_keys = if session.has_two_human_players() {
        keycap(Action::Left)
    } else {
        keycap_for_seat(0, Action::Left, ui, session)
    };
    let has_moves = session.game().rules().moves.is_some();
    let mut hints = Vec::new();
    if session.live().is_some_and(|live| live.is_playtest()) {
        hints.push((ui.keycap_for_device("F5"), tr("Back to the editor")));
    }
    hints.push((move_keys, tr("Move")));
    let holds_ball = session.game().players().iter().any(|player| !player.held.is_empty());
    hints.push((
        keycap(Action::Serve),
        if has_moves && !holds_ball { tr("Smash") } else { tr("Serve") },
    ));
    if has_moves {
        hints.push((keycap(Action::Swerve), tr("Swerve")));
    }
    hints.push((keycap(Action::Pause), tr("Pause")));
    if session.can_retry() {
        hints.push((keycap(Action::Retry), tr("Retry")));
    }
    hints.push((keycap(Action::Rewind), tr("Rewind")));
    hints.retain(|(keycap, _)| !keycap.is_blank());
    hints
}

/// Returns the tip to show, and its opacity.
fn tip_to_show(session: &Session) -> Option<(Topic, f32)> {
    session.live()?.tip().filter(|_| session.game().phase() == Phase::Play)
}
