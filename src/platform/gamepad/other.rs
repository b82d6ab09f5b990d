//! Pads on Windows and macOS, through gilrs.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use super::{PadButton, PadEvent, Report, Rumble, Steady};

/// The longest that a rumble waits, once a pad has been used, and the wait before that.
const WAITS: (Duration, Duration) = (Duration::from_millis(15), Duration::from_secs(1));

pub fn serve(report: Report, rumbles: &Receiver<Rumble>) {
    // Its usual filters add a dead zone, and we have our own.
    let Ok(mut gilrs) = GilrsBuilder::new().with_default_filters(false).build() else { return };
    let (mut steady, mut in_use) = (Steady::default(), None::<(GamepadId, _)>);
    loop {
        let event =
            gilrs.next_event_blocking(Some(if in_use.is_some() { WAITS.0 } else { WAITS.1 }));
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs)
            && let Some(translated) = translate(event.event).filter(|&event| steady.passes(event))
        {
            let is_new = in_use.as_ref().is_none_or(|(id, _)| *id != event.id);
            if is_new && matches!(translated, PadEvent::Pressed(_)) {
                in_use = Some((
                    event.id,
                    Rumble::ALL.map(|rumble| effect(&mut gilrs, event.id, rumble)),
                ));
            }
            in_use.take_if(|_| translated == PadEvent::Unplugged);
            report(translated);
        }
        match (rumbles.try_recv(), &in_use) {
            (Ok(rumble), Some((_, effects))) => {
                effects[rumble as usize].iter().for_each(|effect| _ = effect.play())
            }
            (Err(TryRecvError::Disconnected), _) => return,
            _ => {}
        }
    }
}

fn effect(gilrs: &mut Gilrs, pad: GamepadId, rumble: Rumble) -> Option<Effect> {
    let (heavy, light, millis) = rumble.motors();
    let mut effect = EffectBuilder::new();
    for kind in
        [BaseEffectType::Strong { magnitude: heavy }, BaseEffectType::Weak { magnitude: light }]
    {
        effect.add_effect(BaseEffect { kind, ..Default::default() });
    }
    effect.repeat(Repeat::For(Ticks::from_ms(millis.into()))).gamepads(&[pad]).finish(gilrs).ok()
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, _) => button_of(button).map(PadEvent::Pressed),
        EventType::ButtonReleased(button, _) => button_of(button).map(PadEvent::Released),
        EventType::AxisChanged(Axis::LeftStickX, x, _) => Some(PadEvent::StickX(x)),
        EventType::AxisChanged(Axis::LeftStickY, y, _) => Some(PadEvent::StickY(y)),
        EventType::Disconnected => Some(PadEvent::Unplugged),
        _ => None,
    }
}

fn button_of(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::LeftTrigger | Button::LeftTrigger2 => PadButton::Shoulder,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
