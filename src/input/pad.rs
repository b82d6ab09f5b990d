//! Gamepads: what their buttons and left stick mean.

use super::{Button, InputEvent, Nav, Press};
use crate::platform::gamepad::{PadButton, PadEvent};
use crate::store::Action;

/// A tilt below this is a stick at rest.
const DEAD_ZONE: f32 = 0.15;
/// In menus a stick presses a direction when it passes the first tilt, and lets go below the second.
const MENU_TILTS: (f32, f32) = (0.6, 0.35);
/// A held direction repeats after the first of these many seconds, and then every second of them.
const REPEAT: (f32, f32) = (0.4, 0.09);

/// The first button of each action is the one that is shown.
const MEANINGS: [(PadButton, Option<Action>, Option<Nav>); 11] = [
    (PadButton::South, Some(Action::Serve), Some(Nav::Pick)),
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
    MEANINGS.into_iter().find(|&(_, does, _)| does == Some(action)).map(|(button, ..)| button)
}

#[derive(Debug, Default)]
pub struct Mapping {
    tilt: i8,
    /// The direction that each axis is pressing in menus.
    leaning: [Option<Nav>; 2],
    /// The direction that is held, and the seconds until it repeats.
    repeating: Option<(Press, f32)>,
}

impl Mapping {
    pub fn translate(&mut self, event: PadEvent, events: &mut Vec<InputEvent>) {
        match event {
            PadEvent::Pressed(button) => {
                let meaning = MEANINGS.into_iter().find(|&(known, ..)| known == button);
                let (action, nav) = meaning.map_or((None, None), |(_, action, nav)| (action, nav));
                self.press(Press::new(Button::Pad(button), action, nav), events);
            }
            PadEvent::Released(button) => {
                self.repeating.take_if(|(press, _)| press.button == Button::Pad(button));
                events.push(InputEvent::Up(Button::Pad(button)));
            }
            PadEvent::StickX(x) => {
                // Squared, for fine control near the middle.
                let beyond = ((x.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
                let tilt = (beyond * beyond * x.signum() * f32::from(i8::MAX)).round() as i8;
                // A stick that jitters at rest must not take the paddle from the mouse.
                if std::mem::replace(&mut self.tilt, tilt) != tilt {
                    events.push(InputEvent::Tilt(tilt));
                }
                self.lean(0, x, [Nav::Left, Nav::Right], events);
            }
            PadEvent::StickY(y) => self.lean(1, y, [Nav::Down, Nav::Up], events),
            PadEvent::Unplugged => {
                *self = Mapping::default();
                events.push(InputEvent::Interrupted);
            }
        }
    }

    /// Repeats a held direction, as a keyboard does by itself.
    pub fn tick(&mut self, seconds: f32) -> Option<InputEvent> {
        let (press, wait) = self.repeating.as_mut()?;
        *wait -= seconds;
        (*wait <= 0.0).then(|| {
            *wait = REPEAT.1;
            InputEvent::Down(Press { repeat: true, ..*press })
        })
    }

    fn press(&mut self, press: Press, events: &mut Vec<InputEvent>) {
        self.repeating = press.nav.is_some_and(Nav::is_direction).then_some((press, REPEAT.0));
        events.push(InputEvent::Down(press));
    }

    fn lean(&mut self, axis: usize, tilt: f32, ways: [Nav; 2], events: &mut Vec<InputEvent>) {
        let way = Some(ways[usize::from(tilt > 0.0)]);
        if tilt.abs() < MENU_TILTS.1 {
            let was = self.leaning[axis].take();
            self.repeating.take_if(|(press, _)| press.button == Button::Stick && press.nav == was);
        } else if tilt.abs() > MENU_TILTS.0
            && std::mem::replace(&mut self.leaning[axis], way) != way
        {
            self.press(Press::new(Button::Stick, None, way), events);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PadButton::*;
    use super::PadEvent::*;
    use super::*;

    fn translated(events: &[PadEvent]) -> Vec<InputEvent> {
        let (mut mapping, mut out) = (Mapping::default(), Vec::new());
        events.iter().for_each(|&event| mapping.translate(event, &mut out));
        out
    }

    fn presses(events: &[PadEvent]) -> Vec<Press> {
        translated(events)
            .into_iter()
            .filter_map(
                |event| if let InputEvent::Down(press) = event { Some(press) } else { None },
            )
            .collect()
    }

    #[test]
    fn the_stick_is_analogue_and_silent_at_rest() {
        let tilts = translated(&[StickX(0.1), StickX(-0.05), StickX(0.575), StickX(0.0)]);
        assert_eq!(tilts, [InputEvent::Tilt(32), InputEvent::Tilt(0)]);
        assert_eq!(translated(&[StickX(-1.0)])[0], InputEvent::Tilt(-127));
    }

    #[test]
    fn one_push_of_the_stick_moves_one_row_however_it_wobbles() {
        let navs: Vec<_> = presses(&[-0.7, -0.5, -0.9, 0.0, -0.8, 0.8].map(StickY))
            .iter()
            .map(|press| press.nav)
            .collect();
        assert_eq!(navs, [Nav::Down, Nav::Down, Nav::Up].map(Some));
    }

    #[test]
    fn buttons_reach_all_of_play_and_all_of_the_menus() {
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
        for nav in [Nav::Up, Nav::Down, Nav::Left, Nav::Right, Nav::Pick, Nav::Back] {
            assert!(all.iter().any(|press| press.nav == Some(nav)), "{nav:?}");
        }
        assert_eq!(translated(&[Released(West)]), [InputEvent::Up(all[2].button)]);
    }

    #[test]
    fn a_held_direction_repeats_until_it_is_let_go() {
        let mut mapping = Mapping::default();
        for (hold, release) in [(Pressed(Down), Released(Down)), (StickY(-1.0), StickY(0.0))] {
            let repeats = [hold, release].map(|event| {
                mapping.translate(event, &mut Vec::new());
                (0..20).filter_map(|_| mapping.tick(0.051)).count()
            });
            assert_eq!(repeats, [7, 0]);
        }
    }

    #[test]
    fn unplugging_interrupts_play() {
        assert_eq!(translated(&[Unplugged]), [InputEvent::Interrupted]);
    }
}
