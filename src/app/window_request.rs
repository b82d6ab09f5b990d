//! Builds the request that the window gets after each frame: the pointer's state, rumble, and
//! whether the loop may sleep.

use super::{App, SETTLE_SECONDS};
use crate::draw::in_pixels;
use crate::input::{Controller, Device};
use crate::platform::gamepad::PadId;
use crate::platform::window::{Pointer, WindowRequest};
use crate::session::TimeFlow;

/// During a replay, the pointer is hidden after this long without input.
const POINTER_VISIBLE_SECONDS: f32 = 2.0;

impl App {
    pub(super) fn window_request(&self) -> WindowRequest {
        WindowRequest {
            fullscreen: self.session.settings().fullscreen,
            pointer: self.pointer(),
            typing: self.ui.text_field.is_some(),
            rumbles: std::array::from_fn(|player| {
                self.pad_to_rumble(player).zip(self.rumbles[player])
            }),
            idle: !self.needs_frames() && self.ui.input.idle_seconds >= SETTLE_SECONDS,
            watches_files: self.session.profile.store().themes().has_folder(),
        }
    }

    /// Returns whether frames are needed even without input, because something is animating or has
    /// work pending.
    fn needs_frames(&self) -> bool {
        self.screens.is_play()
            || self.session.time_flow() != TimeFlow::Paused
            || self.screens.time_flow(&self.ui, &self.session) != TimeFlow::Paused
            || self.screens.is_busy()
            || self.screens.is_animating()
            || self.scene.is_busy(&self.session)
            || self.ui.has_notices()
            || self.pending_resize.is_some()
    }

    fn pointer(&self) -> Pointer {
        let session = &self.session;
        let input = &self.ui.input;
        if self.screens.is_play() {
            let second_player_has_mouse =
                session.has_two_human_players() && input.pair[1] == Controller::Mouse;
            let mouse_player = usize::from(second_player_has_mouse);
            let seat = session.setup().human_seats().get(mouse_player).copied().unwrap_or(0);
            let paddle = in_pixels(session.game().players()[seat].paddle.rect);
            return Pointer::Captured(self.ui.layout.view.to_screen(paddle.center()).x);
        }
        let is_replay_running = !session.is_demo() && session.speed() > 0.0;
        if is_replay_running && input.idle_seconds >= POINTER_VISIBLE_SECONDS {
            Pointer::Hidden
        } else {
            Pointer::Shown
        }
    }

    /// Returns the pad that a player is playing with, if it should rumble.
    fn pad_to_rumble(&self, player: usize) -> Option<PadId> {
        let input = &self.ui.input;
        if !self.screens.is_play() || !self.session.settings().rumble {
            None
        } else if !self.session.has_two_human_players() {
            input.pad.filter(|_| input.device == Device::Pad)
        } else if let Controller::Pad(pad) = input.pair[player] {
            Some(pad)
        } else {
            None
        }
    }
}
