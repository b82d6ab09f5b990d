//! Builds the game's [`Input`] from one player's key, mouse and pad events.

use super::{Action, Button, InputEvent};
use crate::collision::Rect;
use crate::game::units::{FIELD, UNITS_PER_PIXEL};
use crate::game::{Aids, Input, Steer};

#[derive(Debug, Default)]
pub struct Controls {
    /// The buttons that are down, in the order in which they were pressed.
    held: Vec<(Button, Action)>,
    // The next three fields remember a press until a step consumes it, so that a quick tap between
    // two steps is not lost.
    tapped_direction: Option<Action>,
    fire: bool,
    swerve: bool,
    analogue: AnalogueSteering,
}

/// The steering from the mouse or the stick, if one of them was the last device used.
#[derive(Clone, Copy, Debug, Default)]
enum AnalogueSteering {
    #[default]
    None,
    Stick(i8),
    /// The mouse moves the paddle relative to its current position, so the paddle never jumps.
    /// Both fields are in game units.
    Mouse {
        /// Where the paddle's centre should go.
        target_x: Option<f32>,
        /// The movement that no step has applied yet.
        pending_dx: f32,
    },
}

impl Controls {
    /// Updates the controls from one input event. `mouse_gain` is how many field pixels the paddle
    /// moves per screen pixel of mouse movement.
    pub fn receive(&mut self, event: &InputEvent, mouse_gain: f32) {
        match *event {
            InputEvent::Down(press) => {
                let Some(action) = press.action else { return };
                // Ignore a repeat, unless the key was first pressed while another window had the
                // focus.
                if press.repeat && self.held.iter().any(|&(button, _)| button == press.button) {
                    return;
                }
                self.held.retain(|&(button, _)| button != press.button);
                self.held.push((press.button, action));
                match action {
                    Action::Left | Action::Right => {
                        self.tapped_direction = Some(action);
                        self.analogue = AnalogueSteering::None;
                    }
                    Action::Serve => self.fire |= !press.repeat,
                    Action::Swerve => self.swerve = true,
                    _ => {}
                }
            }
            InputEvent::Up(released) => self.held.retain(|&(button, _)| button != released),
            // Ignore the mouse while a direction key is held, in case it was moved by accident.
            InputEvent::PointerDelta(dx) if self.direction().is_none() => {
                let (target_x, pending_dx) = match self.analogue {
                    AnalogueSteering::Mouse { target_x, pending_dx } => (target_x, pending_dx),
                    AnalogueSteering::None | AnalogueSteering::Stick(_) => (None, 0.0),
                };
                self.analogue = AnalogueSteering::Mouse {
                    target_x,
                    pending_dx: pending_dx + dx * mouse_gain * UNITS_PER_PIXEL as f32,
                };
            }
            InputEvent::Tilt(tilt) => self.analogue = AnalogueSteering::Stick(tilt),
            InputEvent::Interrupted => *self = Controls::default(),
            _ => {}
        }
    }

    /// Returns the input for one step, given the paddle's current rectangle.
    pub fn take_input(&mut self, aids: Aids, paddle: Rect) -> Input {
        let direction = self.tapped_direction.take().or(self.direction());
        let steer = match (direction, &mut self.analogue) {
            (Some(Action::Left), _) => Steer::Left,
            (Some(_), _) => Steer::Right,
            (None, AnalogueSteering::None) => Steer::Still,
            (None, AnalogueSteering::Stick(tilt)) => Steer::Stick(*tilt),
            (None, AnalogueSteering::Mouse { target_x, pending_dx }) => {
                let wanted = target_x.unwrap_or(paddle.centre_x() as f32) + *pending_dx;
                *pending_dx = 0.0;
                // Discard movement past a wall, so that the paddle responds at once when the mouse
                // turns back.
                let half_width = (paddle.w / 2) as f32;
                let clamped = wanted.clamp(half_width, FIELD.w as f32 - half_width);
                *target_x = Some(clamped);
                Steer::point_at(clamped as i32)
            }
        };
        let fire = self.fire;
        let swerve = self.swerve || self.is_held(Action::Swerve);
        self.fire = false;
        self.swerve = false;
        Input { steer, fire, swerve, retry: false, choice: None, aids }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    /// Discards pending presses and the mouse's target. Call this while the player is not in
    /// control of the paddle, which may have moved by the time they get it back.
    pub fn forget_presses(&mut self) {
        self.tapped_direction = None;
        self.fire = false;
        self.swerve = false;
        if matches!(self.analogue, AnalogueSteering::Mouse { .. }) {
            self.analogue = AnalogueSteering::None;
        }
    }

    /// Returns the held direction. If both are held, the one that was pressed last wins.
    fn direction(&self) -> Option<Action> {
        let mut actions = self.held.iter().rev().map(|&(_, action)| action);
        actions.find(|action| matches!(action, Action::Left | Action::Right))
    }
}

#[cfg(test)]
mod tests {
    use macroquad::input::KeyCode;

