//! Opening the window, or saying why it cannot be.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{self, Icon, Platform};

use super::Window;

pub(super) const TITLE: &str = "Carom";

pub struct WindowConfig {
    pub fullscreen: bool,
    pub icon: Option<Icon>,
    /// The most quads in one draw call.
    pub batch: usize,
}

/// Runs `main_loop` in a new window until it returns, or is dropped because the window was closed.
pub fn open<F: Future<Output = ()>>(
    config: WindowConfig,
    main_loop: impl FnOnce(Window) -> F + 'static,
) -> Result<(), String> {
    // macroquad's only way to report a missing display is to panic. Until the window is open, that is no bug.
    let usual_hook = Rc::new(RefCell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let (hook, fullscreen) = (usual_hook.clone(), config.fullscreen);
    let game = async move {
        hook.take().into_iter().for_each(panic::set_hook);
        main_loop(Window::new(fullscreen)).await;
    };
    let run = AssertUnwindSafe(|| macroquad::Window::from_config(macroquad_config(config), game));
    panic::catch_unwind(run).map_err(|panic| {
        let Some(hook) = usual_hook.take() else { panic::resume_unwind(panic) };
        panic::set_hook(hook);
        let text = panic.downcast_ref::<String>().map(String::as_str);
        match text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given") {
            cause if cause.contains("XOpenDisplay") => {
                "there is no display; is DISPLAY set?".into()
            }
            cause => cause.into(),
        }
    })
}

fn macroquad_config(config: WindowConfig) -> Conf {
    #[cfg(target_os = "linux")]
    let window_title = super::x11::first_title();
    #[cfg(not(target_os = "linux"))]
    let window_title = TITLE.to_owned();
    Conf {
        miniquad_conf: conf::Conf {
            window_title,
            window_width: 1280,
            window_height: 720,
            high_dpi: true,
            fullscreen: config.fullscreen,
            icon: config.icon,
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
        draw_call_vertex_capacity: 4 * config.batch + 1,
        draw_call_index_capacity: 6 * config.batch + 1,
        ..Default::default()
    }
}
