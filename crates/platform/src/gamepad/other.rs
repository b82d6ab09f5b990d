//! Pads on Windows and macOS, through gilrs.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder};

use super::{EventCallback, PadButton, PadEvent, PadId, Rumble, StickFilter};

/// How long to wait for an event once a pad has been used. A rumble can start this much late.
const ACTIVE_POLL_TIMEOUT: Duration = Duration::from_millis(15);
/// How long to wait for an event while no pad is in use.
const IDLE_POLL_TIMEOUT: Duration = Duration::from_secs(1);

/// Reports gamepad events and plays rumble requests, until the sender of `rumbles` is dropped.
pub fn run(report: EventCallback, rumbles: &Receiver<(PadId, Rumble)>) {
    // The default filters of gilrs add a dead zone, and the game has its own.
    let Ok(mut gilrs) = GilrsBuilder::new().with_default_filters(false).build() else { return };
    let mut pads = BTreeMap::<PadId, (StickFilter, [Option<Effect>; 3])>::new();
    loop {
        let timeout = if pads.is_empty() { IDLE_POLL_TIMEOUT } else { ACTIVE_POLL_TIMEOUT };
        let event = gilrs.next_event_blocking(Some(timeout));
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs)
            && let Some(translated) = translate(event.event)
        {
            let id = PadId(event.id.into());
            let new_pad = || {
                (
                    StickFilter::default(),
                    Rumble::ALL.map(|rumble| effect(&mut gilrs, event.id, rumble)),
                )
            };
            let (stick_filter, _) = pads.entry(id).or_insert_with(new_pad);
            if stick_filter.accepts(translated) {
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
                if let Some(effect) = effect {
                    _ = effect.play();
                }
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
