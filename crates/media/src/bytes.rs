//! Looking into a file at any place. It blocks.

use std::{fs::File, io, os::unix::fs::FileExt};

use crate::Source;

pub struct Bytes {
    file: File,
    pub length: u64,
}

impl Bytes {
    pub fn of(source: &Source) -> io::Result<Self> {
        let file = source.file()?;
        Ok(Self { length: file.metadata()?.len(), file })
    }

    /// Up to `count` bytes; fewer at the end of the file.
    pub fn at(&self, offset: u64, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length.saturating_sub(offset).min(count as u64) as usize];
        self.file.read_exact_at(&mut bytes, offset)?;
        Ok(bytes)
    }

    /// The first offset, from `start` on, whose `width` bytes pass the test.
    pub fn find(
        &self,
        start: u64,
        width: usize,
        test: impl Fn(&[u8]) -> bool,
    ) -> io::Result<Option<u64>> {
        const STEP: usize = 1 << 16;
        for offset in (start..self.length).step_by(STEP) {
            if let Some(found) = self.at(offset, STEP + width - 1)?.windows(width).position(&test) {
                return Ok(Some(offset + found as u64));
            }
        }
        Ok(None)
    }
}

/// Whether one of the tags that may be appended to any audio file starts here.
pub fn starts_tag(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I', b'D', b'3', 2..=4, 0, ..] | [b'T', b'A', b'G', ..])
        || bytes.starts_with(b"APETAGEX")
}

pub fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}
