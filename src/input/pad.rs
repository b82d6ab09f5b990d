//! Maps a gamepad's buttons and left stick to input events.

use super::{Action, Button, InputEvent, Nav, Press};
use crate::platform::gamepad::{PadButton, PadEvent};

/// A stick that is tilted less than this counts as centred.
const DEAD_ZONE: f32 = 0.15;
/// In menus, a stick presses a direction when its tilt exceeds this.
const MENU_PRESS_TILT: f32 = 0.6;
/// The direction is released when the tilt falls below this.
const MENU_RELEASE_TILT: f32 = 0.35;
/// A held direction first repeats after this long.
const REPEAT_DELAY_SECONDS: f32 = 0.4;
const REPEAT_INTERVAL_SECONDS: f32 = 0.09;

/// Hints show the first button that is listed for an action.
const BUTTON_BINDINGS: [(PadButton, Option<Action>, Option<Nav>); 11] = [
    (PadButton::South, Some(Action::Serve), Some(Nav::Confirm)),
    (PadButton::East, Some(Action::Swerve), Some(Nav::Back)),
    (PadButton::West, Some(Action::Rewind), None),
    (PadButton::Shoulder, Some(Action::Rewind), None),
    (PadButton::North, Some(Action::Retry), None),
    (PadButton::Start, Some(Action::Pause), None),
    (PadButton::Select, Some(Action::Lens), None),
    (PadButton::Up, None, Some(Nav::Up)),
    (PadButton::Down, None, Some(Nav::Down)),
    (PadButton::Left, Some(Action::Left), Some(Nav::Left)),
    (PadButton::Right, Some(Action::Right), Some(Nav::Right)),
];

pub fn pad_button_for(action: Action) -> Option<PadButton> {
    BUTTON_BINDINGS
        .into_iter()
        .find(|&(_, bound, _)| bound == Some(action))
        .map(|(button, ..)| button)
}

#[derive(Debug, Default)]
pub struct PadMapper {
    tilt: i8,
    /// The menu direction that each stick axis is pressing.
    stick_directions: [Option<Nav>; 2],
    /// The direction that is held, and the seconds until it repeats.
    repeating: Option<(Press, f32)>,
}

