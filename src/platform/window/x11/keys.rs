//! Keys by their place, and dead keys.
//!
//! miniquad names a key by its first layout's letter, and has no name for a letter that is not
//! Latin. The server sends us the same key events in the same order, with their key codes, so
//! each of miniquad's is paired with one of ours.

use std::collections::VecDeque;

use macroquad::input::KeyCode;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{ConnectionExt as _, ID};
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask, KeyPressEvent};
use xkeysym::Keysym;

use super::Link;
use crate::platform::keyboard::{KeyboardLayout, PLACES};
use crate::platform::window::WindowEvent;
use crate::platform::window::events::{character_of, key_of, scancode_of};

/// X's key codes are the PC's scancodes plus this.
const KEYCODE_OFFSET: u8 = 8;
/// All the keys that layouts differ in have key codes below this.
const KEYCODES: u8 = 64;
/// Ours that miniquad has not caught up with are never more than a frame's worth.
const MAX_WAITING: usize = 512;

pub struct Keys {
    waiting: VecDeque<(Stroke, KeyPressEvent)>,
    has_xkb: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    Press,
    Repeat,
    Release,
}

impl Keys {
    pub fn new(link: &Link) -> Keys {
        let xkb = link.x.xkb_use_extension(1, 0).ok().and_then(|cookie| cookie.reply().ok());
        Keys { waiting: VecDeque::new(), has_xkb: xkb.is_some_and(|xkb| xkb.supported) }
    }

    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::KeyPress(press) => {
                // To us, a repeat comes as a release and a press at one moment.
                let is_repeat = self.waiting.back().is_some_and(|(stroke, last)| {
                    (*stroke, last.detail, last.time) == (Stroke::Release, press.detail, press.time)
                });
                self.waiting
                    .push_back((if is_repeat { Stroke::Repeat } else { Stroke::Press }, press));
            }
            Event::KeyRelease(release) => self.waiting.push_back((Stroke::Release, release)),
            _ => {}
        }
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    pub fn amend(&mut self, link: &Link, events: &mut Vec<WindowEvent>) {
        for mut event in std::mem::take(events) {
            match &mut event {
                WindowEvent::KeyDown { key, modifiers, repeat } => {
                    let mut ours = std::iter::from_fn(|| self.waiting.pop_front());
                    if let Some((stroke, press)) =
                        ours.find(|&(stroke, _)| stroke != Stroke::Release)
                    {
                        // miniquad takes a key that was let go in another window to be still down.
                        *repeat &= stroke == Stroke::Repeat;
                        *key = by_place(*key, press.detail);
                        match events.last_mut() {
                            Some(WindowEvent::Typed { repeat: also, .. }) => *also = *repeat,
                            _ if modifiers.ctrl || *repeat => {}
                            _ => events.extend(
                                self.accent(link, press)
                                    .map(|typed| WindowEvent::Typed { typed, repeat: false }),
                            ),
                        }
                    }
                }
                WindowEvent::KeyUp(key) => {
                    if let Some((_, release)) =
                        self.waiting.pop_front_if(|(stroke, _)| *stroke == Stroke::Release)
                    {
                        *key = by_place(*key, release.detail);
                    }
                }
                _ => {}
            }
            events.push(event);
        }
    }

    pub fn layout(&self, link: &Link) -> Option<KeyboardLayout> {
        let map = link
            .x
            .get_keyboard_mapping(KEYCODE_OFFSET, KEYCODES - KEYCODE_OFFSET)
            .ok()?
            .reply()
            .ok()?;
        let (width, column) = (usize::from(map.keysyms_per_keycode), self.first_column(link));
        Some(KeyboardLayout::new(|place| {
            let keysym =
                Keysym::new(*map.keysyms.get(usize::from(scancode_of(place)?) * width + column)?);
            accent_of(keysym).or(keysym.key_char()).filter(|&typed| typed > ' ')
        }))
    }

    /// The accent that a press stands for, if it was of a dead key.
    fn accent(&self, link: &Link, press: KeyPressEvent) -> Option<char> {
        let map = link.x.get_keyboard_mapping(press.detail, 1).ok()?.reply().ok()?;
        let with_alt_gr = press.state.contains(KeyButMask::MOD5);
        let column = if with_alt_gr { 4 } else { self.first_column(link) };
        accent_of(Keysym::new(
            *map.keysyms.get(column + usize::from(press.state.contains(KeyButMask::SHIFT)))?,
        ))
    }

    /// A key's row in the map has two columns for the first layout, and two for the second.
    /// A third or fourth layout has no fixed columns, and is taken for the first.
    fn first_column(&self, link: &Link) -> usize {
        let state = || link.x.xkb_get_state(ID::USE_CORE_KBD.into()).ok()?.reply().ok();
        let group = self.has_xkb.then(state).flatten().map_or(0, |state| u8::from(state.group));
        if group == 1 { 2 } else { 0 }
    }
}

/// Keys such as Esc and the arrows keep miniquad's name, which follows any remapping.
fn by_place(named: KeyCode, keycode: u8) -> KeyCode {
    let is_character =
        matches!(named, KeyCode::Unknown | KeyCode::World1) || character_of(named).is_some();
    let place =
        PLACES.chars().find(|&place| scancode_of(place) == keycode.checked_sub(KEYCODE_OFFSET));
    place.filter(|_| is_character).and_then(key_of).unwrap_or(named)
}

fn accent_of(keysym: Keysym) -> Option<char> {
    Some(match keysym {
        Keysym::dead_acute => '´',
        Keysym::dead_grave => '`',
        Keysym::dead_circumflex => '^',
        Keysym::dead_diaeresis => '¨',
        Keysym::dead_tilde => '~',
        Keysym::dead_cedilla => '¸',
        Keysym::dead_caron => 'ˇ',
        Keysym::dead_abovering => '˚',
        _ => return None,
    })
}
