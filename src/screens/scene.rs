//! What is drawn behind the top screen: the sky, the field and the figures beside it.

use std::sync::Arc;

use macroquad::math::vec2;

use super::keys::{cap_at, cap_for};
use super::sharing::gap_text;
use crate::draw::{
    self, Art, Backdrop, BackdropMotion, Hud, Icon, Keycap, Layout, RenderStyle, Rgba, Vfx, centred,
};
use crate::game::units::clock;
use crate::game::{Game, Mode, Phase, Style};
use crate::language::{format_thousands, tr, variant_name};
use crate::level::{Palette, Topic};
use crate::replay::Ghost;
use crate::session::{LiveGame, Session, Source, Tempo};
use crate::store::Action;
use crate::theme::Theme;
use crate::ui::Ui;

/// What is in the air dies away this many times as fast during a rewind.
const REWIND_FADE: f32 = 4.0;
const REWIND_TINT: Rgba = Rgba::hex(0x9db8ff);

/// What a screen wants behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    /// The field at full size with its figures, at this brightness.
    Field(f32),
    /// The field beside a menu.
    Beside,
    /// The sky alone, in this palette if not the level's.
    Sky(Option<Palette>),
    /// A place at its full brightness.
    Vista(Palette),
}

impl Background {
    pub fn theme(self, session: &Session) -> &Arc<Theme> {
        match self {
            Background::Sky(Some(place)) | Background::Vista(place) => session.theme_of(place),
            _ => session.theme(),
        }
    }

    pub fn style(self, session: &Session) -> Style {
        match self {
            Background::Sky(Some(_)) | Background::Vista(_) => Style::Modern,
            _ => session.game().rules().style,
        }
    }
}

pub struct Scene {
    backdrop: Backdrop,
    vfx: Vfx,
}

impl Scene {
    pub fn new(look: RenderStyle) -> Scene {
        Scene { backdrop: Backdrop::default(), vfx: Vfx::new(look) }
    }

    /// Call after each step of `game`.
    pub fn react(&mut self, game: &Game) {
        self.vfx.react(game);
    }

    /// Clears the air for another game, or another moment of one.
    pub fn cut(&mut self, game: &Game, look: RenderStyle) {
        self.vfx = Vfx::new(look);
        if game.steps() > 0 {
            self.vfx.skip_entrance();
        }
    }

    /// What is in the air when a game ends still comes down.
    pub fn is_busy(&self, session: &Session) -> bool {
        session.source().is_at_end() && !self.vfx.is_idle() || self.backdrop.is_changing()
    }

    /// `behind` is how much of the last step to leave unshown.
    pub fn draw(&mut self, ui: &mut Ui, session: &Session, background: Background, behind: f32) {
        self.advance(ui, session);
        ui.layout = match background {
            Background::Beside => Layout::for_menu(&ui.canvas),
            Background::Field(_) | Background::Sky(_) | Background::Vista(_) => {
                Layout::for_play(&ui.canvas)
            }
        };
        let mut draw_backdrop = |ui: &mut Ui, stir, shaded| {
            self.backdrop.draw(&mut ui.canvas, background.theme(session), stir, shaded, ui.seconds)
        };
        let (page, field) = (ui.canvas.page(), ui.layout.field);
        let brightness = match background {
            Background::Field(brightness) => brightness,
            Background::Beside if !ui.is_narrow() => 1.0,
            // Shaded all over, since words will stand on it.
            Background::Beside | Background::Sky(_) => {
                return draw_backdrop(ui, BackdropMotion::default(), Some(page));
            }
            Background::Vista(_) => return draw_backdrop(ui, BackdropMotion::default(), None),
        };
        draw_backdrop(ui, BackdropMotion::of(session.game()), Some(field));
        // The figures go under the field, so that they never hide the ball.
        if background != Background::Beside {
            self.draw_hud(ui, session, brightness);
        }
        let is_still = session.tempo == Tempo::Rewinding || session.source().is_at_end();
        let lines = ui.canvas.lines.len();
        self.draw_field(ui, session, brightness, if is_still { 0.0 } else { behind });
        // What flies about the field is a picture, and nothing to be read out.
        ui.canvas.lines.truncate(lines);
        ui.canvas.tinted(Rgba::WHITE.faded(brightness), |canvas| {
            draw::health_bar(canvas, session.game(), &self.vfx, ui.layout.field)
        });
        if session.settings().muted {
            let corner = centred(ui.canvas.page().size() - 18.0, vec2(20.0, 20.0));
            ui.canvas.art(Art::Icon(Icon::Muted), corner, ui.canvas.look.muted_colour());
        }
    }

    fn advance(&mut self, ui: &Ui, session: &Session) {
        let speed = match session.tempo {
            Tempo::Forward(speed) => speed,
            Tempo::Rewinding => REWIND_FADE,
            Tempo::Paused | Tempo::OneStep => {
                // Bricks that were flying in must not hang in the air.
                if session.game().steps() > 0 {
                    self.vfx.skip_entrance();
                }
                if session.source().is_at_end() { 1.0 } else { 0.0 }
            }
        };
        self.vfx.advance(ui.seconds * speed, session.game().score(), ui.canvas.look);
    }

