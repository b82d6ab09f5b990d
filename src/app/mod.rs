//! The whole program except for its window. The loop in `main.rs` calls `read_input`, `update` and
//! `draw` in turn.

mod display;
mod draw;
mod input;
mod language;
mod launch;
mod pacer;
mod rumble;
mod step_clock;
mod system;
#[cfg(test)]
mod tests;
mod update;
mod window_request;

pub use display::{Display, Frame};
pub use language::set_language;
pub use launch::{MainLoop, WindowError, run};

use crate::draw::{Quality, RenderStyle};
use crate::file::FileError;
use crate::game::MAX_PLAYERS;
use crate::input::{InputMapper, PlayerControls};
use crate::language::Language;
use crate::platform::gamepad::Rumble;
use crate::platform::window::Viewport;
use crate::screens::{Launch, Scene, Screens};
use crate::session::Session;
use crate::sound::Sound;
use crate::ui::Ui;
use step_clock::StepClock;
use system::PendingResize;

/// The game keeps drawing frames for this long after the last input, so that menus can finish their
/// animations.
const SETTLE_SECONDS: f32 = 0.6;

pub struct App {
    /// Holds the game that is on the field, and everything that is stored.
    session: Session,
    /// Maps the window's events to actions and menu commands.
    input_mapper: InputMapper,
    /// Turns those actions into an `Input` for each paddle.
    controls: PlayerControls,
    clock: StepClock,
    scene: Scene,
    screens: Screens,
    ui: Ui,
    sound: Sound,
    /// The strongest rumble that this frame's steps gave each player.
    rumbles: [Option<Rumble>; MAX_PLAYERS],
    pending_resize: Option<PendingResize>,
    seconds_since_theme_check: f32,
    /// The time since `describe_screen` last sent the screen's contents to the browser page.
    seconds_since_description: f32,
    /// The language to use when the settings name none.
    system_language: Language,
}

impl App {
    fn new(launch: Launch, mut session: Session, sound: Sound, viewport: Viewport) -> App {
        session.profile.reload_themes();
        let screens = Screens::new(launch, &mut session);
        let style = session.game().rules().style;
        let render_style =
            RenderStyle::new(session.theme(), style, session.settings().display(), Quality::Medium);
        App {
            session,
            input_mapper: InputMapper::new(),
            controls: PlayerControls::default(),
            clock: StepClock::default(),
            scene: Scene::new(render_style),
            screens,
            ui: Ui::new(render_style, viewport),
            sound,
            rumbles: [None; MAX_PLAYERS],
            pending_resize: None,
            seconds_since_theme_check: 0.0,
            seconds_since_description: 0.0,
            system_language: Language::current(),
        }
    }

    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Writes everything to disk. Returns the error if the file for `--record` could not be written.
    fn close(&mut self) -> Option<FileError> {
        self.store_window_size();
        self.session.close()
    }
}