    use super::*;
    use crate::game::units::px;
    use crate::input::Press;

    const LEFT: (KeyCode, Action) = (KeyCode::Left, Action::Left);
    const RIGHT: (KeyCode, Action) = (KeyCode::Right, Action::Right);
    const SPACE: (KeyCode, Action) = (KeyCode::Space, Action::Serve);

    fn down((code, action): (KeyCode, Action)) -> InputEvent {
        InputEvent::Down(Press::new(Button::Key(code), Some(action), None))
    }

    fn up((code, _): (KeyCode, Action)) -> InputEvent {
        InputEvent::Up(Button::Key(code))
    }

    /// Sends the events, and returns the next step's steering and whether it fires.
    fn step_after(controls: &mut Controls, events: &[InputEvent]) -> (Steer, bool) {
        for event in events {
            controls.receive(event, 0.5);
        }
        let input = controls.take_input(Aids::default(), Rect { x: px(60), y: 0, w: px(80), h: 1 });
        (input.steer, input.fire)
    }

    #[test]
    fn the_mouse_moves_the_paddle_relatively_and_movement_past_a_wall_is_discarded() {
        let mut controls = Controls::default();
        let mut push = |dx| step_after(&mut controls, &[InputEvent::PointerDelta(dx)]).0;
        assert_eq!(
            [2.0, 20.0, -9000.0, 2.0].map(&mut push),
            [101, 111, 40, 41].map(|x| Steer::point_at(px(x)))
        );
        controls.forget_presses();
        assert_eq!(
            step_after(&mut controls, &[InputEvent::PointerDelta(2.0)]).0,
            Steer::point_at(px(101))
        );
    }

    #[test]
    fn a_key_first_pressed_in_another_window_steers_but_does_not_serve() {
        let repeat = |(code, action)| {
            InputEvent::Down(Press {
                repeat: true,
                ..Press::new(Button::Key(code), Some(action), None)
            })
        };
        assert_eq!(
            step_after(&mut Controls::default(), &[repeat(LEFT), repeat(SPACE)]),
            (Steer::Left, false)
        );
    }

    #[test]
    fn a_key_tapped_between_two_steps_is_not_lost() {
        let mut controls = Controls::default();
        assert_eq!(
            step_after(&mut controls, &[down(LEFT), up(LEFT), down(SPACE), up(SPACE)]),
            (Steer::Left, true)
        );
        assert_eq!(step_after(&mut controls, &[]), (Steer::Still, false));
    }

    #[test]
    fn the_later_of_two_opposite_keys_wins() {
        let mut controls = Controls::default();
        step_after(&mut controls, &[down(LEFT), down(RIGHT)]);
        assert_eq!(step_after(&mut controls, &[]).0, Steer::Right);
        assert_eq!(step_after(&mut controls, &[up(RIGHT)]).0, Steer::Left);
    }

    #[test]
    fn the_device_used_last_steers_the_paddle() {
        let mut controls = Controls::default();
        assert_eq!(
            step_after(&mut controls, &[InputEvent::PointerDelta(0.0)]).0,
            Steer::Pointer(400)
        );
        assert_eq!(step_after(&mut controls, &[down(LEFT), up(LEFT)]).0, Steer::Left);
        assert_eq!(step_after(&mut controls, &[]).0, Steer::Still);
        assert_eq!(step_after(&mut controls, &[InputEvent::Tilt(-40)]).0, Steer::Stick(-40));
    }

    #[test]
    fn losing_focus_releases_held_keys() {
        let mut controls = Controls::default();
        assert_eq!(
            step_after(&mut controls, &[down(RIGHT), InputEvent::Interrupted]).0,
            Steer::Still
        );
    }
}
