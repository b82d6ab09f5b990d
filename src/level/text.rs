//! Decodes and cleans up text files, in whichever encoding a text editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::file::is_control;
use crate::language::tr;
use crate::unicode::composed;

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
    // DOS files may end in Ctrl+Z, and concatenated files have byte-order marks in the middle.
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

/// Cleans up text that was copied from a chat or a web page. If the text has a Markdown code fence,
/// the fence and the lines outside it become empty, so line numbers do not change. No-break spaces
/// become ordinary spaces.
pub fn strip_code_fence(text: &str) -> String {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let mut is_inside = !text.lines().any(is_fence);
    let mut lines = Vec::new();
    for line in text.lines() {
        if is_fence(line) {
            is_inside = !is_inside;
        }
        lines.push(if is_inside && !is_fence(line) { line } else { "" });
    }
    lines.join("\n").replace(['\u{a0}', '\u{202f}'], " ")
}

/// Makes a name safe for a screen or a terminal: removes control characters and composes accents.
pub fn printable(text: &str) -> String {
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let visible: String = spaced.filter(|&c| !is_control(c)).collect();
    composed(&visible).trim().to_owned()
}

/// Cleans `text` for use as a title, an author or a hint. Fails if it is too long.
pub fn clean_short_text(text: &str) -> Result<String, String> {
    // Reject a far too long text by its byte length first, to avoid cleaning megabytes of text.
    if text.len() <= 16 * super::MAX_TEXT_CHARS {
        let cleaned = printable(text);
        if cleaned.chars().count() <= super::MAX_TEXT_CHARS {
            return Ok(cleaned);
        }
    }
    Err(tr!("this text is longer than the limit of {0} characters", super::MAX_TEXT_CHARS))
}

/// The start of `text`, to quote in a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
