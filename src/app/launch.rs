//! Opening the window, and putting all away however it closes.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use macroquad::math::Vec2;
use macroquad::miniquad::conf::Icon;

use super::{App, main_loop};
use crate::draw::{Gpu, window_icon};
use crate::file::FileError;
use crate::platform::disk::Disk;
use crate::platform::folders::Folders;
use crate::platform::window::{self, Window, WindowConfig};
use crate::platform::{complain, speak_system_language};
use crate::screens::Launch;
use crate::session::{Notice, Session};
use crate::sound::Sound;
use crate::store::Store;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: {0}")]
    CannotOpen(String),
    #[error(transparent)]
    Record(FileError),
}

/// Where the window leaves word of a failure, since macroquad returns nothing.
type Outcome = Rc<RefCell<Option<WindowError>>>;

/// Closes the session when it is dropped, which is all that happens when the window is closed.
///
/// macroquad's `prevent_quit` would not do: a sleeping loop never hears of the request.
struct Closing(App, Outcome);

pub fn run(launch: Launch, data_dir: Option<&Path>) -> Result<(), WindowError> {
    speak_system_language();
    let store = Store::open(Disk::real(), Folders::new(data_dir));
    let size = Vec2::from(store.settings().window.get().map(f32::from));
    let config = WindowConfig {
        fullscreen: store.settings().fullscreen,
        size,
        icon: icon(),
        batch: Gpu::BATCH,
    };
    let outcome = Outcome::default();
    let report = outcome.clone();
    let at_shutdown = outcome.clone();
    let on_shutdown = move || at_shutdown.take().iter().for_each(complain);
    let game = async move |window: Window| match Gpu::new() {
        Ok(gpu) => {
            let mut app = App::new(launch, Session::new(store), Sound::start(), window.viewport());
            app.ui.canvas.limit_textures(window.max_texture_side());
            main_loop(&mut Closing(app, report).0, window, gpu).await;
        }
        Err(error) => {
            let cause = format!("the graphics driver refused a shader: {error}");
            report.replace(Some(WindowError::CannotOpen(cause)));
        }
    };
    window::open(config, game, on_shutdown).map_err(WindowError::CannotOpen)?;
    outcome.take().map_or(Ok(()), Err)
}

impl Drop for Closing {
    fn drop(&mut self) {
        let Closing(app, outcome) = self;
        let failure = app.close();
        for notice in app.session.take_notices() {
            // The failure is told by whoever gets it.
            if let Notice::Trouble(text) = notice
                && failure.as_ref().is_none_or(|failure| failure.to_string() != text)
            {
                complain(&text);
            }
        }
        outcome.replace(failure.map(WindowError::Record));
    }
}

fn icon() -> Option<Icon> {
    Some(Icon {
        small: window_icon(16).try_into().ok()?,
        medium: window_icon(32).try_into().ok()?,
        big: window_icon(64).try_into().ok()?,
    })
}
