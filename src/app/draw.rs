//! The last part of a frame: drawing the field and the top screen, and mixing the sound.

use super::{App, Frame};
use crate::draw::RenderStyle;
use crate::session::Notice;
use crate::sound::{Mix, Soundtrack};

impl App {
    /// Redraws the whole frame. The UI is in immediate mode, so the top screen also handles its
    /// input here.
    pub fn draw(&mut self, frame: &Frame) {
        let session = &mut self.session;
        let ui = &mut self.ui;
        let background = self.screens.background();
        let quality = session.settings().quality.chosen().unwrap_or(frame.quality);
        let theme = background.theme(session);
        let render_style = RenderStyle::new(
            theme,
            background.style(session),
            session.settings().display(),
            quality,
        );
        if session.take_has_jumped() {
            self.controls.forget_presses();
            self.scene.reset_effects(session.game(), render_style);
        }

        ui.begin(render_style, frame.viewport);
        self.scene.draw(ui, session, background, self.clock.interpolation_lag());
        self.screens.frame(ui, session);
        for notice in session.take_notices() {
            match notice {
                Notice::Info(text) => ui.notify(text),
                Notice::Achievement { text, icon } => ui.notify_with_medal(text, icon),
                Notice::Error(text) => ui.warn(text),
            }
        }
        ui.draw_notices(self.screens.is_play());

        self.mix_sound();
        self.describe_screen(frame.seconds);
    }

    fn mix_sound(&mut self) {
        for cue in self.ui.take_cues() {
            self.sound.play(cue, 0.0);
        }
        let session = &self.session;
        let settings = session.settings();
        let soundtrack = if session.is_demo() {
            Soundtrack::Title
        } else {
            Soundtrack::of(
                self.ui.canvas.style.game_style,
                self.screens.background().theme(session).song,
            )
        };
        let unless_muted = |volume: f32| if settings.muted { 0.0 } else { volume };
        // A paused game ducks the music. A paused demo does so only while the window is out of
        // focus.
        let is_paused = session.speed() == 0.0;
        let is_ducked = is_paused && (!session.is_demo() || !self.ui.input.focused);
        self.sound.set(Mix {
            soundtrack,
            combo: session.game().combo_leader().combo,
            ducked: is_ducked,
            music: unless_muted(settings.music.fraction()),
            effects: unless_muted(settings.effects.fraction()),
        });
    }
}
