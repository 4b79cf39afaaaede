//! WMA and WMV. ffmpeg ignores the length in the header of a file that was cut short.

use std::io;

use super::finding::{Finding, Promise};
use crate::bytes::{Bytes, little_endian};

const FILE_PROPERTIES: &[u8] = b"\xa1\xdc\xab\x8c\x47\xa9\xcf\x11\x8e\xe4\x00\xc0\x0c\x20\x53\x65";

pub(super) fn examine(bytes: &Bytes) -> io::Result<Finding> {
    let head = bytes.at(0, 1 << 20)?;
    let Some(properties) = head.windows(96).find(|it| it.starts_with(FILE_PROPERTIES)) else {
        return Ok(Finding::Sound);
    };
    let field = |offset: usize| little_endian(&properties[offset..offset + 8]);
    let (file_bytes, play_100_ns, preroll_ms) = (field(40), field(64), field(80));
    let is_broadcast = properties[88] & 1 == 1;
    if is_broadcast || file_bytes <= bytes.length {
        return Ok(Finding::Sound);
    }
    Ok(Finding::CutShort(Promise::Seconds(play_100_ns as f64 / 1e7 - preroll_ms as f64 / 1e3)))
}
