//! What has changed on the timeline since a reader last looked.
//!
//! The cursor sums up what the reader has, so the server keeps nothing per reader. Most polls read
//! only the rows that are new, or whose text or speaker has changed. Every row is sent again when late
//! audio has moved rows, a job has rewritten some, or text has changed where captures overlap.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use serde::Serialize;
use utoipa::ToSchema;

use super::{Layout, coverage::gap_id, whole::sort};
use crate::{Millis, Row, RowId, Speaker, Speech};

/// Above the most rows of one kind that the limits on captures and holes allow in practice.
const MAX_GAP_ROWS: u64 = 100_000;

/// What has changed on the timeline since a cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Changes {
    /// New and changed rows; each replaces the row with its id.
    pub rows: Vec<Row>,
    /// Rows to drop. It may name rows that the reader never had.
    pub removed: Vec<RowId>,
    /// Pass this as `after` the next time.
    pub cursor: String,
    pub duration_ms: Millis,
    /// All of them, each time. Some may have no row.
    pub speakers: Vec<Speaker>,
    /// A guess at the sentence that is being spoken, until it has its row. Often empty.
    pub provisional: String,
}

/// A summary of what a reader has. The default is that of a reader who has nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    speech_count: i64,
    /// The captures that there were, and where they lay.
    captures: Digest,
    gaps: [Digest; 3],
    /// The highest number that an unclear row may have had, and the rows.
    unclear: Digest,
    correction_count: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Digest {
    count: usize,
    hash: u32,
}

