//! Keys, mouse and pad, into the game's [`Input`].

use super::{Button, InputEvent};
use crate::collision::Rect;
use crate::game::units::{FIELD, UNITS_PER_PIXEL};
use crate::game::{Aids, Input, Steer};
use crate::store::Action;

#[derive(Debug, Default)]
pub struct Controls {
    /// The buttons that are down, in the order in which they were pressed.
    held: Vec<(Button, Action)>,
    /// Presses wait here until a step takes them, so that none is lost between two.
    tapped: Option<Action>,
    fire: bool,
    swerve: bool,
    analogue: Analogue,
}

/// What the mouse or the stick asks, if one of them was used last.
#[derive(Clone, Copy, Debug, Default)]
enum Analogue {
    #[default]
    None,
    Stick(i8),
    /// In units. The mouse moves the paddle from wherever that is, so it never makes it jump.
    Mouse {
        goal: Option<f32>,
        pushed: f32,
    },
}

impl Controls {
    /// `mouse_gain` is the field pixels that the paddle goes for each screen pixel that the mouse does.
    pub fn receive(&mut self, event: &InputEvent, mouse_gain: f32) {
        match *event {
            InputEvent::Down(press) => {
                let Some(action) = press.action else { return };
                // A repeat counts only for a key that went down in another window.
                if press.repeat && self.held.iter().any(|&(button, _)| button == press.button) {
                    return;
                }
                self.held.retain(|&(button, _)| button != press.button);
                self.held.push((press.button, action));
                match action {
                    Action::Left | Action::Right => {
                        (self.tapped, self.analogue) = (Some(action), Analogue::None)
                    }
                    Action::Serve => self.fire |= !press.repeat,
                    Action::Swerve => self.swerve = true,
                    _ => {}
                }
            }
            InputEvent::Up(released) => self.held.retain(|&(button, _)| button != released),
            // A nudged mouse does not take the paddle from a held key.
            InputEvent::PointerPushed(dx) if self.direction().is_none() => {
                let (goal, pushed) = match self.analogue {
                    Analogue::Mouse { goal, pushed } => (goal, pushed),
                    Analogue::None | Analogue::Stick(_) => (None, 0.0),
                };
                self.analogue = Analogue::Mouse {
                    goal,
                    pushed: pushed + dx * mouse_gain * UNITS_PER_PIXEL as f32,
                };
            }
            InputEvent::Tilt(tilt) => self.analogue = Analogue::Stick(tilt),
            InputEvent::Interrupted => *self = Controls::default(),
            _ => {}
        }
    }

    /// The input for one step of a game whose paddle is at `paddle`.
    pub fn take_input(&mut self, aids: Aids, paddle: Rect) -> Input {
        let steer = match (self.tapped.take().or(self.direction()), &mut self.analogue) {
            (Some(Action::Left), _) => Steer::Left,
            (Some(_), _) => Steer::Right,
            (None, Analogue::None) => Steer::Still,
            (None, Analogue::Stick(tilt)) => Steer::Stick(*tilt),
            (None, Analogue::Mouse { goal, pushed }) => {
                let wanted = goal.unwrap_or(paddle.centre_x() as f32) + std::mem::take(pushed);
                // Pushing on at a wall stores nothing up, so the paddle leaves it at once.
                let reach = (paddle.w / 2) as f32;
                Steer::point_at(*goal.insert(wanted.clamp(reach, FIELD.w as f32 - reach)) as i32)
            }
        };
        let swerve = std::mem::take(&mut self.swerve) || self.is_held(Action::Swerve);
        Input {
            steer,
            fire: std::mem::take(&mut self.fire),
            swerve,
            retry: false,
            choice: None,
            aids,
        }
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|&(_, held)| held == action)
    }

    /// Call while the player does not have the paddle, which may be elsewhere by the time that they do.
    pub fn forget_presses(&mut self) {
        (self.tapped, self.fire, self.swerve) = (None, false, false);
        if matches!(self.analogue, Analogue::Mouse { .. }) {
            self.analogue = Analogue::None;
        }
    }

    /// Of opposite keys held together, the later one counts.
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

    fn step_after(controls: &mut Controls, events: &[InputEvent]) -> (Steer, bool) {
        events.iter().for_each(|event| controls.receive(event, 0.5));
        let input = controls.take_input(Aids::default(), Rect { x: px(60), y: 0, w: px(80), h: 1 });
        (input.steer, input.fire)
    }

    #[test]
    fn the_mouse_moves_the_paddle_from_where_it_is_and_stores_nothing_up_at_a_wall() {
        let mut controls = Controls::default();
        let mut push = |dx| step_after(&mut controls, &[InputEvent::PointerPushed(dx)]).0;
        assert_eq!(
            [2.0, 20.0, -9000.0, 2.0].map(&mut push),
            [101, 111, 40, 41].map(|x| Steer::point_at(px(x)))
        );
        controls.forget_presses();
        assert_eq!(
            step_after(&mut controls, &[InputEvent::PointerPushed(2.0)]).0,
            Steer::point_at(px(101))
        );
    }

    #[test]
    fn a_key_that_went_down_in_another_window_steers_but_does_not_serve() {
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
            step_after(&mut controls, &[InputEvent::PointerPushed(0.0)]).0,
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
