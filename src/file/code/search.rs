//! Finds codes in text that has passed through chat or email, and diagnoses damaged ones.

use base64::Engine;
use percent_encoding::percent_decode_str;
use strum::VariantArray;

use super::{BASE64, CodeKind, HAS_PARTS_BIT, LENGTH_BYTES, PREFIX_WORD, VERSION};
use crate::file::{Diagnostic, crc32};
use crate::language::tr;

/// The maximum number of possible codes that are examined in one text.
const MAX_CANDIDATES: usize = 16;
/// Each service that wraps a link inside another link percent-encodes it once more.
const MAX_PERCENT_ENCODINGS: usize = 3;
/// The minimum number of characters after a code's colon.
const MIN_BODY_CHARS: usize = 16;

/// A piece of text that starts like a code, and has not been checked yet.
pub struct Candidate<'a> {
    version: u32,
    /// The text between the colon and the next candidate, which may extend past this code's end.
    body: &'a str,
}

pub fn without_percent_encoding(text: &str) -> String {
    let mut decoded = text.to_owned();
    for _ in 0..MAX_PERCENT_ENCODINGS {
        decoded = percent_decode_str(&decoded).decode_utf8_lossy().into_owned();
    }
    decoded
}

/// Removes every character that cannot be part of a code, such as the spaces, line breaks and quote
/// marks that email inserts.
pub fn without_separators(text: &str) -> String {
    text.chars().filter(|&c| is_base64(c) || c == ':').collect()
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '+' || c == '/'
}

/// Finds everything that starts with a code's prefix. `text` must come from [`without_separators`].
pub fn find_candidates(text: &str) -> Vec<Candidate<'_>> {
    let lower_case = text.to_ascii_lowercase();
    let matches = lower_case.match_indices(PREFIX_WORD).filter_map(|(start, _)| {
        let rest = &text[start + PREFIX_WORD.len()..];
        let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (version, rest) = rest.split_at(digit_count);
        Some((start, Candidate { version: version.parse().ok()?, body: rest.strip_prefix(':')? }))
    });
    let mut codes: Vec<Candidate> = Vec::new();
    for (start, code) in matches.take(MAX_CANDIDATES) {
        if let Some(previous) = codes.last_mut() {
            // The previous candidate's body ends where this candidate starts.
            let from_here = text.len() - start;
            previous.body = &previous.body[..previous.body.len() - from_here];
        }
        codes.push(code);
    }
    codes
}

/// Returns whether a word in `text` looks like a code that has lost its prefix.
pub fn has_code_without_prefix(text: &str) -> bool {
    let words = text.split(|c| !is_base64(c)).filter(|word| word.len() >= MIN_BODY_CHARS);
    words.take(MAX_CANDIDATES).any(|body| {
        let code = Candidate { version: VERSION, body };
        // A short code is recognised by its header: the top byte of the length is zero, and a valid
        // kind follows it. Few other words decode like that. A longer code is recognised by its
        // checksum.
        let is_short_code = |(length, kind)| {
            (MIN_BODY_CHARS * 3 / 4..1 << 16).contains(&length) && kind < CodeKind::VARIANTS.len()
        };
        code.header().is_some_and(is_short_code) || code.bytes().is_ok()
    })
}

pub fn checksum_mismatch() -> Diagnostic {
    Diagnostic::new(tr("the code has been cut or changed: its checksum does not match"))
}

impl Candidate<'_> {
    /// Returns the code's kind byte and compressed contents, if its checksum matches.
    pub fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        if self.version > VERSION {
            return Err(Diagnostic::new(tr!(
                "the code is from a newer Carom: it has version {0}, and this one knows {1}",
                self.version,
                VERSION
            )));
        }
        self.checked_bytes().map_err(|diagnostic| {
            if self.has_lost_its_case() {
                Diagnostic::new(tr("the code's letter case has been changed: ask for it again, with its capital and small letters"))
            } else if self.header().is_some_and(|(_, kind)| kind >= CodeKind::VARIANTS.len()) {
                // The kind is invalid, so the length in the same header cannot be trusted either.
                checksum_mismatch()
            } else {
                diagnostic
            }
        })
    }

    /// Returns the warning about this candidate, given that the candidate `opened` was used
    /// instead. There is no warning for a repeat of `opened`, or for a shortened copy such as the
    /// visible text of a link.
    pub fn warning_if_not_opened(&self, opened: &Candidate) -> Option<Diagnostic> {
        let cause = match self.bytes() {
            Ok(bytes) if opened.bytes().is_ok_and(|same| same == bytes) => return None,
            Ok(_) => tr("open it by itself").into(),
            Err(_) if self.body.get(..MIN_BODY_CHARS) == opened.body.get(..MIN_BODY_CHARS) => {
                return None;
            }
            Err(diagnostic) => diagnostic.cause,
        };
        Some(Diagnostic::new(tr!("another code in the text was not opened: {0}", cause)))
    }

    fn checked_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.decode(self.length()?)?;
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(checksum_mismatch)?;
        if crc32(checked).to_le_bytes() != *checksum || self.version != VERSION {
            return Err(checksum_mismatch());
        }
        Ok(checked.get(LENGTH_BYTES..).ok_or_else(checksum_mismatch)?.to_vec())
    }

    /// Returns the length in bytes that the code's header declares.
    fn length(&self) -> Result<usize, Diagnostic> {
        let bytes = self.decode(LENGTH_BYTES)?;
        Ok(bytes.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte)))
    }

    /// Returns the declared length and the index of the kind.
    fn header(&self) -> Option<(usize, usize)> {
        // Base64 is decoded three bytes at a time.
        let kind = self.decode(LENGTH_BYTES + 3).ok()?[LENGTH_BYTES];
        Some((self.length().ok()?, (kind & !HAS_PARTS_BIT).into()))
    }

    /// Decodes the code's first `count` bytes.
    fn decode(&self, count: usize) -> Result<Vec<u8>, Diagnostic> {
        // Base64 uses four characters for three bytes.
        let char_count = (4 * count).div_ceil(3);
        let Some(characters) = self.body.get(..char_count) else {
            let missing = char_count - self.body.len();
            return Err(Diagnostic::new(tr!(
                "the code is cut off: {0} characters are missing",
                missing
            )));
        };
        BASE64.decode(characters).map_err(|_| checksum_mismatch())
    }

    /// Returns whether the code's start lacks capital or small letters. Base64 almost always has
    /// both.
    fn has_lost_its_case(&self) -> bool {
        let start = || self.body.bytes().take(4 * MIN_BODY_CHARS);
        let has_both =
            start().any(|c| c.is_ascii_lowercase()) && start().any(|c| c.is_ascii_uppercase());
        self.body.len() >= MIN_BODY_CHARS && !has_both
    }
}
