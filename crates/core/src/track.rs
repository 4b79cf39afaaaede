//! A capture's audio in outline: where it is, and how far transcription has come.
//!
//! Chunks that follow each other merge into one run, so no rule needs to read a meeting's chunks,
//! and the fourth hour costs what the first does.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Chunk, Refusal, Samples, UnrecordedCause};

const MAX_RUNS: usize = 5_000;

/// Its JSON form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    /// In order of position.
    runs: Vec<Run>,
    transcribed: RangeSet<Samples>,
    /// Transcription failed for good; the audio is kept for a retry.
    failed: RangeSet<Samples>,
    /// Transcription failed, and the owner chose to delete the audio.
    abandoned: RangeSet<Samples>,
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

/// The cause of a hole before a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    Sleep,
    Microphone,
    /// Part of a file, or a stored chunk, cannot be read.
    Damaged,
    /// The device was too busy, and dropped sound.
    Overloaded,
    /// An imported file's time goes on here, and its sound does not.
    NotInFile,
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

    pub fn audio(&self) -> impl Iterator<Item = Range<Samples>> {
        self.runs.iter().map(|run| run.start..run.end)
    }

    /// The stretches before and between chunks.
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

    pub fn transcribed(&self) -> &RangeSet<Samples> {
        &self.transcribed
    }

    /// Audio that will get no text unless somebody asks again, and audio that never will.
    pub fn failed_or_abandoned(&self) -> impl Iterator<Item = Range<Samples>> {
        self.failed.union(&self.abandoned)
    }

    pub fn has_failed(&self) -> bool {
        !self.failed.is_empty()
    }

    /// Audio that waits for transcription.
    pub fn pending(&self) -> RangeSet<Samples> {
        let mut pending: RangeSet<_> = self.audio().collect();
        for settled in self.transcribed.iter().cloned().chain(self.failed_or_abandoned()) {
            pending.remove(settled);
        }
        pending
    }

    pub fn has_chunk(&self, seq: u32) -> bool {
        self.runs.iter().any(|run| (run.first_seq..=run.last_seq).contains(&seq))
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

    /// The chunk has a new sequence number and overlaps no other.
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

    pub(crate) fn mark_transcribed(&mut self, range: Range<Samples>) {
        self.transcribed.insert(range);
    }

    pub(crate) fn mark_failed(&mut self, range: Range<Samples>) {
        self.failed.insert(range);
    }

    pub(crate) fn forget_text(&mut self) {
        *self = Self { runs: std::mem::take(&mut self.runs), ..Self::default() };
    }

    pub(crate) fn retry_failed(&mut self) {
        self.failed.clear();
    }

    pub(crate) fn abandon_failed(&mut self) {
        self.abandoned.extend(std::mem::take(&mut self.failed));
    }
}
