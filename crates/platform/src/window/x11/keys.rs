//! Reads the keyboard through XInput 2, instead of through miniquad.
//!
//! Once an XInput 2 client receives the key events, the server stops sending them to miniquad. This
//! is intended: macroquad empties the clipboard whenever it sees Ctrl+C or Ctrl+X, and miniquad does
//! not report a key's physical position.

use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    ConnectionExt, Device, EventMask, KeyEventFlags, KeyPressEvent, XIEventMask,
};
use x11rb::protocol::xproto::ModMask;
use xkeysym::Keysym;

use super::XClient;
use super::keymap::{self, Keymap};
use crate::keyboard::KEY_POSITIONS;
use crate::window::WindowEvent;
use crate::window::keys::{character_of, key_of, known_keys};

/// Redirects the window's key events to `client`. If this fails, miniquad still gets them.
pub fn take_over(client: &XClient) -> Option<()> {
    keymap::enable(client)?;
    client.connection.xinput_xi_query_version(2, 0).ok()?.reply().ok()?;
    let mask = vec![XIEventMask::KEY_PRESS | XIEventMask::KEY_RELEASE];
    let selection = EventMask { deviceid: Device::ALL_MASTER.into(), mask };
    client.connection.xinput_xi_select_events(client.window, &[selection]).ok()?.check().ok()
}

/// Converts a key event to window events. Returns `None` for any other event.
pub fn translate(client: &XClient, event: &Event) -> Option<Vec<WindowEvent>> {
    let (Event::XinputKeyPress(key_event) | Event::XinputKeyRelease(key_event)) = event else {
        return None;
    };
    let keycode = u8::try_from(key_event.detail).ok()?;
    let keymap = Keymap::fetch(client, keycode, 1, key_event.group.effective)?;
    let key = named_key(&keymap, keycode).or(key_at(keycode)).unwrap_or(KeyCode::Unknown);
    Some(match event {
        Event::XinputKeyPress(_) => key_press_events(key, keycode, key_event, &keymap),
        _ => vec![WindowEvent::KeyUp(key)],
    })
}

fn key_press_events(
    key: KeyCode,
    keycode: u8,
    key_event: &KeyPressEvent,
    keymap: &Keymap,
) -> Vec<WindowEvent> {
    let held = ModMask::from(key_event.mods.effective as u16);
    let mods = KeyMods {
        shift: held.contains(ModMask::SHIFT),
        ctrl: held.contains(ModMask::CONTROL),
        alt: held.contains(ModMask::M1),
        logo: held.contains(ModMask::M4),
    };
    let repeat = key_event.flags.contains(KeyEventFlags::KEY_REPEAT);
    let character = keymap.character(keycode, held).filter(|_| !mods.ctrl);
    let typed = character.and_then(|character| WindowEvent::typed(character, mods, repeat));
    let key_down = WindowEvent::KeyDown { key, modifiers: mods.into(), repeat };
    [key_down].into_iter().chain(typed).collect()
}

/// Identifies a key such as Esc or an arrow by its keysym, so that it follows any remapping.
fn named_key(keymap: &Keymap, keycode: u8) -> Option<KeyCode> {
    let (symbols, _) = keymap.levels(keycode)?;
    // The keypad's digits are on the second shift level.
    let keypad = symbols.get(1).filter(|&&symbol| Keysym::new(symbol).is_keypad_key());
    let symbol = *keypad.or(symbols.first())?;
    // miniquad numbers these keys by their X keysyms.
    known_keys().find(|&key| key as u32 == symbol && character_of(key).is_none())
}

/// Identifies a layout-dependent key, such as a letter, by its physical position.
fn key_at(keycode: u8) -> Option<KeyCode> {
    key_of(KEY_POSITIONS.chars().find(|&place| keymap::keycode_of(place) == Some(keycode))?)
}
