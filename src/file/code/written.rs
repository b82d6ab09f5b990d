//! Finding codes in text that has been through chat or mail, and telling what happened to them.

use base64::Engine;
use percent_encoding::percent_decode_str;
use strum::VariantArray;

use super::{BASE64, Kind, LENGTH_BYTES, MARK, VERSION};
use crate::file::{Fault, crc32};
use crate::language::tr;

/// No more places in a text than this are tried.
const MAX_TRIES: usize = 16;
/// Each service that wraps a link in another encodes it once more.
const MAX_ENCODINGS: usize = 3;
/// No code has fewer characters than this after its colon.
const SHORTEST: usize = 16;

/// A code as it stands in a text.
pub struct Written<'a> {
    version: u32,
    /// From after the colon to the next code, so it may run on past this one's end.
    body: &'a str,
}

pub fn without_percent_encoding(text: &str) -> String {
    let decode = |text: String, _| percent_decode_str(&text).decode_utf8_lossy().into_owned();
    (0..MAX_ENCODINGS).fold(text.to_owned(), decode)
}

/// `text` without all that can come between the characters of a code on its way.
pub fn joined(text: &str) -> String {
    text.chars().filter(|&c| is_base64(c) || c == ':').collect()
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '+' || c == '/'
}

/// All that starts as a code does, in a text that has been [`joined`].
pub fn marked_codes(text: &str) -> Vec<Written<'_>> {
    let folded = text.to_ascii_lowercase();
    let marks = folded.match_indices(MARK).filter_map(|(start, _)| {
        let rest = &text[start + MARK.len()..];
        let (version, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        Some((start, Written { version: version.parse().ok()?, body: rest.strip_prefix(':')? }))
    });
    let mut codes: Vec<Written> = Vec::new();
    for (start, code) in marks.take(MAX_TRIES) {
        if let Some(before) = codes.last_mut() {
            let from_here = text.len() - start;
            before.body = &before.body[..before.body.len() - from_here];
        }
        codes.push(code);
    }
    codes
}

/// Whether some word of `text` starts as the part of a code after its colon does.
pub fn has_unmarked_code(text: &str) -> bool {
    let words = text.split(|c| !is_base64(c)).filter(|word| word.len() >= SHORTEST);
    words.take(MAX_TRIES).any(|body| {
        let code = Written { version: VERSION, body };
        // Few other words have a zero and a kind there. A longer code is known by its checksum.
        let is_short_code = |(length, kind)| {
            (SHORTEST * 3 / 4..1 << 16).contains(&length) && kind < Kind::VARIANTS.len()
        };
        code.header().is_some_and(is_short_code) || code.bytes().is_ok()
    })
}

pub fn changed() -> Fault {
    Fault::new(tr("the code has been cut or changed: its checksum does not match"))
}

impl Written<'_> {
    /// The code's kind and packed contents, if its checksum holds.
    pub fn bytes(&self) -> Result<Vec<u8>, Fault> {
        if self.version > VERSION {
            return Err(Fault::new(tr!(
                "the code is from a newer Carom: it has version {0}, and this one knows {1}",
                self.version,
                VERSION
            )));
        }
        self.checked_bytes().map_err(|fault| {
            if self.has_lost_its_case() {
                Fault::new(tr("the code's letter case has been changed: ask for it again, with its capital and small letters"))
            } else if self.header().is_some_and(|(_, kind)| kind >= Kind::VARIANTS.len()) {
                // Its length is then not to be trusted either.
                changed()
            } else {
                fault
            }
        })
    }

    /// What to say of this code when `opened` is the one that is used. The same code twice needs no
    /// word, and nor does a shortened copy, such as the visible text of a link.
    pub fn warning_beside(&self, opened: &Written) -> Option<Fault> {
        let cause = match self.bytes() {
            Ok(bytes) if opened.bytes().is_ok_and(|same| same == bytes) => return None,
            Ok(_) => tr("open it by itself").into(),
            Err(_) if self.body.get(..SHORTEST) == opened.body.get(..SHORTEST) => return None,
            Err(fault) => fault.cause,
        };
        Some(Fault::new(tr!("another code in the text was not opened: {0}", cause)))
    }

    fn checked_bytes(&self) -> Result<Vec<u8>, Fault> {
        let bytes = self.decode(self.length()?)?;
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(changed)?;
        if crc32(checked).to_le_bytes() != *checksum || self.version != VERSION {
            return Err(changed());
        }
        Ok(checked.get(LENGTH_BYTES..).ok_or_else(changed)?.to_vec())
    }

    /// In bytes, as the code itself says.
    fn length(&self) -> Result<usize, Fault> {
        let bytes = self.decode(LENGTH_BYTES)?;
        Ok(bytes.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte)))
    }

    /// Its length, and the number of its kind.
    fn header(&self) -> Option<(usize, usize)> {
        // Base64 is decoded three bytes at a time.
        let kind = self.decode(LENGTH_BYTES + 3).ok()?[LENGTH_BYTES];
        Some((self.length().ok()?, kind.into()))
    }

    /// The code's first `count` bytes.
    fn decode(&self, count: usize) -> Result<Vec<u8>, Fault> {
        let wanted = (4 * count).div_ceil(3);
        let Some(characters) = self.body.get(..wanted) else {
            let missing = wanted - self.body.len();
            return Err(Fault::new(tr!(
                "the code is cut off: {0} characters are missing",
                missing
            )));
        };
        BASE64.decode(characters).map_err(|_| changed())
    }

    /// Whether the code's start has letters of one case only, which base64 all but never has.
    fn has_lost_its_case(&self) -> bool {
        let start = || self.body.bytes().take(4 * SHORTEST);
        let has_both =
            start().any(|c| c.is_ascii_lowercase()) && start().any(|c| c.is_ascii_uppercase());
        self.body.len() >= SHORTEST && !has_both
    }
}
