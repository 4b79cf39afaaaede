//! What a look at a file's container has shown.

use std::ops::Range;

/// How much audio the header of a file that was cut short announces.
#[derive(Clone, Copy, Debug)]
pub enum Promise {
    /// This many times the audio that is there. A header's bit rate is not to be trusted.
    Times(f64),
    Seconds(f64),
}

pub enum Finding {
    Sound,
    WholeIndex,
    CutShort(Promise),
    /// The file up to `end` is good once each of these fields has its right bytes.
    StaleHeader {
        end: u64,
        fields: Vec<(u64, Vec<u8>)>,
    },
    /// Only these parts can be read.
    Damaged(Vec<Range<u64>>),
}
