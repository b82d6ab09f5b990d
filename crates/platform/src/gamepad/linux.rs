//! Gamepads on Linux, through the kernel's event devices (evdev). We do not use gilrs here, because
//! building it needs libudev's headers.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use evdev::{
    AbsoluteAxisCode as Axis, Device, EventSummary, FFEffect, FFEffectData, FFEffectKind,
    InputEvent, KeyCode,
};

use super::{EventCallback, PadButton, PadEvent, PadId, Rumble, StickFilter};
use crate::clock::Stopwatch;
use crate::jobs;

const DEVICE_FOLDER: &str = "/dev/input";
const SCAN_INTERVAL: Duration = Duration::from_secs(1);
/// Sony's and Nintendo's drivers name the face buttons by position. Other drivers use the labels of
/// an Xbox pad.
const POSITION_NAMING_VENDORS: [u16; 2] = [0x054c, 0x057e];
/// The values of an evdev key event. The value 2, for an automatic repeat, is ignored.
const KEY_RELEASED: i32 = 0;
const KEY_PRESSED: i32 = 1;

/// A device file's name and inode number. The name alone is not enough, because a new device can
/// reuse the name of one that was unplugged.
type DeviceKey = (OsString, u64);

struct Pad {
    /// The pad's reader thread holds the only strong reference, and drops it when the pad is
    /// unplugged.
    plugged_in: Weak<()>,
    /// The force feedback effect for each [`Rumble`], if the pad supports it.
    effects: [Option<FFEffect>; 3],
}

