//! Bytes, as any editor may have saved them, into clean text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::file::is_control;
use crate::language::tr;
use crate::platform::unicode::composed;

/// `chardetng` takes its hint as a top-level domain. A Western one makes it prefer Windows-1252,
/// which is a superset of Latin-1.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1, and converts every line end to `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None => guess_encoding(bytes),
    };
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    // Ctrl+Z ends a DOS file, and joined files keep their byte-order marks.
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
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
