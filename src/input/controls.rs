//! Keys, mouse and pad, into the game's [`Input`].

use super::{Button, InputEvent};
use crate::draw::View;
use crate::game::units::UNITS_PER_PIXEL;
use crate::game::{Aids, Input, Steer};
use crate::store::Action;

#[derive(Debug, Default)]
pub struct Controls {
    /// The buttons that are down, in the order in which they were pressed.
    held: Vec<(Button, Action)>,
    /// Presses wait here until a step takes them, so that none is lost between two.
    tapped: Option<Action>,
    fire: bool,
    /// What the pointer or the stick asks, if one of them was used last.
    analogue: Steer,
}

impl Controls {
    /// `field` says where the field is on the screen.
    pub fn receive(&mut self, event: &InputEvent, field: View) {
        match *event {
            InputEvent::Down(press) if !press.repeat => {
                let Some(action) = press.action else { return };
                self.held.retain(|&(button, _)| button != press.button);
                self.held.push((press.button, action));
                match action {
                    Action::Left | Action::Right => {
                        (self.tapped, self.analogue) = (Some(action), Steer::Still)
                    }
                    Action::Serve => self.fire = true,
                    _ => {}
                }
            }
            InputEvent::Up(released) => self.held.retain(|&(button, _)| button != released),
            // A nudged mouse does not take the paddle from a held key.
            InputEvent::PointerMoved(to) if self.direction().is_none() => {
                self.analogue =
                    Steer::point_at((field.locate(to).x * UNITS_PER_PIXEL as f32) as i32)
            }
            InputEvent::Tilt(tilt) => self.analogue = Steer::Stick(tilt),
            InputEvent::Interrupted => *self = Controls::default(),
            _ => {}
        }
    }

    /// The input for one step.
    pub fn take_input(&mut self, aids: Aids) -> Input {
        let steer = match self.tapped.take().or(self.direction()) {
            Some(Action::Left) => Steer::Left,
            Some(_) => Steer::Right,
            None => self.analogue,
        };
        Input { steer, fire: std::mem::take(&mut self.fire), aids }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    /// What was pressed or pointed at in a menu is not meant for the paddle.
    pub fn forget_presses(&mut self) {
        (self.tapped, self.fire) = (None, false);
        if matches!(self.analogue, Steer::Pointer(_)) {
            self.analogue = Steer::Still;
        }
    }

    /// Of opposite keys held together, the later one counts.
    fn direction(&self) -> Option<Action> {
        self.held
            .iter()
            .rev()
            .map(|&(_, action)| action)
            .find(|action| matches!(action, Action::Left | Action::Right))
    }
}

#[cfg(test)]
mod tests {
    use macroquad::input::KeyCode;
    use macroquad::math::{Vec2, vec2};

    use super::*;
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

    fn step_after(controls: &mut Controls, events: &[InputEvent]) -> (Steer, bool) {
        events
            .iter()
            .for_each(|event| controls.receive(event, View { origin: Vec2::ZERO, scale: 2.0 }));
        let input = controls.take_input(Aids::default());
        (input.steer, input.fire)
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
    fn opposite_keys_follow_the_later_one() {
        let mut controls = Controls::default();
        step_after(&mut controls, &[down(LEFT), down(RIGHT)]);
        assert_eq!(step_after(&mut controls, &[]).0, Steer::Right);
        assert_eq!(step_after(&mut controls, &[up(RIGHT)]).0, Steer::Left);
    }

    #[test]
    fn the_device_used_last_has_the_paddle() {
        let mut controls = Controls::default();
        assert_eq!(
            step_after(&mut controls, &[InputEvent::PointerMoved(vec2(200.0, 0.0))]).0,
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
