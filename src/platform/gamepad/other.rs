//! Pads on Windows and macOS, through gilrs.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use super::{PadButton, PadEvent, PadId, Report, Rumble, Steady};

/// The longest that a rumble waits, once a pad has been used, and the wait before that.
const WAITS: (Duration, Duration) = (Duration::from_millis(15), Duration::from_secs(1));

pub fn serve(report: Report, rumbles: &Receiver<(PadId, Rumble)>) {
    // Its usual filters add a dead zone, and we have our own.
    let Ok(mut gilrs) = GilrsBuilder::new().with_default_filters(false).build() else { return };
    let mut pads = BTreeMap::<PadId, (Steady, [Option<Effect>; 3])>::new();
    loop {
        let event =
            gilrs.next_event_blocking(Some(if pads.is_empty() { WAITS.1 } else { WAITS.0 }));
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs)
            && let Some(translated) = translate(event.event)
        {
            let id = PadId(event.id.into());
            let effects = || {
                (Steady::default(), Rumble::ALL.map(|rumble| effect(&mut gilrs, event.id, rumble)))
            };
            if pads.entry(id).or_insert_with(effects).0.passes(translated) {
                report(id, translated);
            }
            if translated == PadEvent::Unplugged {
                pads.remove(&id);
            }
        }
        match rumbles.try_recv() {
            Ok((id, rumble)) => {
                let effect =
                    pads.get(&id).and_then(|(_, effects)| effects[rumble as usize].as_ref());
                _ = effect.map(Effect::play);
            }
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {}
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
