//! The gamepads that are plugged in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
pub enum PadButton {
    South,
    East,
    West,
    North,
    Start,
    Select,
    Shoulder,
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
pub enum PadEvent {
    Pressed(PadButton),
    Released(PadButton),
    /// From -1 at the left to 1.
    StickX(f32),
    /// From -1 at the bottom to 1.
    StickY(f32),
    Unplugged,
}

/// If the system cannot tell us of any pads, there are none.
pub struct Pads {
    #[cfg(feature = "gamepad")]
    gilrs: Option<gilrs::Gilrs>,
}

#[cfg(not(feature = "gamepad"))]
impl Pads {
    pub fn new() -> Pads {
        Pads {}
    }

    pub fn any_connected(&self) -> bool {
        false
    }

    pub fn poll(&mut self) -> Vec<PadEvent> {
        Vec::new()
    }
}

#[cfg(feature = "gamepad")]
impl Pads {
    pub fn new() -> Pads {
        Pads { gilrs: gilrs::Gilrs::new().ok() }
    }

    pub fn any_connected(&self) -> bool {
        self.gilrs.as_ref().is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    pub fn poll(&mut self) -> Vec<PadEvent> {
        use gilrs::{Axis, EventType};
        let events = std::iter::from_fn(|| self.gilrs.as_mut()?.next_event());
        let translate = |event: gilrs::Event| match event.event {
            EventType::ButtonPressed(button, _) => known(button).map(PadEvent::Pressed),
            EventType::ButtonReleased(button, _) => known(button).map(PadEvent::Released),
            EventType::AxisChanged(Axis::LeftStickX, x, _) => Some(PadEvent::StickX(x)),
            EventType::AxisChanged(Axis::LeftStickY, y, _) => Some(PadEvent::StickY(y)),
            EventType::Disconnected => Some(PadEvent::Unplugged),
            _ => None,
        };
        events.filter_map(translate).collect()
    }
}

#[cfg(feature = "gamepad")]
fn known(button: gilrs::Button) -> Option<PadButton> {
    use gilrs::Button::*;
    Some(match button {
        South => PadButton::South,
        East => PadButton::East,
        West => PadButton::West,
        North => PadButton::North,
        Start => PadButton::Start,
        Select => PadButton::Select,
        LeftTrigger | LeftTrigger2 => PadButton::Shoulder,
        DPadUp => PadButton::Up,
        DPadDown => PadButton::Down,
        DPadLeft => PadButton::Left,
        DPadRight => PadButton::Right,
        _ => return None,
    })
}
