//! What records and saves are wrapped in: a magic word, a version, deflated contents and a checksum.
//!
//! It is the same in every version, which is how a newer file is told from a damaged one.

use std::fmt::Display;

use miniz_oxide::{deflate, inflate};

use super::parts::{put_part, take_number, take_part};
use super::{Fault, crc32};
use crate::language::{msg, tr};

/// One kind of file.
pub struct Envelope {
    /// What messages call it.
    pub name: &'static str,
    pub magic: &'static [u8],
    /// The one that is written.
    pub version: u32,
    /// The most that the contents of each version may unpack to, in MiB, from version 1 on.
    pub limits: &'static [usize],
}

impl Envelope {
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        self.seal_as(self.version, contents)
    }

    pub fn seal_as(&self, version: u32, contents: &[u8]) -> Vec<u8> {
        let mut bytes = [self.magic, &version.to_le_bytes()].concat();
        put_part(&mut bytes, &deflate::compress_to_vec(contents, 4));
        bytes.extend(crc32(&bytes).to_le_bytes());
        bytes
    }

    /// The version and the contents of a file that holds one envelope and no more.
    pub fn open(&self, mut bytes: &[u8]) -> Result<(u32, Vec<u8>), Fault> {
        let opened = self.take(&mut bytes)?;
        if bytes.is_empty() {
            Ok(opened)
        } else {
            Err(self.damaged(tr("its checksum does not match")))
        }
    }

    /// As [`open`](Self::open), for the envelope that `rest` starts with.
    pub fn take(&self, rest: &mut &[u8]) -> Result<(u32, Vec<u8>), Fault> {
        let all = *rest;
        *rest = match all.strip_prefix(self.magic) {
            Some(rest) => rest,
            None if self.magic.starts_with(all) => return Err(self.cut_off()),
            None => return Err(Fault::new(tr!("not a Carom {0}", tr(self.name)))),
        };
        let version = take_number(rest).ok_or_else(|| self.cut_off())?;
        let packed = take_part(rest).ok_or_else(|| self.cut_off())?;
        let checksum = crc32(&all[..all.len() - rest.len()]);
        if take_number(rest).ok_or_else(|| self.cut_off())? != checksum {
            return Err(self.damaged(tr("its checksum does not match")));
        }
        let Some(limit) = self.limits.get((version as usize).saturating_sub(1)) else {
            return Err(self.newer(msg("format"), version, self.version));
        };
        let contents = inflate::decompress_to_vec_with_limit(packed, limit << 20)
            .map_err(|_| self.damaged(tr!("it does not unpack to {0} MiB or less", limit)))?;
        Ok((version, contents))
    }

    pub fn cut_off(&self) -> Fault {
        Fault::new(tr!("the {0} is cut off", tr(self.name)))
    }

    pub fn damaged(&self, how: impl Display) -> Fault {
        Fault::new(tr!("the {0} is damaged: {1}", tr(self.name), how))
    }

    pub fn newer(&self, what: &str, found: u32, known: u32) -> Fault {
        Fault::newer(tr!(
            "the {0} is from a newer Carom: it has {1} version {2}, and this one knows {3}",
            tr(self.name),
            tr(what),
            found,
            known
        ))
    }
}
