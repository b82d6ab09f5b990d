//! Share codes: levels, a replay or a voyage, encoded as one string without spaces that can be sent
//! by chat or email.
//!
//! `docs/formats.md` describes the byte layout.

mod search;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate;
use strum::VariantArray;

use super::{Diagnostic, crc32};
use crate::language::tr;
use search::{
    checksum_mismatch, find_candidates, has_code_without_prefix, without_percent_encoding,
    without_separators,
};

/// A code starts with this word, the version and a colon, as in `carom1:`.
const PREFIX_WORD: &str = "carom";
const VERSION: u32 = 1;
/// A preset dictionary of typical text for deflate, which makes small contents compress well.
/// It must never change, because existing codes refer to it.
const DICTIONARY: &[u8] = include_bytes!("../../../assets/primer-1.txt");
/// A second preset dictionary, of typical guardian parts. It goes in front of [`DICTIONARY`] if the
/// contents have parts. It must never change either.
const PARTS_DICTIONARY: &[u8] = include_bytes!("../../../assets/primer-2.txt");
/// This bit is set in the kind byte of a code that uses [`PARTS_DICTIONARY`].
const HAS_PARTS_BIT: u8 = 0x80;
const PART_HEADING: &[u8] = b"[[level.part]]";
/// The size of the length field. Three bytes are exactly four Base64 characters, so a reader can
/// decode the length first and know where the code ends.
const LENGTH_BYTES: usize = 3;

/// What a code contains. Codes store the variant's index, so add new variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum CodeKind {
    Levels,
    Replay,
    /// The original format of a voyage code, which has a seed and no options.
    VoyageSeed,
    Voyage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShareCode {
    pub kind: CodeKind,
    pub contents: Vec<u8>,
}

/// The result of searching a text for a code.
pub struct FoundCode {
    pub code: ShareCode,
    /// A warning for each other code in the text.
    pub warnings: Vec<Diagnostic>,
}

impl CodeKind {
    /// The maximum decompressed size, which is the same as for a file of this kind.
    fn max_bytes(self) -> usize {
        match self {
            CodeKind::Levels => 16 << 20,
            CodeKind::Replay => 192 << 20,
            CodeKind::VoyageSeed => 8,
            CodeKind::Voyage => 256,
        }
    }

    /// Returns the error for a code of this kind where the caller needs the `wanted` kind.
    pub fn wrong_kind_error(self, wanted: CodeKind) -> Diagnostic {
        let name = |kind| match kind {
            CodeKind::Levels => tr("levels"),
            CodeKind::Replay => tr("a replay"),
            CodeKind::VoyageSeed | CodeKind::Voyage => tr("a voyage"),
        };
        Diagnostic::new(tr!("this holds {0}, and not {1}", name(self), name(wanted)))
    }
}

impl ShareCode {
    pub fn to_text(&self) -> Result<String, Diagnostic> {
        let has_parts =
            self.contents.windows(PART_HEADING.len()).any(|bytes| bytes == PART_HEADING);
        let kind = self.kind as u8 | if has_parts { HAS_PARTS_BIT } else { 0 };
        let compressed = compress(&self.contents, &dictionary(kind));
        let length = LENGTH_BYTES + 1 + compressed.len() + size_of::<u32>();
        let fits_length_field = length >> (8 * LENGTH_BYTES) == 0;
        if !fits_length_field || self.contents.len() > self.kind.max_bytes() {
            return Err(Diagnostic::new(tr("it is too large for a code")));
        }
        let mut bytes = [&length.to_le_bytes()[..LENGTH_BYTES], &[kind], &compressed].concat();
        bytes.extend(crc32(&bytes).to_le_bytes());
        Ok(format!("{PREFIX_WORD}{VERSION}:{}", BASE64.encode(bytes)))
    }

    /// Like [`search`](Self::search), but discards the warnings.
    pub fn find(text: &str) -> Option<Result<ShareCode, Diagnostic>> {
        Some(ShareCode::search(text)?.map(|found| found.code))
    }

