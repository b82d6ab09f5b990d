//! What is drawn behind the top screen.

use macroquad::math::{Rect, vec2};

use super::Context;
use super::stage::{Show, Tempo};
use crate::draw::{self, Art, Hud, Icon, Layout, Rgba, TextStyle, centred};
use crate::game::{Mode, Phase};
use crate::level::Palette;
use crate::store::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scenery {
    /// The field at full size with its figures, at this brightness.
    Field(f32),
    /// The field beside a menu.
    Beside,
    /// The backdrop alone, in this palette if not the stage's.
    Sky(Option<Palette>),
}

impl Context {
    /// `behind` is how much of the last step to leave unshown.
    pub fn draw_scenery(&mut self, scenery: Scenery, behind: f32) {
        let mut look = self.look();
        let seconds = match self.stage.tempo {
            Tempo::Forward(speed) => self.seconds * speed,
            Tempo::Backward => self.seconds * 4.0,
            // What is in the air when a game ends still comes down.
            Tempo::Still => {
                if self.stage.game().is_finished() {
                    self.seconds
                } else {
                    0.0
                }
            }
        };
        if self.stage.tempo == Tempo::Still && self.stage.game().steps() > 0 {
            self.vfx.skip_entrance();
        }
        self.vfx.advance(seconds, self.stage.game().score(), look);
        if let Scenery::Sky(palette) = scenery {
            look.palette = palette.unwrap_or(look.palette);
        }
        self.canvas.begin(look);
        self.layout = if scenery == Scenery::Beside {
            Layout::for_menu(&self.canvas)
        } else {
            Layout::for_play(&self.canvas)
        };
        let brightness = match scenery {
            Scenery::Field(brightness) => brightness,
            Scenery::Beside => 1.0,
            Scenery::Sky(_) => return self.backdrop.draw(&mut self.canvas, None, self.seconds),
        };
        self.backdrop.draw(&mut self.canvas, Some(self.layout.field), self.seconds);
        // The figures and the tip go under the field, so that they never hide the ball.
        if scenery != Scenery::Beside {
            self.draw_hud(brightness);
        }
        if scenery == Scenery::Field(1.0) {
            self.draw_tip();
        }
        self.draw_field(
            brightness,
            if self.stage.tempo == Tempo::Backward || self.stage.game().is_finished() {
                0.0
            } else {
                behind
            },
        );
        if self.settings().muted {
            let corner = self.canvas.page().size() - vec2(28.0, 28.0);
            self.canvas.art(
                Art::Icon(Icon::Muted),
                Rect::new(corner.x, corner.y, 20.0, 20.0),
                look.quiet(),
            );
        }
    }

    fn draw_tip(&mut self) {
        let (game, field) = (self.stage.game(), self.layout.field);
        let tip = self.stage.session().and_then(|session| session.tips.current());
        if let Some((subject, opacity)) =
            tip.filter(|_| game.phase() == Phase::Play && game.player().strikes == 0)
        {
            let (name, does) = subject.describe();
            let width = 64.0
                + self
                    .canvas
                    .measure(name, TextStyle::bold(15.0))
                    .max(self.canvas.measure(does, TextStyle::plain(13.5)));
            let area =
                centred(vec2(field.center().x, field.y + field.h * 0.835), vec2(width, 44.0));
            self.faded(opacity.min(0.8), |cx| cx.explain(subject, area));
        }
    }

    fn draw_field(&mut self, brightness: f32, behind: f32) {
        let (game, vfx, lens) = (self.stage.game(), &self.vfx, self.stage.lens);
        let aim_line =
            self.store.settings().aim_line && !matches!(self.stage.show, Show::Replay(..));
        let cast =
            if self.stage.tempo == Tempo::Backward { Rgba::hex(0x9db8ff) } else { Rgba::WHITE };
        self.canvas.within(self.layout.view, |canvas| {
            canvas.tinted(cast.faded(if lens { 0.5 } else { brightness }), |canvas| {
                draw::field(canvas, game, vfx, behind)
            });
            if lens {
                draw::lens(canvas, game);
            } else if aim_line {
                canvas.tinted(Rgba::WHITE.faded(brightness), |canvas| draw::aim_line(canvas, game));
            }
        });
    }

    fn draw_hud(&mut self, brightness: f32) {
        let (game, setup, keys) =
            (self.stage.game(), self.stage.setup(), &self.store.settings().keys);
        let number = setup.first_level as usize + game.level_index() + 1;
        let session = self.stage.session();
        let hud = Hud {
            game,
            vfx: &self.vfx,
            place: match setup.mode {
                Mode::Campaign if session.is_some() => {
                    format!(
                        "Level {number} of {}",
                        setup.first_level as usize + game.levels().len()
                    )
                }
                Mode::Campaign => format!("Level {number}"),
                mode => format!("{mode} · level {number}"),
            },
            player: match session {
                Some(session) if session.runs.len() > 1 => format!("Player {}", session.turn + 1),
                Some(_) => "Score".into(),
                None => "Replay".into(),
            },
            best: self.store.scores().best(setup),
            keys: session.map_or_else(Vec::new, |_| {
                let moves =
                    (format!("{} {}", keys.label(Action::Left), keys.label(Action::Right)), "Move");
                let rest = [
                    (Action::Serve, "Serve"),
                    (Action::Pause, "Pause"),
                    (Action::Rewind, "Rewind"),
                    (Action::Lens, "Collision lens"),
                ];
                [moves]
                    .into_iter()
                    .chain(rest.map(|(action, does)| (keys.label(action), does)))
                    .collect()
            }),
        };
        self.canvas.tinted(Rgba::WHITE.faded(0.3 + 0.7 * brightness), |canvas| {
            hud.draw(canvas, &self.layout)
        });
    }
}
