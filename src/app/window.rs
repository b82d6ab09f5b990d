//! Opening the window, or saying why it cannot be.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{self, Icon, Platform};

use super::screens::Screens;
use super::{Context, Order, main_loop};
use crate::draw::{Canvas, window_icon};
use crate::editor::Editor;
use crate::file::FileError;
use crate::replay::Record;
use crate::store::Store;

/// What the window opens on.
pub enum Launch {
    Title,
    Play(Order),
    Replay(Record),
    Edit(Box<Editor>),
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: {0}")]
    CannotOpen(String),
    #[error(transparent)]
    Record(FileError),
}

/// Where the window leaves word of a failure, since macroquad returns nothing.
pub(super) type Outcome = Rc<RefCell<Option<WindowError>>>;

pub fn run(launch: Launch, data_dir: Option<&Path>) -> Result<(), WindowError> {
    let store = Store::open(data_dir);
    let config = config(store.settings().fullscreen);
    let outcome = Outcome::default();

    // macroquad's only way to report a missing display is to panic. Until the window is open, that is no bug.
    let usual_hook = Rc::new(RefCell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let game = {
        let (outcome, usual_hook) = (outcome.clone(), usual_hook.clone());
        async move {
            usual_hook.take().into_iter().for_each(panic::set_hook);
            match Context::new(store, outcome.clone()) {
                Ok(mut cx) => {
                    let screens = Screens::new(launch, &mut cx);
                    main_loop(cx, screens).await;
                }
                Err(error) => {
                    *outcome.borrow_mut() = Some(WindowError::CannotOpen(format!(
                        "the graphics driver refused a shader: {error}"
                    )))
                }
            }
        }
    };
    if let Err(panic) =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, game)))
    {
        let Some(hook) = usual_hook.take() else { panic::resume_unwind(panic) };
        panic::set_hook(hook);
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or("no reason was given");
        let cause = if cause.contains("XOpenDisplay") {
            "there is no display; is DISPLAY set?"
        } else {
            cause
        };
        return Err(WindowError::CannotOpen(cause.to_owned()));
    }
    outcome.take().map_or(Ok(()), Err)
}

fn config(fullscreen: bool) -> Conf {
    let icon = || {
        Some(Icon {
            small: window_icon(16).try_into().ok()?,
            medium: window_icon(32).try_into().ok()?,
            big: window_icon(64).try_into().ok()?,
        })
    };
    Conf {
        miniquad_conf: conf::Conf {
            window_title: "Carom".into(),
            window_width: 1280,
            window_height: 720,
            high_dpi: true,
            fullscreen,
            icon: icon(),
            // The loop sleeps unless a frame asks for another, or the player stirs.
            platform: Platform {
                blocking_event_loop: true,
                linux_wm_class: "carom",
                ..Default::default()
            },
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            touch: true,
            specific_key: None,
        }),
        draw_call_vertex_capacity: 4 * Canvas::BATCH + 1,
        draw_call_index_capacity: 6 * Canvas::BATCH + 1,
        ..Default::default()
    }
}
