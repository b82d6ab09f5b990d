//! The building blocks of binary files: little-endian `u32` numbers, and *parts*. Here a part is a
//! length-prefixed byte string, and has nothing to do with a guardian's parts.

pub fn put_part(bytes: &mut Vec<u8>, part: &[u8]) {
    bytes.extend((part.len() as u32).to_le_bytes());
    bytes.extend(part);
}

/// Reads a part and advances `rest` past it. Returns `None` if `rest` is too short.
pub fn take_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(rest)? as usize;
    rest.split_off(..length)
}

/// Reads a number and advances `rest` past it. Returns `None` if `rest` is too short.
pub fn take_number(rest: &mut &[u8]) -> Option<u32> {
    let (number, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(u32::from_le_bytes(*number))
}
