//! Unclear stretches: voice without words. Their audio outlives the rest, for the owner to hear.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use super::{Progress, carry_over::shares_time};
use crate::{
    AudioState, CaptureId, Failure, Meeting, Pass, Refusal, RowId, RowKind, Samples, Source,
    Speech, Step, Timestamp, Wordless,
};

/// Stretches with no more than this between them are one.
const JOINING_GAP: Samples = Samples(Samples::seconds(1).0 / 4);
/// As long as somebody can be asked to type in at once.
const LONGEST: Samples = Samples::seconds(60);

/// Less than this beside a row is a slip in the row's times.
pub(super) const SHORTEST_PART: Samples = Samples::seconds(1);
/// With no row at all for this much voice, the engine is at fault, however short each answer was.
const VOICE_THAT_NEEDS_A_ROW: Samples = Samples::seconds(3);

/// Its JSON form is stored, inside its track's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unclear {
    /// Counts from 1 within the meeting, and is never used again.
    number: i64,
    pub range: Range<Samples>,
    voice: Samples,
    /// When its audio goes. It is settled once the transcript is complete.
    pub(crate) until: Option<Timestamp>,
    pub(crate) deleted: bool,
}

impl Meeting {
    pub fn unclear(&self) -> impl Iterator<Item = (CaptureId, &Unclear)> {
        let captures = self.captures.iter();
        captures.flat_map(|it| it.track.text.unclear.iter().map(|stretch| (it.id, stretch)))
    }

    /// An unclear row's audio, played by itself.
    pub fn unclear_source(&self, id: &RowId) -> Result<Source, Refusal> {
        let (capture, stretch) = self.unclear_row(id).ok_or(Refusal::UnknownRow)?;
        let source = Source { capture, range: stretch.range.clone(), at: Samples::ZERO };
        if stretch.deleted { Err(Refusal::AudioDeleted) } else { Ok(source) }
    }

    fn unclear_row(&self, id: &RowId) -> Option<(CaptureId, &Unclear)> {
        self.unclear().find(|(_, stretch)| stretch.id() == *id)
    }

    /// The owner has typed in what was said or, with no text, has dismissed the stretch. Either way
    /// it becomes a row of theirs, which a new transcript leaves as it is, and its audio may go.
    pub fn settle_unclear(&mut self, id: &RowId, text: &str) -> Result<Speech, Refusal> {
        let (capture, stretch) = self.unclear_row(id).ok_or(Refusal::UnknownRow)?;
        let range = stretch.range.clone();
        self.capture_mut(capture)?.track.text.unclear.retain(|stretch| stretch.id() != *id);
        self.delete_audio_again();
        if !text.is_empty() {
            self.set_minutes_step(Step::Due);
        }
        // The row may lie where two captures overlap, which readers can only judge from all rows.
        self.edition += 1;
        let speech = self.number_speech(Pass::First, capture, [(range, text.to_owned())]).remove(0);
        Ok(Speech { corrected: true, ..speech })
    }

    /// A stretch may have a row with a few of its words, which a [`Meeting::retry`] would write a
    /// second time. Returns those of `rows`, emptied.
    pub fn clear_for_retry(&self, mut rows: Vec<Speech>) -> Vec<Speech> {
        let is_read_anew = |row: &Speech| {
            self.unclear().any(|(capture, Unclear { range, until, .. })| {
                let is_inside = range.start <= row.range.start && row.range.end <= range.end;
                capture == row.capture && until.is_none() && is_inside
            })
        };
        let has_no_words = self.failure() == Some(Failure::NoWords);
        rows.retain(|row| has_no_words && !row.corrected && is_read_anew(row));
        rows.iter_mut().for_each(|row| row.text.clear());
        rows
    }

    pub(crate) fn unclear_kind(&self, stretch: &Unclear) -> RowKind {
        if stretch.deleted {
            return RowKind::unclear(Some(AudioState::Deleted), None);
        }
        let with_the_rest = self.ending.and_then(|ending| ending.keep_until);
        let until = stretch.until.and_then(|until| with_the_rest.max(Some(until)));
        RowKind::unclear(Some(AudioState::Kept), until)
    }

    /// Then the fault is the engine's and not the speakers'. A stretch that has its date was judged
    /// before, or given up by the owner.
    pub(crate) fn is_mostly_unclear(&self, pass: Pass) -> bool {
        let texts = || self.tracks().map(|track| track.progress(pass));
        let undated = texts().flat_map(|text| &text.unclear).filter(|it| it.until.is_none());
        let unclear: Samples = undated.map(|stretch| stretch.voice).sum();
        unclear + unclear > texts().map(|text| text.voice).sum()
    }

    pub(crate) fn has_no_rows(&self) -> bool {
        self.speech_count == self.speech_discarded
    }

    /// Whether the engine has failed to write down what the witness heard.
    pub(crate) fn lacks_words(&self) -> bool {
        let voice: Samples = self.tracks().map(|track| track.text.voice).sum();
        let is_blank = self.has_no_rows() && voice >= VOICE_THAT_NEEDS_A_ROW;
        !self.is_unchecked() && (is_blank || self.is_mostly_unclear(Pass::First))
    }
}

impl Unclear {
    pub fn id(&self) -> RowId {
        RowId::unclear(self.number)
    }

    pub(super) fn wordless(&self) -> Wordless {
        Wordless { range: self.range.clone(), voice: self.voice }
    }

    pub(crate) fn is_kept_at(&self, clock: Timestamp) -> bool {
        !self.deleted && self.until.is_none_or(|until| clock < until)
    }
}

impl Wordless {
    /// The parts that these rows do not account for.
    pub(super) fn outside<'a>(&self, rows: impl IntoIterator<Item = &'a Speech>) -> Vec<Self> {
        let rows = rows.into_iter().map(|row| row.range.clone());
        let written: RangeSet<_> =
            rows.filter(|row| shares_time(row, &self.range) && !row.is_empty()).collect();
        let parts = written.gaps(&self.range);
        let parts =
            parts.filter(|part| *part == self.range || part.end - part.start >= SHORTEST_PART);
        parts.map(|range| Self { voice: self.voice.min(range.end - range.start), range }).collect()
    }
}

impl Progress {
    /// `count` is how many stretches the meeting has numbered.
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

    /// Has those stretches transcribed anew.
    pub(crate) fn forget_undated_unclear(&mut self) {
        for stretch in self.unclear.extract_if(.., |stretch| stretch.until.is_none()) {
            self.transcribed.remove(stretch.range);
            self.voice = self.voice - stretch.voice;
        }
    }
}
