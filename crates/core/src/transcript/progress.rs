//! How far a track's transcript has come.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use crate::{Samples, Speech, Unclear, Wordless};

/// Stretches with no more than this between them are one.
const JOINING_GAP: Samples = Samples(Samples::seconds(1).0 / 4);
/// As long as somebody can be asked to type in at once.
const LONGEST: Samples = Samples::seconds(60);

/// Which of a meeting's transcripts a step works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The one that readers see.
    First,
    /// The one that is to replace it.
    Again,
}

/// How far one track's part of a transcript has come. Its JSON form is stored, inside the track's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub transcribed: RangeSet<Samples>,
    /// Transcription failed for good; the audio is kept for a retry.
    pub failed: RangeSet<Samples>,
    /// Transcription failed, and the owner chose to delete the audio.
    pub abandoned: RangeSet<Samples>,
    /// Transcribed, and not yet checked against the voice.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub unchecked: RangeSet<Samples>,
    /// The unchecked parts where the engine was not sure of its text.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub unsure: RangeSet<Samples>,
    /// A late check has changed the text, so the minutes are written anew once all is checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub amended: bool,
    /// How much voice the checks have found.
    #[serde(default)]
    pub voice: Samples,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unclear: Vec<Unclear>,
}

impl Progress {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The ranges that wait for no text.
    pub fn settled(&self) -> impl Iterator<Item = &Range<Samples>> {
        self.transcribed.iter().chain(self.failed.iter()).chain(self.abandoned.iter())
    }

    /// Whether all that it has been through is transcribed and checked, with nothing unclear.
    pub fn is_clean(&self) -> bool {
        let ranges = [&self.failed, &self.abandoned, &self.unchecked];
        ranges.iter().all(|ranges| ranges.is_empty()) && self.unclear.is_empty()
    }

    /// Whether a row has all that was said in its time. An unchecked one may lack most of it.
    pub fn vouches_for(&self, row: &Speech) -> bool {
        row.corrected || !self.unchecked.overlaps(&row.range)
    }

    /// Adds an unclear stretch, or lengthens the last one. `count` is how many the meeting has
    /// numbered.
    pub(super) fn add_unclear(&mut self, Wordless { range, voice }: Wordless, count: &mut i64) {
        *count += 1;
        let goes_on = |last: &mut Unclear| {
            last.until.is_none()
                && (last.range.end..=last.range.end + JOINING_GAP).contains(&range.start)
                && range.end - last.range.start <= LONGEST
        };
        // A stretch that grows takes a new number, so that nobody dismisses more than they heard.
        let (start, earlier_voice) = (self.unclear.pop_if(goes_on))
            .map_or((range.start, Samples::ZERO), |last| (last.range.start, last.voice));
        self.unclear.push(Unclear {
            number: *count,
            range: start..range.end,
            voice: earlier_voice + voice,
            until: None,
            deleted: false,
        });
    }

    /// Has everything transcribed anew, except where the audio is `deleted`.
    pub(crate) fn forget_all_but(&mut self, deleted: &RangeSet<Samples>) {
        let unclear = self.unclear.extract_if(.., |stretch| deleted.overlaps(&stretch.range));
        *self = Self {
            unclear: unclear.collect(),
            transcribed: &self.transcribed & deleted,
            abandoned: &self.abandoned & deleted,
            ..Self::default()
        };
    }

    /// Has the unclear stretches transcribed anew, except for those whose audio has a date to go.
    pub(crate) fn forget_undated_unclear(&mut self) {
        for stretch in self.unclear.extract_if(.., |stretch| stretch.until.is_none()) {
            self.transcribed.remove(stretch.range);
            self.voice = self.voice - stretch.voice;
        }
    }
}
