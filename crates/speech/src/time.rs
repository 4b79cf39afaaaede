//! Lengths of audio. Inside this crate they are counted in samples.

use ieum_core::SAMPLE_RATE;

/// The samples in this many milliseconds.
pub const fn ms(milliseconds: usize) -> usize {
    milliseconds * (SAMPLE_RATE as usize / 1000)
}