/// Scans for new gamepads and plays rumble requests, until the sender of `rumbles` is dropped.
pub fn run(report: EventCallback, rumbles: &Receiver<(PadId, Rumble)>) {
    let mut pads = Vec::<Pad>::new();
    let mut opened_devices = HashSet::new();
    let mut since_scan = None::<Stopwatch>;
    loop {
        if since_scan.as_ref().is_none_or(|since| since.elapsed() >= SCAN_INTERVAL) {
            since_scan = Some(Stopwatch::start());
            scan_for_pads(&mut pads, &mut opened_devices, &report);
        }
        // An effect keeps its device open, so drop the effects of unplugged pads.
        for pad in &mut pads {
            if pad.plugged_in.strong_count() == 0 {
                pad.effects = Default::default();
            }
        }
        match rumbles.recv_timeout(SCAN_INTERVAL) {
            Ok((PadId(number), rumble)) => {
                if let Some(pad) = pads.get_mut(number)
                    && let Some(effect) = &mut pad.effects[rumble as usize]
                {
                    _ = effect.play(1);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Opens each event device that is not yet in `opened_devices`, and adds the gamepads to `pads`.
fn scan_for_pads(
    pads: &mut Vec<Pad>,
    opened_devices: &mut HashSet<Option<DeviceKey>>,
    report: &EventCallback,
) {
    let Ok(files) = fs::read_dir(DEVICE_FOLDER) else { return };
    for file in files.flatten() {
        let key = file.metadata().ok().map(|metadata| (file.file_name(), metadata.ino()));
        let is_event_device = file.file_name().as_encoded_bytes().starts_with(b"event");
        if !is_event_device || opened_devices.contains(&key) {
            continue;
        }
        // If a device cannot be opened, the next scan tries again, because its permissions are set
        // shortly after it appears.
        if let Ok(device) = Device::open(file.path()) {
            opened_devices.insert(key);
            let id = PadId(pads.len());
            pads.extend(start_reading(device, &file.path(), id, report));
        }
    }
}

/// Starts a thread that reports a device's events. Returns `None` if the device is not a gamepad.
fn start_reading(
    mut device: Device,
    path: &Path,
    id: PadId,
    report: &EventCallback,
) -> Option<Pad> {
    let keys = device.supported_keys()?;
    let has_buttons = keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER);
    if !has_buttons {
        return None;
    }
    let range = |axis| {
        let (_, info) = device.get_absinfo().ok()?.find(|&(known, _)| known == axis)?;
        Some((info.minimum(), info.maximum())).filter(|(min, max)| min < max)
    };
    let mut decoder = Decoder {
        ranges: [range(Axis::ABS_X)?, range(Axis::ABS_Y)?],
        names_by_position: POSITION_NAMING_VENDORS.contains(&device.input_id().vendor()),
        hat: [None; 2],
    };
    let plugged_in = Arc::new(());
    let effects = Rumble::ALL.map(|rumble| device.upload_ff_effect(rumble_effect(rumble)).ok());
    let pad = Pad { plugged_in: Arc::downgrade(&plugged_in), effects };
    let report = report.clone();
    let mut stick_filter = StickFilter::default();
    jobs::spawn(&path.to_string_lossy(), move || {
        // Hold the strong reference until this thread ends.
        let _plugged_in = plugged_in;
        while let Ok(events) = device.fetch_events() {
            for event in events.flat_map(|event| decoder.decode(event)) {
                if stick_filter.accepts(event) {
                    report(id, event);
                }
            }
        }
        report(id, PadEvent::Unplugged);
    });
    Some(pad)
}

fn rumble_effect(rumble: Rumble) -> FFEffectData {
    let (strong_magnitude, weak_magnitude, length) = rumble.motors();
    FFEffectData {
        direction: 0,
        trigger: Default::default(),
        replay: evdev::FFReplay { length, delay: 0 },
        kind: FFEffectKind::Rumble { strong_magnitude, weak_magnitude },
    }
}

/// Converts one device's evdev events to [`PadEvent`]s.
struct Decoder {
    /// The minimum and maximum of the stick's x and y axes.
    ranges: [(i32, i32); 2],
    /// Whether the driver names the face buttons by position. See [`POSITION_NAMING_VENDORS`].
    names_by_position: bool,
    /// Most D-pads are reported as two "hat" axes. This is the button that each axis is pressing.
    hat: [Option<PadButton>; 2],
}

impl Decoder {
    fn decode(&mut self, event: InputEvent) -> Vec<PadEvent> {
        match event.destructure() {
            EventSummary::Key(_, key, KEY_RELEASED) => {
                self.button_of(key).map(PadEvent::Released).into_iter().collect()
            }
            EventSummary::Key(_, key, KEY_PRESSED) => {
                self.button_of(key).map(PadEvent::Pressed).into_iter().collect()
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_X, value) => {
                vec![PadEvent::StickX(self.tilt(0, value))]
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_Y, value) => {
                vec![PadEvent::StickY(-self.tilt(1, value))]
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0X, value) => {
                self.decode_hat(0, value, [PadButton::Left, PadButton::Right])
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0Y, value) => {
                self.decode_hat(1, value, [PadButton::Up, PadButton::Down])
            }
            _ => Vec::new(),
        }
    }

    /// Scales a stick axis's raw value to the range from -1 to 1.
    fn tilt(&self, axis: usize, value: i32) -> f32 {
        let min = self.ranges[axis].0 as f32;
        let max = self.ranges[axis].1 as f32;
        (2.0 * (value as f32 - min) / (max - min) - 1.0).clamp(-1.0, 1.0)
    }

    /// Converts a D-pad axis's value to button events. `buttons` holds the button for a negative
    /// value, and then the button for a positive value.
    fn decode_hat(&mut self, axis: usize, value: i32, buttons: [PadButton; 2]) -> Vec<PadEvent> {
        let down = (value != 0).then(|| buttons[usize::from(value > 0)]);
        let was_down = std::mem::replace(&mut self.hat[axis], down);
        let mut events = Vec::new();
        events.extend(was_down.map(PadEvent::Released));
        events.extend(down.map(PadEvent::Pressed));
        events
    }

    /// Maps a key code to a button. The second code in each arm comes from pads that use the
    /// generic driver.
    fn button_of(&self, key: KeyCode) -> Option<PadButton> {
        Some(match key {
            KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => PadButton::South,
            KeyCode::BTN_EAST | KeyCode::BTN_THUMB => PadButton::East,
            KeyCode::BTN_NORTH if !self.names_by_position => PadButton::West,
            KeyCode::BTN_WEST if !self.names_by_position => PadButton::North,
            KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => PadButton::North,
            KeyCode::BTN_WEST | KeyCode::BTN_TOP => PadButton::West,
            KeyCode::BTN_START | KeyCode::BTN_BASE4 => PadButton::Start,
            KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => PadButton::Select,
            KeyCode::BTN_TL | KeyCode::BTN_TOP2 => PadButton::Shoulder,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => PadButton::Down,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => PadButton::Right,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::PadButton::*;
    use super::PadEvent::*;
    use super::*;

    fn decoded(names_by_position: bool, kind: EventType, events: &[(u16, i32)]) -> Vec<PadEvent> {
        let mut decoder =
            Decoder { ranges: [(0, 256), (-32768, 32768)], names_by_position, hat: [None; 2] };
        events
            .iter()
            .flat_map(|&(code, value)| decoder.decode(InputEvent::new(kind.0, code, value)))
            .collect()
    }

    #[test]
    fn a_stick_of_any_range_goes_from_minus_one_to_one_and_up_is_positive() {
        let (x, y) = (Axis::ABS_X.0, Axis::ABS_Y.0);
        let tilts = decoded(true, EventType::ABSOLUTE, &[(x, 0), (x, 128), (x, 999), (y, -16384)]);
        assert_eq!(tilts, [StickX(-1.0), StickX(0.0), StickX(1.0), StickY(0.5)]);
    }

    #[test]
    fn reversing_a_hat_axis_releases_one_button_and_presses_the_other() {
        let events =
            decoded(true, EventType::ABSOLUTE, &[-1, 1, 0].map(|value| (Axis::ABS_HAT0X.0, value)));
        assert_eq!(events, [Pressed(Left), Released(Left), Pressed(Right), Released(Right)]);
    }

    #[test]
    fn the_left_face_button_is_west_for_every_vendor() {
        let press = |by_position, key: KeyCode| {
            decoded(by_position, EventType::KEY, &[(key.0, 1), (key.0, 2)])
        };
        assert_eq!(
            [press(true, KeyCode::BTN_WEST), press(false, KeyCode::BTN_NORTH)],
            [[Pressed(West)]; 2]
        );
    }

    #[test]
    fn a_stick_that_jitters_at_rest_is_not_reported() {
        let mut stick_filter = StickFilter::default();
        assert_eq!(
            [0.004, -0.008, 0.3, 0.305, 0.0].map(|tilt| stick_filter.accepts(StickX(tilt))),
            [false, false, true, false, true]
        );
    }
}
