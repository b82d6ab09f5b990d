//! What each key types, from the XKB map of the X server.

use std::ops::Range;

use x11rb::connection::RequestConnection;
use x11rb::protocol::xkb::{ConnectionExt, GetMapRequest, ID, KeySymMap, KeyType, MapPart};
use x11rb::protocol::xproto::ModMask;
use xkeysym::Keysym;

use super::XClient;
use crate::keyboard::KeyboardLayout;
use crate::window::keys::scancode_of;

/// X's key codes are the PC's scancodes plus this.
const KEYCODE_OFFSET: u8 = 8;
/// The key codes of all the keys that differ between layouts.
const LAYOUT_KEYCODES: Range<u8> = KEYCODE_OFFSET..64;
/// The bits of `KeySymMap::group_info` that count a key's groups.
const GROUP_COUNT_MASK: u8 = 0x0f;

/// The symbols of a range of keys in one group. *Group* is XKB's word for one of the up to four
/// layouts that the user can switch between.
pub struct Keymap {
    first_keycode: u8,
    keys: Vec<KeySymMap>,
    types: Vec<KeyType>,
    group: u8,
}

/// Enables the XKB extension. Call this once for each connection, before any other function here.
pub fn enable(client: &XClient) -> Option<()> {
    client.connection.xkb_use_extension(1, 0).ok()?.reply().ok()?.supported.then_some(())
}

pub fn keycode_of(place: char) -> Option<u8> {
    Some(scancode_of(place)? + KEYCODE_OFFSET)
}

/// The layout that is active now.
pub fn layout(client: &XClient) -> Option<KeyboardLayout> {
    let state = client.connection.xkb_get_state(ID::USE_CORE_KBD.into()).ok()?.reply().ok()?;
    let count = LAYOUT_KEYCODES.len() as u8;
    let keymap = Keymap::fetch(client, LAYOUT_KEYCODES.start, count, state.group.into())?;
    Some(KeyboardLayout::new(|place| {
        keymap.character(keycode_of(place)?, ModMask::default()).filter(|&typed| typed > ' ')
    }))
}

impl Keymap {
    pub fn fetch(client: &XClient, first_keycode: u8, count: u8, group: u8) -> Option<Keymap> {
        let request = GetMapRequest {
            device_spec: ID::USE_CORE_KBD.into(),
            full: MapPart::KEY_TYPES,
            partial: MapPart::KEY_SYMS,
            first_key_sym: first_keycode,
            n_key_syms: count,
            ..Default::default()
        };
        let map = client.connection.send_trait_request_with_reply(request).ok()?.reply().ok()?.map;
        Some(Keymap { first_keycode, keys: map.syms_rtrn?, types: map.types_rtrn?, group })
    }

    /// The symbols of a key by shift level, and the type that says how modifiers choose a level.
    pub fn levels(&self, keycode: u8) -> Option<(&[u32], &KeyType)> {
        let key = self.keys.get(usize::from(keycode.checked_sub(self.first_keycode)?))?;
        // Keys such as Esc have only one group, which is used in every layout.
        let group = usize::from(self.group.checked_rem(key.group_info & GROUP_COUNT_MASK)?);
        let width = usize::from(key.width);
        let symbols = key.syms.get(group * width..(group + 1) * width)?;
        let type_index = usize::from(*key.kt_index.get(group)?);
        Some((symbols, self.types.get(type_index)?))
    }

    /// Returns the character that a key types with these modifiers. A dead key gives its accent.
    pub fn character(&self, keycode: u8, modifiers: ModMask) -> Option<char> {
        let (symbols, key_type) = self.levels(keycode)?;
        let relevant = modifiers & key_type.mods_mask;
        let entry = key_type.map.iter().find(|entry| entry.active && entry.mods_mask == relevant);
        let level = entry.map_or(0, |entry| entry.level);
        let keysym = Keysym::new(*symbols.get(usize::from(level))?);
        let character = accent_of(keysym).or(keysym.key_char())?;
        // If a key has no level for Caps Lock, XKB expects the program to convert to upper case.
        if modifiers.contains(ModMask::LOCK) && !relevant.contains(ModMask::LOCK) {
            return character.to_uppercase().next();
        }
        Some(character)
    }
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
