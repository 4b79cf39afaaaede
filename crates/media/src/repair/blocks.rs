//! Ogg and WavPack: rows of blocks that carry their own time. ffmpeg gives up at a long stretch
//! that holds no block, so such stretches are cut out.

use std::io;

use super::finding::Finding;
use crate::bytes::{Bytes, little_endian};

const MAX_PARTS: usize = 10_000;
/// Enough for an Ogg page's header with a full table of segments.
const HEADER_BYTES: usize = 27 + 255;

pub(super) struct Format {
    mark: &'static [u8],
    /// The size of the block that starts with these bytes.
    size: fn(&[u8]) -> Option<u64>,
}

pub(super) const OGG: Format = Format {
    mark: b"OggS",
    size: |header| {
        let segments = header.get(27..27 + usize::from(*header.get(26)?))?;
        Some(27 + segments.iter().map(|&size| 1 + u64::from(size)).sum::<u64>())
    },
};

pub(super) const WAVPACK: Format =
    Format { mark: b"wvpk", size: |header| Some(8 + little_endian(header.get(4..8)?)) };

pub(super) fn examine(bytes: &Bytes, format: &Format) -> io::Result<Finding> {
    let (mut parts, mut start, mut offset) = (Vec::new(), 0, 0);
    while offset < bytes.length && parts.len() < MAX_PARTS {
        let header = bytes.at(offset, HEADER_BYTES)?;
        if header.starts_with(format.mark) {
            let Some(size) = (format.size)(&header) else { break };
            offset += size;
            continue;
        }
        let Some(next) = bytes.find(offset, 4, |mark| mark == format.mark)? else { break };
        parts.push(start..offset);
        (start, offset) = (next, next);
    }
    if parts.is_empty() {
        return Ok(Finding::Sound);
    }
    parts.push(start..bytes.length);
    Ok(Finding::Damaged(parts))
}
