//! AVI has no timestamps, so only its index tells where sound after a damaged stretch belongs.
//! ffmpeg must not go by the index of an unfinished file, which leaves out the end.

use std::io;

use super::finding::Finding;
use crate::bytes::{Bytes, little_endian};

/// Each holds about a gigabyte.
const MAX_PARTS: usize = 10_000;

pub(super) fn examine(bytes: &Bytes) -> io::Result<Finding> {
    let mut offset = 0;
    for _ in 0..MAX_PARTS {
        let header = bytes.at(offset, 8)?;
        let Some(size) = header.strip_prefix(b"RIFF") else { break };
        offset += 8 + little_endian(size).next_multiple_of(2);
    }
    Ok(if offset == bytes.length { Finding::WholeIndex } else { Finding::Sound })
}
