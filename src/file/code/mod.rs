//! Codes: anything that can be shared, as one word that survives chat and mail.
//!
//! `docs/sharing.md` has the layout.

mod written;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate;
use strum::VariantArray;

use super::{Fault, crc32};
use crate::language::tr;
use written::{changed, has_unmarked_code, joined, marked_codes, without_percent_encoding};

const MARK: &str = "carom";
const VERSION: u32 = 1;
/// Usual text that deflate may refer to, which is what makes short things short. It can never change.
const PRIMER: &[u8] = include_bytes!("../../../assets/primer-1.txt");
/// Three bytes of length are four characters, so that a reader knows at once where a code ends.
const LENGTH_BYTES: usize = 3;

/// A code holds its number, so new ones come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Kind {
    Levels,
    Replay,
    /// The first form of a voyage, which has no options.
    VoyageSeed,
    Voyage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub kind: Kind,
    pub contents: Vec<u8>,
}

/// The code that a text holds.
pub struct Found {
    pub code: Code,
    /// One for each other code in the text.
    pub warnings: Vec<Fault>,
}

impl Kind {
    /// In bytes, as for a file of the same kind.
    fn limit(self) -> usize {
        match self {
            Kind::Levels => 16 << 20,
            Kind::Replay => 192 << 20,
            Kind::VoyageSeed => 8,
            Kind::Voyage => 256,
        }
    }

    /// For when a code of this kind is not what is `wanted`.
    pub fn refusal(self, wanted: Kind) -> Fault {
        let name = |kind| match kind {
            Kind::Levels => tr("levels"),
            Kind::Replay => tr("a replay"),
            Kind::VoyageSeed | Kind::Voyage => tr("a voyage"),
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

    /// As [`search`](Self::search), for a caller that has nobody to warn.
    pub fn find(text: &str) -> Option<Result<Code, Fault>> {
        Some(Code::search(text)?.map(|found| found.code))
    }

    /// The first whole code in `text`, or what is wrong with the last. `None` if there is none.
    pub fn search(text: &str) -> Option<Result<Found, Fault>> {
        let text = without_percent_encoding(text);
        let joined = joined(&text);
        let written = marked_codes(&joined);
        let Some(last) = written.last() else {
            let cause = tr!(
                "the code has lost its start: put \"{0}\" before it",
                format!("{MARK}{VERSION}:")
            );
            return has_unmarked_code(&text).then(|| Err(Fault::new(cause)));
        };
        let opened = written.iter().find(|code| code.bytes().is_ok()).unwrap_or(last);
        Some(opened.bytes().and_then(|bytes| {
            let warnings =
                written.iter().filter_map(|other| other.warning_beside(opened)).collect();
            Ok(Found { code: Code::from_bytes(&bytes)?, warnings })
        }))
    }

    /// From a code's kind and its packed contents.
    fn from_bytes(bytes: &[u8]) -> Result<Code, Fault> {
        let (&kind, packed) = bytes.split_first().ok_or_else(changed)?;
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
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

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
    fn a_code_that_lost_its_letter_case_or_its_start_is_refused_with_that_cause() {
        let (_, text) = sample();
        let cause = |text: &str| Code::find(text).unwrap().unwrap_err().cause;
        for changed in [text.to_lowercase(), text.to_uppercase()] {
            assert!(cause(&changed).contains("letter case"), "{changed}");
        }
        let body = &text["carom1:".len()..];
        for lost in [body.into(), text[2..].into(), format!("Try this: {body}"), body[..50].into()]
        {
            assert_eq!(cause(&lost), "the code has lost its start: put \"carom1:\" before it");
        }
        // With a start like this, it would seem to lack millions of characters.
        assert!(cause(&format!("carom1:zzzzz{body}")).contains("changed"));
        for other in ["AAAAB3NzaC1yc2EAAAADAQABAAABAQC7", "Donaudampfschifffahrtsgesellschaft"] {
            assert_eq!(Code::find(other), None);
        }
    }

    #[test]
    fn each_other_code_in_a_text_gets_a_warning_and_a_repeated_one_gets_none() {
        let (code, text) = sample();
        let other = Code { kind: Kind::Levels, contents: vec![7; 99] }.to_text().unwrap();
        let warnings = |text: String| {
            let found = Code::search(&text).unwrap().unwrap();
            assert_eq!(found.code, code);
            Vec::from_iter(found.warnings.into_iter().map(|warning| warning.cause))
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
    fn a_code_has_the_limit_of_a_file() {
        let code = |bytes| Code { kind: Kind::Levels, contents: vec![b'.'; bytes] };
        assert!(code(Kind::Levels.limit() + 1).to_text().is_err());
        assert!(unpack(&pack(&code(1001).contents), 1000).is_err());
        assert_eq!(unpack(&pack(&code(1000).contents), 1000).unwrap().len(), 1000);
    }
}
