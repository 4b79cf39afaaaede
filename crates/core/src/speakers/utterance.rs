//! All that is kept of the audio in order to tell its speakers apart.

use std::{fmt, ops::Range};

use crate::{CaptureId, SAMPLE_RATE, Samples, SpeakerId};

/// A few seconds in which one person speaks. Somebody else's may overlap it.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    pub range: Range<Samples>,
    /// How much of it is this person's voice with no other.
    pub alone: Samples,
    /// The segmentation model took utterances with the same `hint` for one person's. It is the start
    /// of their window, and that person's number in it.
    pub hint: (Samples, u8),
    /// None if it is too short for one, the model was missing, or it has been deleted.
    pub voiceprint: Option<Voiceprint>,
}

/// An utterance of a meeting. It outlives its voiceprint, so that a new transcript gets the same
/// speakers.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredUtterance {
    /// Counts from 1 within the meeting.
    pub number: i64,
    pub capture: CaptureId,
    pub utterance: Utterance,
    /// Whose voice it was last taken for. A person may have merged that speaker into another.
    pub speaker: Option<SpeakerId>,
}

/// What a voice sounds like, as a direction with a length of 1. This is biometric data, so it cannot
/// be serialised, and `Debug` leaves it out.
#[derive(Clone, PartialEq)]
pub struct Voiceprint(pub [f32; Self::DIMENSIONS]);

impl Utterance {
    /// `alone`, in seconds.
    pub fn seconds_alone(&self) -> f32 {
        self.alone.0 as f32 / SAMPLE_RATE as f32
    }
}

impl Voiceprint {
    /// As many as the model gives.
    pub const DIMENSIONS: usize = 192;

    /// The mean of these utterances' voiceprints, and how much voice went into it.
    pub fn mean<'a>(all: impl IntoIterator<Item = &'a Utterance>) -> Option<(Self, Samples)> {
        let (mut sum, mut voice) = (Self([0.0; _]), Samples::ZERO);
        for utterance in all {
            let Some(own) = &utterance.voiceprint else { continue };
            let weight = utterance.seconds_alone();
            sum.0.iter_mut().zip(&own.0).for_each(|(sum, value)| *sum += value * weight);
            voice += utterance.alone;
        }
        let length = sum.likeness(&sum).sqrt();
        (length > 0.0).then(|| (Self(sum.0.map(|value| value / length)), voice))
    }

    /// The cosine between the two: 1 for the same direction, and about 0 for unrelated voices.
    pub fn likeness(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }
}

impl fmt::Debug for Voiceprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Voiceprint(..)")
    }
}
