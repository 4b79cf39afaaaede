//! All that is kept of the audio in order to tell its speakers apart.

use std::{fmt, ops::Range};

use ieum_core::{SAMPLE_RATE, Samples};
use ieum_networks::voiceprint::DIMENSIONS;

/// Up to three seconds in which one person speaks. Somebody else's may overlap it.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    pub range: Range<Samples>,
    /// How much of it is this person's voice with no other.
    pub alone: Samples,
    /// The segmentation model took utterances with the same `hint` for one person's. It is the start
    /// of their window, and that person's number in it.
    pub hint: (Samples, u8),
    /// None if it is too short for one.
    pub voiceprint: Option<Voiceprint>,
}

/// What a voice sounds like, as a direction with a length of 1. This is biometric data, so `Debug`
/// leaves it out.
#[derive(Clone, PartialEq)]
pub struct Voiceprint(pub [f32; DIMENSIONS]);

impl Utterance {
    pub(super) fn seconds_alone(&self) -> f32 {
        self.alone.0 as f32 / SAMPLE_RATE as f32
    }
}

impl fmt::Debug for Voiceprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Voiceprint(..)")
    }
}
