//! The container format of records, saves and backups: magic bytes, a version, deflated contents
//! and a checksum.
//!
//! The container's layout is the same in every version, so a reader can tell a newer file from a
//! damaged one.

use std::fmt::Display;

use miniz_oxide::{deflate, inflate};

use super::parts::{put_part, take_number, take_part};
use super::{Diagnostic, crc32};
use crate::language::{msg, tr};

const COMPRESSION_LEVEL: u8 = 4;

/// Describes one binary file format.
pub struct Envelope {
    /// The format's name in error messages.
    pub name: &'static str,
    pub magic: &'static [u8],
    /// The version that new files are written in.
    pub version: u32,
    /// The maximum decompressed size in MiB for each version, starting with version 1.
    pub limits: &'static [usize],
}

impl Envelope {
    /// Compresses `contents` and wraps them in an envelope of the current version.
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        self.seal_as(self.version, contents)
    }

    /// Like [`seal`](Self::seal), but writes the given version number.
    pub fn seal_as(&self, version: u32, contents: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &version.to_le_bytes()].concat();
        put_part(&mut bytes, &deflate::compress_to_vec(contents, COMPRESSION_LEVEL));
        bytes.extend(crc32(&bytes).to_le_bytes());
        bytes
    }

    /// Returns the version and contents of a file that holds exactly one envelope.
    pub fn open(&self, mut bytes: &[u8]) -> Result<(u32, Vec<u8>), Diagnostic> {
        let opened = self.take(&mut bytes)?;
        if bytes.is_empty() {
            Ok(opened)
        } else {
            Err(self.damaged(tr("its checksum does not match")))
        }
    }

    /// Like [`open`](Self::open), but reads the envelope at the start of `rest` and advances past
    /// it.
    pub fn take(&self, rest: &mut &[u8]) -> Result<(u32, Vec<u8>), Diagnostic> {
        let whole_input = *rest;
        *rest = match whole_input.strip_prefix(self.magic) {
            Some(rest) => rest,
            None if self.magic.starts_with(whole_input) => return Err(self.cut_off()),
            None => return Err(Diagnostic::new(tr!("not a Carom {0}", tr(self.name)))),
        };
        let version = take_number(rest).ok_or_else(|| self.cut_off())?;
        let compressed = take_part(rest).ok_or_else(|| self.cut_off())?;
        let checksum = crc32(&whole_input[..whole_input.len() - rest.len()]);
        if take_number(rest).ok_or_else(|| self.cut_off())? != checksum {
            return Err(self.damaged(tr("its checksum does not match")));
        }
        let Some(limit_mib) = self.limits.get((version as usize).saturating_sub(1)) else {
            return Err(self.newer(msg("format"), version, self.version));
        };
        let contents = inflate::decompress_to_vec_with_limit(compressed, limit_mib << 20)
            .map_err(|_| self.damaged(tr!("it does not unpack to {0} MiB or less", limit_mib)))?;
        Ok((version, contents))
    }

    /// Returns the error for a truncated file.
    pub fn cut_off(&self) -> Diagnostic {
        Diagnostic::new(tr!("the {0} is cut off", tr(self.name)))
    }

    /// Returns the error for a damaged file. `how` is left out of the message for the window.
    pub fn damaged(&self, how: impl Display) -> Diagnostic {
        Diagnostic::new(tr!("the {0} is damaged: {1}", tr(self.name), how))
            .with_plain_cause(tr!("the {0} is damaged", tr(self.name)))
    }

    /// Returns the error for a file from a newer Carom. `what` names the version number that is too
    /// high, such as "format" or "rules".
    pub fn newer(&self, what: &str, found: u32, known: u32) -> Diagnostic {
        Diagnostic::newer(tr!(
            "the {0} is from a newer Carom: it has {1} version {2}, and this one knows {3}",
            tr(self.name),
            tr(what),
            found,
            known
        ))
    }
}
