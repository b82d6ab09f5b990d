//! Bytes, as any editor may have saved them, into clean text.

use std::borrow::Cow;

use crate::file::is_control;
use crate::language::tr;
use crate::platform::unicode::composed;

/// Decodes UTF-8, UTF-16 or Latin-1, with any line end, into text whose lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let (units, rest) = bytes.as_chunks();
        String::from_utf16_lossy(&Vec::from_iter(units.iter().copied().map(unit)))
            + if rest.is_empty() { "" } else { "\u{fffd}" }
    };
    let text = match bytes {
        [0xef, 0xbb, 0xbf, ..] => String::from_utf8_lossy(bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => utf_16(u16::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => utf_16(u16::from_le_bytes),
        // Line by line, since a set pasted together from two files may mix them.
        _ => bytes
            .split_inclusive(|&byte| byte == b'\n')
            .map(|line| {
                std::str::from_utf8(line)
                    .map_or_else(|_| Cow::Owned(windows_1252(line)), Cow::Borrowed)
            })
            .collect(),
    };
    // Ctrl+Z ends a DOS file, and joined files keep their byte-order marks.
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

/// `encoding_rs` would bring the tables of every other encoding, a tenth of the browser's download.
fn windows_1252(bytes: &[u8]) -> String {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let own = |byte: u8| FROM_128.chars().nth(byte.checked_sub(128)?.into());
    bytes.iter().map(|&byte| own(byte).unwrap_or(byte.into())).collect()
}

/// Undoes what chat and web pages do: no-break spaces, and a code fence with words round it.
/// Each line keeps its number.
pub fn out_of_chat(text: &str) -> String {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let mut is_inside = !text.lines().any(is_fence);
    let lines = text.lines().map(|line| {
        is_inside ^= is_fence(line);
        if is_inside && !is_fence(line) { line } else { "" }
    });
    Vec::from_iter(lines).join("\n").replace(['\u{a0}', '\u{202f}'], " ")
}

/// A name fit for a screen or a terminal: no control characters, and accents composed.
pub fn printable(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    composed(&String::from_iter(spaced.filter(|&c| !is_control(c)))).trim().to_owned()
}

/// `text` as a title, an author or a hint, or why it cannot be one.
pub fn name(text: &str) -> Result<String, String> {
    // The first test is the cheap one, which spares us cleaning megabytes.
    let name = (text.len() <= 16 * super::MAX_TEXT).then(|| printable(text));
    name.filter(|name| name.chars().count() <= super::MAX_TEXT)
        .ok_or_else(|| tr!("this text is longer than the limit of {0} characters", super::MAX_TEXT))
}

/// The start of `text`, to quote in a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
