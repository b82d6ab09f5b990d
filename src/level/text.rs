//! Bytes, as any editor may have saved them, into clean text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::file::is_control;

/// Decodes UTF-8, UTF-16 or Latin-1, with any line end, into text whose lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let wide = match bytes {
        [0, 1..=255, 0, ..] => Some(UTF_16BE),
        [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        _ => None,
    };
    let encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(wide);
    let text = match (encoding, std::str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding.decode(bytes).0,
        (None, Ok(text)) => text.into(),
        // Line by line, since a set pasted together from two files may mix them.
        (None, Err(_)) => bytes
            .split_inclusive(|&byte| byte == b'\n')
            .map(|line| {
                std::str::from_utf8(line)
                    .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into)
            })
            .collect::<String>()
            .into(),
    };
    // Ctrl+Z ends a DOS file, and joined files keep their byte-order marks.
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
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
    spaced.filter(|&c| !is_control(c)).nfc().collect::<String>().trim().to_owned()
}

/// `text` as a title, an author or a hint, or why it cannot be one.
pub fn name(text: &str) -> Result<String, String> {
    // The first test is the cheap one, which spares us cleaning megabytes.
    let name = (text.len() <= 16 * super::MAX_TEXT).then(|| printable(text));
    name.filter(|name| name.chars().count() <= super::MAX_TEXT).ok_or_else(|| {
        format!("this text is longer than the limit of {} characters", super::MAX_TEXT)
    })
}

/// The start of `text`, to quote in a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