impl Layout<'_> {
    /// Whether the reader has every speech row as it is now, so that none needs to be read.
    pub fn has_all_speech(&self, cursor: &Cursor) -> bool {
        let facts = &self.meeting.facts;
        (cursor.speech_count, cursor.correction_count)
            == (facts.speech_count, facts.correction_count)
            && self.is_in_place(cursor)
    }

    /// The first thing to read: the rows whose latest correction is numbered above this, if any.
    pub fn corrections_known(&self, cursor: &Cursor) -> Option<i64> {
        let is_behind = cursor.correction_count < self.meeting.facts.correction_count;
        (is_behind && self.is_in_place(cursor)).then_some(cursor.correction_count)
    }

    /// The second thing to read: the rows that are numbered above this. `corrected` is what
    /// [`Layout::corrections_known`] asked for.
    pub fn speech_known(&self, cursor: &Cursor, corrected: &[Speech]) -> i64 {
        let known = if self.sends_all(cursor, corrected) { 0 } else { cursor.speech_count };
        known.max(self.meeting.facts.speech_discarded)
    }

    /// What the reader lacks, given the rows that [`Layout::corrections_known`] and
    /// [`Layout::speech_known`] asked for.
    pub fn changes(
        &self,
        cursor: &Cursor,
        corrected: &[Speech],
        mut speech: Vec<Speech>,
    ) -> Changes {
        let facts = &self.meeting.facts;
        let mut discarded = 0;
        if self.sends_all(cursor, corrected) {
            discarded = cursor.speech_count.min(facts.speech_discarded);
        } else {
            // A corrected row that is also new is in `speech` already.
            let older = corrected.iter().filter(|row| row.number <= cursor.speech_count);
            speech.extend(older.cloned());
        }
        let (mut rows, mut removed) = self.speech_rows(speech);
        removed.extend((1..=discarded).map(RowId::speech));

        let coverage = self.coverage();
        let mut next = Cursor {
            speech_count: facts.speech_count,
            captures: self.digest_captures(facts.captures.len()),
            gaps: cursor.gaps,
            unclear: self.digest_unclear(&coverage.unclear, &[]),
            correction_count: facts.correction_count,
        };
        for (kind, gaps) in coverage.gap_rows(self).into_iter().enumerate() {
            let digest = Digest::of(gaps.len(), &gaps);
            if digest != cursor.gaps[kind] {
                removed.extend((gaps.len()..cursor.gaps[kind].count).map(|n| gap_id(kind, n)));
                rows.extend(gaps);
                next.gaps[kind] = digest;
            }
        }
        if next.unclear != cursor.unclear {
            let shown: HashSet<_> = coverage.unclear.iter().map(|row| &row.id).collect();
            let earlier = (1..=cursor.unclear.count as i64).map(RowId::unclear);
            removed.extend(earlier.filter(|id| !shown.contains(id)));
            // If rows were only typed in or dismissed, the reader has the remaining ones already.
            let is_settled = |row: &&Speech| row.corrected && row.number > cursor.speech_count;
            let settled = corrected.iter().filter(is_settled);
            let settled = Vec::from_iter(settled.filter_map(|row| self.locate(row)));
            if self.digest_unclear(&coverage.unclear, &settled) != cursor.unclear {
                rows.extend(coverage.unclear);
            }
        }
        sort(&mut rows);
        // Nothing reads this part back. It makes the cursor differ when only a name or the guess has changed.
        let speakers = Vec::from_iter(self.meeting.speakers().cloned());
        let provisional = self.meeting.provisional_words().to_owned();
        let cursor =
            format!("{}.{:x}", next.encode(), Digest::of(0, &(&speakers, &provisional)).hash);
        Changes { rows, removed, cursor, duration_ms: self.duration(), speakers, provisional }
    }

    fn sends_all(&self, cursor: &Cursor, corrected: &[Speech]) -> bool {
        !self.is_in_place(cursor) || self.any_in_overlap(corrected)
    }

    /// Whether the speech rows that the reader has still stand where they did, corrections aside.
    /// A cursor is ahead of its meeting after a backup was restored.
    fn is_in_place(&self, cursor: &Cursor) -> bool {
        let facts = &self.meeting.facts;
        cursor.speech_count <= facts.speech_count
            && cursor.correction_count <= facts.correction_count
            && self.digest_captures(cursor.captures.count) == cursor.captures
    }

    /// Sums up the unclear `rows`, as if there were also one like the first at each of `settled`.
    /// Their ids are left out, since no row gets a new one while the count stays the same.
    fn digest_unclear(&self, rows: &[Row], settled: &[Range<Millis>]) -> Digest {
        let mut all = Vec::from_iter(rows.iter().map(|row| (row.start_ms, row.end_ms, &row.kind)));
        if let Some(first) = rows.first() {
            all.extend(settled.iter().map(|at| (at.start, at.end, &first.kind)));
        }
        all.sort_by_key(|&(start, end, _)| (start, end));
        Digest::of(self.meeting.facts.unclear_count as usize, &all)
    }

    /// Captures opened since the cursor are left out, so that a Resume does not send all again.
    fn digest_captures(&self, count: usize) -> Digest {
        let captures = self.meeting.facts.captures.iter().take(count);
        let starts: HashMap<_, _> = self.captures().map(|(it, at)| (it.id, at.start)).collect();
        let offsets: Vec<_> = captures.map(|capture| starts[&capture.id]).collect();
        Digest::of(count, &(offsets, self.transcribed_overlaps(), self.meeting.facts.edition))
    }
}

impl Cursor {
    /// Text that is no cursor of this version reads as a reader who has nothing, who is sent all.
    pub fn decode(text: &str) -> Self {
        Self::parse(text).unwrap_or_default()
    }

    fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(|number| u64::from_str_radix(number, 16).ok());
        let speech_count = numbers.next()??.try_into().ok()?;
        let mut digest = || {
            let count = numbers.next()?.filter(|&count| count <= MAX_GAP_ROWS)? as usize;
            Some(Digest { count, hash: numbers.next()??.try_into().ok()? })
        };
        let (captures, gaps) = (digest()?, [digest()?, digest()?, digest()?]);
        // A page that stayed open through an upgrade has a cursor that ends here.
        let unclear = digest().unwrap_or_default();
        let correction_count = numbers.next().unwrap_or(Some(0))?.try_into().ok()?;
        Some(Self { speech_count, captures, gaps, unclear, correction_count })
    }

    fn encode(&self) -> String {
        let digests = std::iter::once(&self.captures).chain(&self.gaps).chain([&self.unclear]);
        let digests = digests.map(|digest| format!(".{:x}.{:x}", digest.count, digest.hash));
        let digests: String = digests.collect();
        format!("{:x}{digests}.{:x}", self.speech_count, self.correction_count)
    }
}

impl Digest {
    /// The hash may differ between builds, which costs a reader one full answer.
    fn of(count: usize, content: &impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        Self { count, hash: hasher.finish() as u32 }
    }
}