    /// Returns the first intact code in `text`. If none is intact, returns the error of the last
    /// one. Returns `None` if the text has no code at all.
    pub fn search(text: &str) -> Option<Result<FoundCode, Diagnostic>> {
        let text = without_percent_encoding(text);
        let stripped = without_separators(&text);
        let candidates = find_candidates(&stripped);
        let Some(last) = candidates.last() else {
            let cause = tr!(
                "the code has lost its start: put \"{0}\" before it",
                format!("{PREFIX_WORD}{VERSION}:")
            );
            return has_code_without_prefix(&text).then(|| Err(Diagnostic::new(cause)));
        };
        let opened = candidates.iter().find(|code| code.bytes().is_ok()).unwrap_or(last);
        Some(opened.bytes().and_then(|bytes| {
            let warnings =
                candidates.iter().filter_map(|other| other.warning_if_not_opened(opened)).collect();
            Ok(FoundCode { code: ShareCode::from_bytes(&bytes)?, warnings })
        }))
    }

    /// Reads a code from its kind byte followed by its compressed contents.
    fn from_bytes(bytes: &[u8]) -> Result<ShareCode, Diagnostic> {
        let (&kind, compressed) = bytes.split_first().ok_or_else(checksum_mismatch)?;
        let dictionary = dictionary(kind);
        let kind =
            *CodeKind::VARIANTS.get(usize::from(kind & !HAS_PARTS_BIT)).ok_or_else(|| {
                Diagnostic::new(tr("the code holds something that only a newer Carom knows"))
            })?;
        Ok(ShareCode { kind, contents: decompress(compressed, &dictionary, kind.max_bytes())? })
    }
}

fn dictionary(kind_byte: u8) -> Vec<u8> {
    let parts = if kind_byte & HAS_PARTS_BIT == 0 { &[] } else { PARTS_DICTIONARY };
    [parts, DICTIONARY].concat()
}

/// Deflates the dictionary and then `contents`, and keeps only the output for `contents`.
fn compress(contents: &[u8], dictionary: &[u8]) -> Vec<u8> {
    // Negative window bits select raw deflate, which has no zlib header.
    const RAW_DEFLATE_WINDOW_BITS: i32 = -15;
    const DEFAULT_STRATEGY: i32 = 0;
    // The highest compression level is slow, so large contents get a lower one.
    let compression_level = if contents.len() < 256 << 10 { 10 } else { 4 };
    let flags = create_comp_flags_from_zip_params(
        compression_level,
        RAW_DEFLATE_WINDOW_BITS,
        DEFAULT_STRATEGY,
    );
    let mut compressor = CompressorOxide::new(flags);
    let mut compressed = Vec::new();
    compress_to_output(&mut compressor, dictionary, TDEFLFlush::Sync, |_| true);
    compress_to_output(&mut compressor, contents, TDEFLFlush::Finish, |bytes| {
        compressed.extend(bytes);
        true
    });
    compressed
}

