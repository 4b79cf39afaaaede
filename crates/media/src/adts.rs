//! The frames of a raw AAC file. ffprobe reports them as if no other bytes lay between.

use std::io;

use crate::{MAX_FILE_LENGTH, bytes::Bytes, frame::Frame, probe::samples};

const HEADER_BYTES: usize = 7;
const RATES: [u32; 13] =
    [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];
const SAMPLES_IN_BLOCK: u32 = 1024;
const MAX_SEARCHES: usize = 100_000;

pub fn frames(bytes: &Bytes, mut each: impl FnMut(Frame)) -> io::Result<()> {
    let (mut offset, mut seconds, mut searches, mut in_step) = (0, 0.0, 0, false);
    while searches < MAX_SEARCHES && samples(seconds) <= MAX_FILE_LENGTH {
        let header = bytes.at(offset, HEADER_BYTES)?;
        // Other bytes may look like a header by chance, but not twice in a row.
        if let Some((size, length)) = parse(&header)
            && (in_step || bytes.at(offset + size, 3)? == header[..3])
        {
            each(Frame { seconds, bytes: size as f64, offset: offset as f64 });
            (offset, seconds, in_step) = (offset + size, seconds + length, true);
            continue;
        }
        let next = bytes.find(offset + 1, HEADER_BYTES, |header| parse(header).is_some())?;
        let Some(next) = next else { break };
        (offset, searches, in_step) = (next, searches + 1, false);
    }
    Ok(())
}

/// The frame's size in bytes, and its length in seconds.
fn parse(header: &[u8]) -> Option<(u64, f64)> {
    let &[0xFF, 0xF0 | 0xF1 | 0xF8 | 0xF9, rate, high, middle, low, blocks] = header else {
        return None;
    };
    let rate = *RATES.get(usize::from(rate >> 2 & 15))?;
    let size = u64::from(high & 3) << 11 | u64::from(middle) << 3 | u64::from(low >> 5);
    let samples = SAMPLES_IN_BLOCK * u32::from((blocks & 3) + 1);
    (size > HEADER_BYTES as u64).then(|| (size, f64::from(samples) / f64::from(rate)))
}
