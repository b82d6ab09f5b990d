//! Opens the window, and makes sure that everything is saved no matter how the window is closed.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use macroquad::math::Vec2;
use macroquad::miniquad::conf::Icon;

use super::language::{set_language, system_language};
use super::{App, Display};
use crate::draw::{Gpu, window_icon};
use crate::file::FileError;
use crate::platform::folders::Folders;
use crate::platform::print_error;
use crate::platform::window::{self, Window, WindowConfig};
use crate::screens::Launch;
use crate::session::{Notice, Session};
use crate::sound::Sound;
use crate::store::Store;
use crate::store::disk::Disk;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: {0}")]
    CannotOpen(String),
    #[error(transparent)]
    Record(FileError),
}

/// The type of the main loop, which `main.rs` supplies.
pub trait MainLoop: AsyncFnOnce(&mut App, &mut Display) + 'static {}

impl<F: AsyncFnOnce(&mut App, &mut Display) + 'static> MainLoop for F {}

/// Carries an error out of the main loop, since macroquad cannot return one.
type SharedError = Rc<RefCell<Option<WindowError>>>;

/// Saves the session when it is dropped, because closing the window simply drops the main loop.
///
/// macroquad's `prevent_quit` would not work, since a sleeping loop never sees the request to quit.
struct SaveOnDrop {
    app: App,
    error: SharedError,
}

/// Opens the window, and runs `main_loop` in it until the player quits.
pub fn run(
    main_loop: impl MainLoop,
    launch: Launch,
    data_dir: Option<&Path>,
) -> Result<(), WindowError> {
    set_language(system_language());
    let store = Store::open(Disk::real(), Folders::new(data_dir));
    let config = WindowConfig {
        fullscreen: store.settings().fullscreen,
        size: Vec2::from(store.settings().window.get().map(f32::from)),
        icon: icon(),
        max_quads_per_draw_call: Gpu::MAX_QUADS_PER_DRAW_CALL,
    };
    let error = SharedError::default();
    let error_in_loop = error.clone();
    let game = async move |window: Window| match Gpu::new() {
        Ok(gpu) => {
            let mut app = App::new(launch, Session::new(store), Sound::start(), window.viewport());
            app.ui.canvas.limit_textures(window.max_texture_side());
            let mut guard = SaveOnDrop { app, error: error_in_loop };
            main_loop(&mut guard.app, &mut Display::new(window, gpu)).await;
        }
        Err(shader_error) => {
            let cause = format!("the graphics driver refused a shader: {shader_error}");
            error_in_loop.replace(Some(WindowError::CannotOpen(cause)));
        }
    };
    let error_at_shutdown = error.clone();
    let on_shutdown = move || {
        if let Some(error) = error_at_shutdown.take() {
            print_error(&error);
        }
    };
    window::open(config, game, on_shutdown).map_err(WindowError::CannotOpen)?;
    match error.take() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        let failure = self.app.close();
        for notice in self.app.session.take_notices() {
            // Print each error except `failure`, which the caller of `run` prints.
            if let Notice::Error(problem) = notice
                && failure.as_ref().is_none_or(|failure| failure.to_string() != problem.details)
            {
                print_error(&problem);
            }
        }
        self.error.replace(failure.map(WindowError::Record));
    }
}

fn icon() -> Option<Icon> {
    Some(Icon {
        small: window_icon(16).try_into().ok()?,
        medium: window_icon(32).try_into().ok()?,
        big: window_icon(64).try_into().ok()?,
    })
}