/// Puts the dictionary back in front as an uncompressed deflate block, inflates the whole stream,
/// and removes the dictionary from the result.
fn decompress(
    compressed: &[u8],
    dictionary: &[u8],
    max_bytes: usize,
) -> Result<Vec<u8>, Diagnostic> {
    let length = dictionary.len() as u16;
    // An uncompressed block starts with a zero byte, its length, and the complement of its length.
    let block_header = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes()].concat();
    let whole = [&block_header[..], dictionary, compressed].concat();
    let mut contents = inflate::decompress_to_vec_with_limit(&whole, dictionary.len() + max_bytes)
        .map_err(|_| {
            Diagnostic::new(tr!(
                "the code is damaged: it does not unpack to {0} bytes or less",
                max_bytes
            ))
        })?;
    contents.drain(..dictionary.len());
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

    use super::*;

    fn sample() -> (ShareCode, String) {
        let code =
            ShareCode { kind: CodeKind::Levels, contents: (0..90).map(|byte| byte * 2).collect() };
        (code.clone(), code.to_text().unwrap())
    }

    #[test]
    fn a_code_is_found_after_chat_or_email_has_reformatted_it() {
        let (code, text) = sample();
        let wrapped = |width, between: &str| {
            let lines: Vec<_> =
                text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
            lines.join(between)
        };
        let escaped = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        for delivered in [
            wrapped(3, " "),
            wrapped(40, "\r\n> > "),
            wrapped(30, "=\n"),
            wrapped(9, "\u{ad}\u{200b}\u{a0}"),
            format!("Carom 1: try this!\n```text\n{text}\n```\nLevel: hard. Yours, Ann"),
            format!("“{text}”,she wrote"),
            format!("https://example.org/carom/#{text}"),
            format!("https://example.org/#{}", escaped(&text)),
            format!(
                "https://mail.example/?url=https%3A%2F%2Fa.org%2F%23{}&data=1",
                escaped(&escaped(&text))
            ),
            text.replacen('c', "C", 1),
            format!("{} oops, again: {text}", &text[..50]),
        ] {
            assert_eq!(ShareCode::find(&delivered), Some(Ok(code.clone())), "{delivered}");
        }
        assert_eq!(ShareCode::find("Carom: a Breakout"), None);
    }

    #[test]
    fn a_code_that_is_cut_or_changed_anywhere_is_refused_with_the_reason() {
        let (_, text) = sample();
        let cause = |text: &str| ShareCode::find(text).unwrap().unwrap_err().cause;
        for at in "carom1:".len()..text.len() {
            let before = &text[..at];
            let after = &text[at + 1..];
            let other = if text[at..].starts_with('A') { 'B' } else { 'A' };
            assert!(cause(before).contains("cut off"));
            assert!(cause(&format!("{before}{other}{after}")).contains("cut"));
            assert!(cause(&format!("{before}{after} ..., she wrote")).contains("cut"));
        }
        assert!(cause(&text.replacen('1', "2", 1)).contains("newer Carom"));
    }

    #[test]
    fn a_code_that_lost_its_letter_case_or_its_start_is_refused_with_that_cause() {
        let (_, text) = sample();
        let cause = |text: &str| ShareCode::find(text).unwrap().unwrap_err().cause;
        for recased in [text.to_lowercase(), text.to_uppercase()] {
            assert!(cause(&recased).contains("letter case"), "{recased}");
        }
        let body = &text["carom1:".len()..];
        for lost in [body.into(), text[2..].into(), format!("Try this: {body}"), body[..50].into()]
        {
            assert_eq!(cause(&lost), "the code has lost its start: put \"carom1:\" before it");
        }
        // This start decodes to a huge length, which must not be reported as a cut-off code.
        assert!(cause(&format!("carom1:zzzzz{body}")).contains("changed"));
        for other in ["AAAAB3NzaC1yc2EAAAADAQABAAABAQC7", "Donaudampfschifffahrtsgesellschaft"] {
            assert_eq!(ShareCode::find(other), None);
        }
    }

    #[test]
    fn each_other_code_in_a_text_gets_a_warning_and_a_repeated_one_gets_none() {
        let (code, text) = sample();
        let other = ShareCode { kind: CodeKind::Levels, contents: vec![7; 99] }.to_text().unwrap();
        let warnings = |text: String| {
            let found = ShareCode::search(&text).unwrap().unwrap();
            assert_eq!(found.code, code);
            found.warnings.into_iter().map(|warning| warning.cause).collect::<Vec<_>>()
        };
        let cut = &other[..other.len() - 5];
        assert_eq!(
            warnings(format!("{cut} {text}")),
            [
                "another code in the text was not opened: the code is cut off: 5 characters are missing"
            ]
        );
        assert_eq!(
            warnings(format!("{text} or {other}")),
            ["another code in the text was not opened: open it by itself"]
        );
        assert!(warnings(format!("[{}…]({text}) {text}", &text[..30])).is_empty());
    }

    #[test]
    fn damage_is_diagnosed_in_a_code_that_has_guardian_parts() {
        let (mut code, _) = sample();
        code.contents.extend(PART_HEADING);
        let text = code.to_text().unwrap();
        let cut_off = &text[..text.len() - 5];
        let error = ShareCode::find(cut_off).unwrap().unwrap_err();
        assert_eq!(error.cause, "the code is cut off: 5 characters are missing");
        let (_, without_prefix) = cut_off.split_once(':').unwrap();
        assert!(search::has_code_without_prefix(without_prefix));
    }

    #[test]
    fn a_code_has_the_same_size_limit_as_a_file() {
        let code = |bytes| ShareCode { kind: CodeKind::Levels, contents: vec![b'.'; bytes] };
        assert!(code(CodeKind::Levels.max_bytes() + 1).to_text().is_err());
        assert!(decompress(&compress(&code(1001).contents, DICTIONARY), DICTIONARY, 1000).is_err());
        assert_eq!(
            decompress(&compress(&code(1000).contents, DICTIONARY), DICTIONARY, 1000)
                .unwrap()
                .len(),
            1000
        );
    }
}