impl PadMapper {
    pub fn translate(&mut self, event: PadEvent, events: &mut Vec<InputEvent>) {
        match event {
            PadEvent::Pressed(button) => {
                let binding = BUTTON_BINDINGS.into_iter().find(|&(known, ..)| known == button);
                let (_, action, nav) = binding.unwrap_or((button, None, None));
                self.press(Press::new(Button::Pad(button), action, nav), events);
            }
            PadEvent::Released(button) => {
                self.repeating.take_if(|(press, _)| press.button == Button::Pad(button));
                events.push(InputEvent::Up(Button::Pad(button)));
            }
            PadEvent::StickX(x) => {
                // Square the tilt, for finer control near the centre.
                let past_dead_zone = ((x.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
                let squared = past_dead_zone * past_dead_zone;
                let tilt = (squared * x.signum() * f32::from(i8::MAX)).round() as i8;
                // Send only changes, so that a jittering stick does not take over from the mouse.
                if tilt != self.tilt {
                    self.tilt = tilt;
                    events.push(InputEvent::Tilt(tilt));
                }
                self.update_menu_axis(0, x, [Nav::Left, Nav::Right], events);
            }
            PadEvent::StickY(y) => self.update_menu_axis(1, y, [Nav::Down, Nav::Up], events),
            PadEvent::Unplugged => {
                *self = PadMapper::default();
                events.push(InputEvent::Interrupted);
            }
        }
    }

    /// Advances the repeat timer, and returns a repeat of the held direction when one is due.
    /// Keyboards repeat by themselves, but pads do not.
    pub fn tick(&mut self, seconds: f32) -> Option<InputEvent> {
        let (press, seconds_left) = self.repeating.as_mut()?;
        *seconds_left -= seconds;
        if *seconds_left <= 0.0 {
            *seconds_left = REPEAT_INTERVAL_SECONDS;
            Some(InputEvent::Down(Press { repeat: true, ..*press }))
        } else {
            None
        }
    }

    fn press(&mut self, press: Press, events: &mut Vec<InputEvent>) {
        let is_direction = press.nav.is_some_and(Nav::is_direction);
        self.repeating = is_direction.then_some((press, REPEAT_DELAY_SECONDS));
        events.push(InputEvent::Down(press));
    }

    /// Turns a stick axis into menu presses. `directions` holds the negative direction first.
    fn update_menu_axis(
        &mut self,
        axis: usize,
        tilt: f32,
        directions: [Nav; 2],
        events: &mut Vec<InputEvent>,
    ) {
        let direction = Some(directions[usize::from(tilt > 0.0)]);
        if tilt.abs() < MENU_RELEASE_TILT {
            let released = self.stick_directions[axis].take();
            self.repeating
                .take_if(|(press, _)| press.button == Button::Stick && press.nav == released);
        } else if tilt.abs() > MENU_PRESS_TILT && self.stick_directions[axis] != direction {
            self.stick_directions[axis] = direction;
            self.press(Press::new(Button::Stick, None, direction), events);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PadButton::*;
    use super::PadEvent::*;
    use super::*;

    fn translated(events: &[PadEvent]) -> Vec<InputEvent> {
        let mut mapper = PadMapper::default();
        let mut out = Vec::new();
        for &event in events {
            mapper.translate(event, &mut out);
        }
        out
    }

    fn presses(events: &[PadEvent]) -> Vec<Press> {
        let mut presses = Vec::new();
        for event in translated(events) {
            if let InputEvent::Down(press) = event {
                presses.push(press);
            }
        }
        presses
    }

    #[test]
    fn the_stick_is_analogue_and_sends_nothing_in_the_dead_zone() {
        let tilts = translated(&[StickX(0.1), StickX(-0.05), StickX(0.575), StickX(0.0)]);
        assert_eq!(tilts, [InputEvent::Tilt(32), InputEvent::Tilt(0)]);
        assert_eq!(translated(&[StickX(-1.0)])[0], InputEvent::Tilt(-127));
    }

    #[test]
    fn one_push_of_the_stick_gives_one_menu_press_even_if_the_tilt_varies() {
        let navs: Vec<_> = presses(&[-0.7, -0.5, -0.9, 0.0, -0.8, 0.8].map(StickY))
            .iter()
            .map(|press| press.nav)
            .collect();
        assert_eq!(navs, [Nav::Down, Nav::Down, Nav::Up].map(Some));
    }

    #[test]
    fn the_buttons_cover_every_play_action_and_menu_command() {
        let all = presses(
            &[South, East, West, North, Start, Select, Shoulder, Up, Down, Left, Right]
                .map(Pressed),
        );
        for action in [
            Action::Left,
            Action::Right,
            Action::Serve,
            Action::Swerve,
            Action::Pause,
            Action::Retry,
            Action::Rewind,
        ] {
            assert!(all.iter().any(|press| press.action == Some(action)), "{action:?}");
        }
        for nav in [Nav::Up, Nav::Down, Nav::Left, Nav::Right, Nav::Confirm, Nav::Back] {
            assert!(all.iter().any(|press| press.nav == Some(nav)), "{nav:?}");
        }
        assert_eq!(translated(&[Released(West)]), [InputEvent::Up(all[2].button)]);
    }

    #[test]
    fn a_held_direction_repeats_until_it_is_released() {
        let mut mapper = PadMapper::default();
        for (hold, release) in [(Pressed(Down), Released(Down)), (StickY(-1.0), StickY(0.0))] {
            let repeats = [hold, release].map(|event| {
                mapper.translate(event, &mut Vec::new());
                (0..20).filter_map(|_| mapper.tick(0.051)).count()
            });
            assert_eq!(repeats, [7, 0]);
        }
    }

    #[test]
    fn unplugging_interrupts_play() {
        assert_eq!(translated(&[Unplugged]), [InputEvent::Interrupted]);
    }
}
