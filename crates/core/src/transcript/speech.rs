//! Stored text: what was said in a stretch of one capture.

use std::ops::Range;

use crate::{CaptureId, Samples, SpeakerId};

/// What was said in a stretch of a capture's track.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    /// Counts from 1 within the meeting, in the order of commit.
    pub number: i64,
    pub capture: CaptureId,
    pub range: Range<Samples>,
    /// Empty once a person has removed the row.
    pub text: String,
    /// A person wrote the text, or removed it.
    pub corrected: bool,
    pub speaker: Option<SpeakerId>,
    /// A person chose the speaker. That outlasts the row's words, for the rows that take its place.
    pub assigned: bool,
}

impl Speech {
    /// A row as the engine wrote it, with no speaker yet.
    pub fn new(number: i64, capture: CaptureId, range: Range<Samples>, text: String) -> Self {
        Self { number, capture, range, text, corrected: false, speaker: None, assigned: false }
    }
}

/// Two readings of the same audio draw a sentence's borders this far apart.
pub(super) const BORDER_SLACK: Samples = Samples(Samples::seconds(1).0 / 2);

/// Whether two rows are of the same speech, rather than neighbours whose borders differ.
pub fn shares_time(a: &Range<Samples>, b: &Range<Samples>) -> bool {
    let shared = overlap(a, b);
    shared > BORDER_SLACK || shared + shared > length(a).min(length(b))
}

/// Negative for ranges that are apart.
pub(super) fn overlap(a: &Range<Samples>, b: &Range<Samples>) -> Samples {
    a.end.min(b.end) - a.start.max(b.start)
}

pub(super) fn length(range: &Range<Samples>) -> Samples {
    range.end - range.start
}
