//! A capture's audio in outline: where it is, and how far transcription has come.
//!
//! Chunks that follow each other merge into one run, so no rule needs to read a meeting's chunks,
//! and the fourth hour costs what the first does.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use crate::{Chunk, FileOutline, Gap, Pass, Progress, Refusal, Samples, UnrecordedCause};

pub(super) const MAX_RUNS: usize = 5_000;
/// A chunk that more have overtaken is taken to be lost, so that a recording's text goes on.
const MOST_OVERTAKERS: u32 = 16;

/// Which audio a capture has, and which of it has text. Its JSON form is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    /// In order of position.
    runs: Vec<Run>,
    /// Acknowledged audio that the store has lost or changed.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub(crate) damaged: RangeSet<Samples>,
    /// The audio that it had at the last deletion. Audio may arrive after that.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub(crate) deleted: RangeSet<Samples>,
    /// The audio that compression has been through, whether or not it could compress it.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub(crate) compressed: RangeSet<Samples>,
    /// The store still has objects that compressed copies have replaced.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_originals: bool,
    /// The audio that has been turned into utterances.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub(crate) heard: RangeSet<Samples>,
    /// The parts of that whose utterances have no voiceprints, because the model was missing.
    #[serde(default, skip_serializing_if = "RangeSet::is_empty")]
    pub(crate) heard_without_model: RangeSet<Samples>,
    #[serde(flatten)]
    pub(crate) text: Progress,
    /// How far the transcript has come that is to replace the present one. Empty while there is
    /// none.
    #[serde(default, skip_serializing_if = "Progress::is_empty")]
    pub(crate) next_text: Progress,
    /// A guess at the words of the audio that waits for its pause.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) provisional: String,
    /// In place of audio, if its text came from a transcript file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) from_file: Option<FileOutline>,
}

/// Chunks that follow each other both in sequence and in position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Run {
    start: Samples,
    end: Samples,
    first_seq: u32,
    last_seq: u32,
    gap: Option<Gap>,
}

impl From<Gap> for UnrecordedCause {
    fn from(gap: Gap) -> Self {
        match gap {
            Gap::Sleep => Self::Sleep,
            Gap::Microphone => Self::Microphone,
            Gap::Damaged => Self::Damaged,
            Gap::Overloaded => Self::Overloaded,
            Gap::NotInFile => Self::NotInFile,
        }
    }
}

impl Track {
    /// The end of the last chunk.
    pub fn end(&self) -> Samples {
        self.runs.last().map_or(Samples::ZERO, |run| run.end)
    }

    /// The stretches that have audio, in order.
    pub fn audio(&self) -> impl Iterator<Item = Range<Samples>> {
        self.runs.iter().map(|run| run.start..run.end)
    }

    /// The stretches without audio before and between chunks, each with its cause.
    pub fn holes(&self) -> impl Iterator<Item = (Range<Samples>, UnrecordedCause)> {
        let previous = std::iter::once(None).chain(self.runs.iter().map(Some));
        previous.zip(&self.runs).filter_map(|(previous, run)| {
            let hole = previous.map_or(Samples::ZERO, |run| run.end)..run.start;
            let next_seq = previous.map_or(0, |run| run.last_seq.saturating_add(1));
            let cause = match run.gap {
                _ if run.first_seq > next_seq => UnrecordedCause::NotUploaded,
                gap => gap.unwrap_or(Gap::Sleep).into(),
            };
            (!hole.is_empty()).then_some((hole, cause))
        })
    }

    /// How much audio it has, less the holes.
    pub fn length(&self) -> Samples {
        self.audio().map(|run| run.end - run.start).sum()
    }

    /// Whether the store has lost or changed this chunk.
    pub fn is_damaged(&self, chunk: &Chunk) -> bool {
        self.damaged.overlaps(&(chunk.start..chunk.end()))
    }

    /// Damaged audio that had no text yet.
    pub(crate) fn lost(&self) -> impl Iterator<Item = Range<Samples>> {
        self.damaged.iter().flat_map(|range| self.text.transcribed.gaps(range))
    }

    /// The audio that this pass has yet to transcribe.
    pub fn pending(&self, pass: Pass) -> RangeSet<Samples> {
        let mut pending: RangeSet<_> = self.audio().collect();
        for settled in self.progress(pass).settled().chain(self.damaged.iter()) {
            pending.remove(settled.clone());
        }
        pending
    }

    /// The audio whose text has yet to be checked against the voice.
    pub(crate) fn unchecked(&self) -> RangeSet<Samples> {
        self.text.unchecked.iter().flat_map(|range| self.damaged.gaps(range)).collect()
    }

    pub(crate) fn progress(&self, pass: Pass) -> &Progress {
        match pass {
            Pass::First => &self.text,
            Pass::Again => &self.next_text,
        }
    }

    pub(crate) fn progress_mut(&mut self, pass: Pass) -> &mut Progress {
        match pass {
            Pass::First => &mut self.text,
            Pass::Again => &mut self.next_text,
        }
    }

    /// Whether the chunk with this sequence number has arrived.
    pub fn has_chunk(&self, seq: u32) -> bool {
        self.runs.iter().any(|run| (run.first_seq..=run.last_seq).contains(&seq))
    }

    /// Whether a chunk is missing that may be on its way, as when several are sent at once.
    pub(crate) fn has_overtaken_chunk(&self) -> bool {
        let newest = self.runs.last().map_or(0, |run| run.last_seq);
        (newest.saturating_sub(MOST_OVERTAKERS)..newest).any(|seq| !self.has_chunk(seq))
    }

    /// Whether every sequence number below `count` has arrived.
    pub(crate) fn has_first(&self, count: u32) -> bool {
        let below =
            |run: &Run| run.last_seq.saturating_add(1).min(count).saturating_sub(run.first_seq);
        self.runs.iter().map(below).sum::<u32>() == count
    }

    pub(crate) fn overlaps(&self, chunk: &Chunk) -> bool {
        self.runs.iter().any(|run| run.start < chunk.end() && chunk.start < run.end)
    }

    /// Adds a chunk that has a new sequence number and overlaps no other.
    pub(crate) fn add(&mut self, chunk: &Chunk) -> Result<(), Refusal> {
        let mut runs = self.runs.clone();
        let (start, end, gap) = (chunk.start, chunk.end(), chunk.gap);
        let run = Run { start, end, first_seq: chunk.seq, last_seq: chunk.seq, gap };
        runs.insert(runs.partition_point(|run| run.start < start), run);
        runs.dedup_by(|next, run| {
            let joins =
                run.end == next.start && run.last_seq.checked_add(1) == Some(next.first_seq);
            if joins {
                (run.end, run.last_seq) = (next.end, next.last_seq);
            }
            joins
        });
        if runs.len() > MAX_RUNS {
            return Err(Refusal::TooManyPieces);
        }
        self.runs = runs;
        Ok(())
    }
}
