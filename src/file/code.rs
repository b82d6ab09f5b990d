//! Codes: anything that can be shared, as one word that survives chat and mail.
//!
//! `docs/sharing.md` has the layout.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate;
use strum::VariantArray;

use super::{Fault, crc32};
use crate::language::tr;

const MARK: &str = "carom";
const VERSION: u32 = 1;
/// Usual text that deflate may refer to, which is what makes short things short. It can never change.
const PRIMER: &[u8] = include_bytes!("../../assets/primer-1.txt");
/// Three bytes of length are four characters, so that a reader knows at once where a code ends.
const LENGTH_BYTES: usize = 3;
/// No more places in a text than this are tried.
const MAX_TRIES: usize = 16;

/// A code holds its number, so new ones come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Kind {
    Levels,
    Replay,
    Voyage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub kind: Kind,
    pub contents: Vec<u8>,
}

impl Kind {
    /// In bytes, as for a file of the same kind.
    fn limit(self) -> usize {
        match self {
            Kind::Levels => 16 << 20,
            Kind::Replay => 192 << 20,
            Kind::Voyage => 8,
        }
    }

    /// For when a code of this kind is not what is `wanted`.
    pub fn refusal(self, wanted: Kind) -> Fault {
        let name = |kind| match kind {
            Kind::Levels => tr("levels"),
            Kind::Replay => tr("a replay"),
            Kind::Voyage => tr("a voyage"),
        };
        Fault::new(tr!("this holds {0}, and not {1}", name(self), name(wanted)))
    }
}

impl Code {
    pub fn to_text(&self) -> Result<String, Fault> {
        let packed = pack(&self.contents);
        let length = LENGTH_BYTES + 1 + packed.len() + size_of::<u32>();
        if length >> (8 * LENGTH_BYTES) > 0 || self.contents.len() > self.kind.limit() {
            return Err(Fault::new(tr("it is too large for a code")));
        }
        let mut bytes =
            [&length.to_le_bytes()[..LENGTH_BYTES], &[self.kind as u8], &packed].concat();
        bytes.extend(crc32(&bytes).to_le_bytes());
        Ok(format!("{MARK}{VERSION}:{}", BASE64.encode(bytes)))
    }

    /// The first whole code in `text`, or what is wrong with the last. `None` if there is none.
    pub fn find(text: &str) -> Option<Result<Code, Fault>> {
        // All else is what came between its characters on the way.
        let text: String =
            text.chars().filter(|&c| c.is_ascii_alphanumeric() || "+/:".contains(c)).collect();
        let folded = text.to_ascii_lowercase();
        let starts = folded.match_indices(MARK).filter_map(|(at, _)| {
            let rest = &text[at + MARK.len()..];
            let (version, rest) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            Some((version.parse().ok()?, rest.strip_prefix(':')?))
        });
        let mut found = None;
        for (version, rest) in starts.take(MAX_TRIES) {
            if found.insert(Code::read(version, rest)).is_ok() {
                break;
            }
        }
        found
    }

    /// From the start of `text`, which may run on past the code.
    fn read(version: u32, text: &str) -> Result<Code, Fault> {
        let changed =
            || Fault::new(tr("the code has been cut or changed: its checksum does not match"));
        if version > VERSION {
            return Err(Fault::new(tr!(
                "the code is from a newer Carom: it has version {0}, and this one knows {1}",
                version,
                VERSION
            )));
        }
        let take = |bytes: usize| {
            let wanted = (4 * bytes).div_ceil(3);
            let cut_off = || {
                Fault::new(tr!(
                    "the code is cut off: {0} characters are missing",
                    wanted - text.len()
                ))
            };
            BASE64.decode(text.get(..wanted).ok_or_else(cut_off)?).map_err(|_| changed())
        };
        let length =
            take(LENGTH_BYTES)?.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
        let bytes = take(length)?;
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(changed)?;
        if crc32(checked).to_le_bytes() != *checksum || version != VERSION {
            return Err(changed());
        }
        let (&kind, packed) =
            checked.get(LENGTH_BYTES..).and_then(<[u8]>::split_first).ok_or_else(changed)?;
        let kind = *Kind::VARIANTS.get(usize::from(kind)).ok_or_else(|| {
            Fault::new(tr("the code holds something that only a newer Carom knows"))
        })?;
        Ok(Code { kind, contents: unpack(packed, kind.limit())? })
    }
}

/// Deflates the primer and then `contents`, and keeps only the second part.
fn pack(contents: &[u8]) -> Vec<u8> {
    let effort = if contents.len() < 1 << 18 { 10 } else { 4 };
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(effort, -15, 0));
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, PRIMER, TDEFLFlush::Sync, |_| true);
    compress_to_output(&mut compressor, contents, TDEFLFlush::Finish, |bytes| {
        packed.extend(bytes);
        true
    });
    packed
}

/// Puts the primer back in front, as a stored block.
fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
    let length = PRIMER.len() as u16;
    let whole =
        [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), PRIMER, packed].concat();
    let mut contents = inflate::decompress_to_vec_with_limit(&whole, PRIMER.len() + limit)
        .map_err(|_| {
            Fault::new(tr!("the code is damaged: it does not unpack to {0} bytes or less", limit))
        })?;
    contents.drain(..PRIMER.len());
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Code, String) {
        let code = Code { kind: Kind::Levels, contents: (0..90).map(|byte| byte * 2).collect() };
        (code.clone(), code.to_text().unwrap())
    }

    #[test]
    fn a_code_survives_chat_and_mail() {
        let (code, text) = sample();
        let wrapped = |width, between: &str| {
            Vec::from_iter(text.as_bytes().chunks(width).map(String::from_utf8_lossy)).join(between)
        };
        for delivered in [
            wrapped(3, " "),
            wrapped(40, "\r\n> > "),
            wrapped(30, "=\n"),
            wrapped(9, "\u{ad}\u{200b}\u{a0}"),
            format!("Carom 1: try this!\n```text\n{text}\n```\nLevel: hard. Yours, Ann"),
            format!("“{text}”,she wrote"),
            format!("https://example.org/carom/#{text}"),
            text.replacen('c', "C", 1),
            format!("{} oops, again: {text}", &text[..50]),
        ] {
            assert_eq!(Code::find(&delivered), Some(Ok(code.clone())), "{delivered}");
        }
        assert_eq!(Code::find("Carom: a Breakout"), None);
    }

    #[test]
    fn a_code_that_is_cut_or_changed_anywhere_is_refused_with_the_reason() {
        let (_, text) = sample();
        let cause = |text: &str| Code::find(text).unwrap().unwrap_err().cause;
        for at in "carom1:".len()..text.len() {
            let (before, after) = (&text[..at], &text[at + 1..]);
            let other = if text[at..].starts_with('A') { 'B' } else { 'A' };
            assert!(cause(before).contains("cut off"));
            assert!(cause(&format!("{before}{other}{after}")).contains("cut"));
            assert!(cause(&format!("{before}{after} ..., she wrote")).contains("cut"));
        }
        assert!(cause(&text.replacen('1', "2", 1)).contains("newer Carom"));
    }

    #[test]
    fn a_code_has_the_limit_of_a_file() {
        let code = |bytes| Code { kind: Kind::Levels, contents: vec![b'.'; bytes] };
        assert!(code(Kind::Levels.limit() + 1).to_text().is_err());
        assert!(unpack(&pack(&code(1001).contents), 1000).is_err());
        assert_eq!(unpack(&pack(&code(1000).contents), 1000).unwrap().len(), 1000);
    }
}
