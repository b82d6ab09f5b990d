//! Opens the window, or reports why it cannot be opened.

use std::cell::RefCell;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::Poll;

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::math::Vec2;
use macroquad::miniquad::conf::{self, Icon, Platform};

use super::{Window, native};

pub(super) const TITLE: &str = "Carom";

pub struct WindowConfig {
    pub fullscreen: bool,
    /// The size in points. It is reduced if it does not fit on the screen.
    pub size: Vec2,
    pub icon: Option<Icon>,
    pub max_quads_per_draw_call: usize,
}

struct RunningGame {
    main_loop: Pin<Box<dyn Future<Output = ()>>>,
    #[cfg_attr(
        not(any(windows, target_os = "macos")),
        expect(dead_code, reason = "other systems stop the game with a signal")
    )]
    on_shutdown: Box<dyn FnOnce()>,
}

thread_local! {
    /// Gives `shut_down` access to the main loop when the system ends the program between frames.
    /// Dropping the loop saves the game. The reference is weak because macroquad owns the loop.
    static GAME: RefCell<Weak<RefCell<Option<RunningGame>>>> = const { RefCell::new(Weak::new()) };
}

/// Runs `main_loop` in a new window until it returns, or is dropped because the window was closed.
///
/// If the system ends the program, as at a logout, this never returns. `main_loop` is then dropped
/// too, and `on_shutdown` is called.
pub fn open<F: Future<Output = ()>>(
    config: WindowConfig,
    main_loop: impl FnOnce(Window) -> F + 'static,
    on_shutdown: impl FnOnce() + 'static,
) -> Result<(), String> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::heap::limit_fragmentation();
    // macroquad reports a missing display by panicking. That is not a bug, so silence the panic
    // hook until the window is open.
    let original_hook = Rc::new(RefCell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let (scale, available) = native::screen().unwrap_or((1.0, Vec2::INFINITY));
    let wanted_size = config.size * scale;
    let shrink_factor = (available / wanted_size).min_element().min(1.0);
    let size = (wanted_size * shrink_factor).round();
    let hook = original_hook.clone();
    let fullscreen = config.fullscreen;
    let main_loop = Box::pin(async move {
        if let Some(hook) = hook.take() {
            panic::set_hook(hook);
        }
        main_loop(Window::new(fullscreen, size)).await;
    });
    let game = allow_shutdown(RunningGame { main_loop, on_shutdown: Box::new(on_shutdown) });
    let run =
        AssertUnwindSafe(|| macroquad::Window::from_config(macroquad_config(config, size), game));
    panic::catch_unwind(run).map_err(|panic| {
        // If the hook has been restored, the window did open, so this panic is a real bug.
        let Some(hook) = original_hook.take() else { panic::resume_unwind(panic) };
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

/// Wraps the game in a future that [`shut_down`] can end from outside.
fn allow_shutdown(game: RunningGame) -> impl Future<Output = ()> {
    let game = Rc::new(RefCell::new(Some(game)));
    GAME.set(Rc::downgrade(&game));
    poll_fn(move |context| match game.borrow_mut().as_mut() {
        Some(game) => game.main_loop.as_mut().poll(context),
        None => Poll::Ready(()),
    })
}

/// Ends the game at once, which saves it, because the system is about to end the process.
#[cfg(any(windows, target_os = "macos"))]
pub(super) fn shut_down() {
    // The game is borrowed only during a frame, which cannot be interrupted.
    let game = GAME.with_borrow(|game| game.upgrade()?.try_borrow_mut().ok()?.take());
    if let Some(game) = game {
        drop(game.main_loop);
        (game.on_shutdown)();
    }
}

fn macroquad_config(config: WindowConfig, size: Vec2) -> Conf {
    Conf {
        miniquad_conf: conf::Conf {
            window_title: native::initial_title(),
            window_width: size.x as i32,
            window_height: size.y as i32,
            high_dpi: true,
            fullscreen: config.fullscreen,
            icon: config.icon,
            // The loop sleeps unless a frame asks for another, or there is input.
            platform: Platform {
                blocking_event_loop: native::USES_BLOCKING_EVENT_LOOP,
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
        // A quad has 4 vertices and 6 indices.
        draw_call_vertex_capacity: 4 * config.max_quads_per_draw_call + 1,
        draw_call_index_capacity: 6 * config.max_quads_per_draw_call + 1,
        ..Default::default()
    }
}
