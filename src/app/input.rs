//! The first part of a frame: passing the window's events to the paddles and the screens.

use macroquad::math::Rect;

use super::{App, Frame};
use crate::app::set_language;
use crate::input::{Action, TouchSurface};
use crate::platform::window::WindowEvent;
use crate::session::TimeFlow;

impl App {
    pub fn read_input(&mut self, frame: &Frame) {
        set_language(self.session.settings().language.0.unwrap_or(self.system_language));
        let was_focused = self.ui.input.focused;
        let player_events = self.take_system_events(&frame.events);
        self.read_player_input(player_events, frame.seconds);
        self.handle_window_changes(frame, was_focused);
    }

    fn read_player_input(&mut self, events: Vec<WindowEvent>, seconds: f32) {
        self.ui.seconds = seconds;
        self.ui.input.begin_frame(seconds);
        self.configure_input_mapper();

        let ui = &mut self.ui;
        let settings = self.session.settings();
        let mouse_gain = settings.mouse_speed.fraction() / ui.layout.view.scale;
        let pair = self.session.has_two_human_players().then_some(ui.input.pair);
        for (event, controller) in self.input_mapper.translate(events, seconds, &settings.keys) {
            // If a double-click on a menu row starts a game, its second click must not serve the
            // ball.
            if !ui.input.is_second_click(&event, controller) {
                self.controls.receive(&event, controller, pair, mouse_gain);
            }
            ui.input.receive(event, controller);
        }
        ui.input.is_touched = self.input_mapper.fingers.are_down();
        ui.input.next_event(ui.canvas.page_view());
        ui.input.rewind_held = self.controls.is_held(Action::Rewind) && self.session.can_rewind();
        if matches!(self.session.time_flow(), TimeFlow::Paused | TimeFlow::Rewinding) {
            self.controls.forget_presses();
        }
    }

    /// Tells the input mapper about the current screen, because the same button or touch means
    /// different things on different screens.
    fn configure_input_mapper(&mut self) {
        let is_play = self.screens.is_play();
        self.input_mapper.has_moves = is_play && self.session.game().rules().moves.is_some();
        self.input_mapper.is_keyboard_split = is_play && self.session.has_two_human_players();
        self.input_mapper.fingers.surface = TouchSurface {
            scale: self.ui.canvas.page_view().scale,
            scrolls_whole_page: self.ui.page_scrolls,
            has_scroll_momentum: self.screens.has_scroll_momentum(),
            screen: self.ui.input.filter.screen(),
            touch_zones: std::mem::take(&mut self.ui.touch_zones),
            second_side: is_play.then(|| self.second_players_touch_area()),
        };
    }

    /// Returns the part of the screen in which touches belong to the second player. It is above the
    /// field's middle in versus, to the right of it in co-op, and empty for one player.
    fn second_players_touch_area(&self) -> Rect {
        let screen = self.ui.canvas.screen;
        let middle = self.ui.canvas.page_view().to_screen(self.ui.layout.field.center());
        if !self.session.has_two_human_players() {
            Rect::default()
        } else if self.session.game().is_versus() {
            Rect::new(0.0, 0.0, screen.x, middle.y)
        } else {
            Rect::new(middle.x, 0.0, screen.x, screen.y)
        }
    }
}