    fn draw_field(&self, ui: &mut Ui, session: &Session, brightness: f32, behind: f32) {
        let (game, lens) = (session.game(), session.lens());
        let aim_line =
            session.settings().aim_line && !matches!(session.source(), Source::Replay(_));
        let tint = if session.tempo == Tempo::Rewinding { REWIND_TINT } else { Rgba::WHITE };
        ui.canvas.within(ui.layout.view, |canvas| {
            canvas.tinted(tint.faded(if lens { 0.5 } else { brightness }), |canvas| {
                ghost(session).into_iter().for_each(|ghost| draw::ghost(canvas, ghost, game));
                draw::field(canvas, game, &self.vfx, behind);
                if game.players().len() > 1 {
                    draw::name_tags(canvas, game, &names(session), behind);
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
        let (game, live) = (session.game(), session.live());
        let others = live.map(|live| rivals(session, live)).unwrap_or_default();
        // In a narrow window a tip would stand where those do.
        let tip = tip(session)
            .filter(|_| others.is_empty() || ui.layout.panel.is_some() || ui.is_phone());
        let hud = Hud {
            game,
            vfx: &self.vfx,
            place: place(session),
            player: match live {
                Some(live) if live.runs().len() > 1 => tr!("Player {0}", live.turn() + 1),
                Some(_) => tr("Score").into(),
                None => tr("Replay").into(),
            },
            to_beat: live.and_then(|live| to_beat(session, live)),
            best_time: live.and_then(|live| live.bests()).map(|bests| bests.time.steps),
            keys: if live.is_some() { key_hints(ui, session) } else { Vec::new() },
            names: names(session),
            strike_keys: (0..game.players().len())
                .map(|seat| cap_at(seat, Action::Swerve, ui, session))
                .collect(),
            others,
            has_tip: tip.is_some(),
        };
        let tint = Rgba::WHITE.faded(0.3 + 0.7 * brightness);
        ui.canvas.tinted(tint, |canvas| hud.draw(canvas, &ui.layout));
        if let Some((topic, opacity)) = tip {
            ui.faded(opacity.min(brightness), |ui| ui.explain(topic, ui.layout.tip()));
        }
    }
}

/// Such as "Level 3 of 40".
fn place(session: &Session) -> String {
    let (game, setup) = (session.game(), session.setup());
    let number = setup.level_number(game);
    let is_mode_false = matches!(session.source(), Source::Replay(viewing) if viewing.labels().true_mode().is_none());
    match setup.mode {
        _ if is_mode_false => tr!("Level {0}", number),
        _ if setup.is_round(game.level_index()) => tr("Bonus round").into(),
        _ if ghost(session).is_some() => tr("Race").into(),
        Mode::Campaign | Mode::Coop if session.live().is_some() => {
            tr!("Level {0} of {1}", number, setup.levels_before(game.levels().len()))
        }
        Mode::Voyage => tr!("Level {0} of {1}", number, game.stages()),
        Mode::Guardians => tr!("Guardian {0}", number),
        Mode::Bonus => tr!("Bonus round {0}", number),
        Mode::Campaign | Mode::Coop => tr!("Level {0}", number),
        mode => tr!("{0} · level {1}", variant_name(mode), number),
    }
}

fn names(session: &Session) -> Vec<String> {
    (0..session.game().players().len()).map(|seat| session.setup().name_at(seat)).collect()
}

/// What is being raced, if anything is.
fn ghost(session: &Session) -> Option<&Ghost> {
    session.live()?.challenge()?.ghost.as_ref()
}

/// The names and figures of those whom the player is up against.
fn rivals(session: &Session, live: &LiveGame) -> Vec<(String, String)> {
    if let Some((challenge, ghost)) = live.challenge().zip(ghost(session)) {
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

/// How this level stands against its best, or else the best run from the same level.
fn to_beat(session: &Session, live: &LiveGame) -> Option<String> {
    if live.runs().len() > 1 {
        return None;
    } else if let Some(ghost) = ghost(session) {
        return Some(tr!(
            "To beat: {0} in {1}",
            format_thousands(ghost.score()),
            clock(ghost.steps())
        ));
    }
    let of_level = live.bests().map(|bests| {
        tr!(
            "{0} here · best {1}",
            format_thousands(session.game().level_score()),
            format_thousands(bests.score.score)
        )
    });
    of_level.or_else(|| {
        Some(tr!("Best {0}", format_thousands(session.store().scores().best(session.setup())?)))
    })
}

fn key_hints(ui: &Ui, session: &Session) -> Vec<(Keycap, &'static str)> {
    let cap = |action| cap_for(action, ui, session);
    let steers =
        if session.is_pair() { cap(Action::Left) } else { cap_at(0, Action::Left, ui, session) };
    let has_moves = session.game().rules().moves.is_some();
    let hints = [
        session
            .live()
            .filter(|live| live.is_test())
            .map(|_| (ui.cap_for_device("F5"), tr("Back to the editor"))),
        Some((steers, tr("Move"))),
        Some((cap(Action::Serve), if has_moves { tr("Smash") } else { tr("Serve") })),
        has_moves.then(|| (cap(Action::Swerve), tr("Swerve"))),
        Some((cap(Action::Pause), tr("Pause"))),
        session.can_retry().then(|| (cap(Action::Retry), tr("Retry"))),
        Some((cap(Action::Rewind), tr("Rewind"))),
    ];
    hints.into_iter().flatten().filter(|(cap, _)| !cap.is_blank()).collect()
}

/// The tip to show, and how opaque it is.
fn tip(session: &Session) -> Option<(Topic, f32)> {
    session.live()?.tip().filter(|_| session.game().phase() == Phase::Play)
}
