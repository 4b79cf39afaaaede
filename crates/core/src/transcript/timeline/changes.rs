//! What has changed on the timeline since a reader last looked.
//!
//! The cursor sums up what the reader has, so the server keeps nothing per reader. Most polls
//! read only the newest speech. When late audio has moved rows, a later capture has come to
//! cover them or somebody has changed their text, every row is sent again.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::Serialize;
use utoipa::ToSchema;

use super::{Layout, coverage::gap_id, whole::sort};
use crate::{Millis, Row, RowId, Speech};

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
}

/// The default is that of a reader who has nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    speech_count: i64,
    /// The captures that there were, and where they lay.
    captures: Digest,
    gaps: [Digest; 3],
    /// The highest number that an unclear row may have had, and the rows.
    unclear: Digest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Digest {
    count: usize,
    hash: u32,
}

impl Layout<'_> {
    /// The reader needs the speech numbered above this.
    pub fn speech_known(&self, cursor: &Cursor) -> i64 {
        let in_place = self.digest_captures(cursor.captures.count) == cursor.captures;
        if in_place && cursor.speech_count <= self.meeting.facts.speech_count {
            cursor.speech_count
        } else {
            0
        }
    }

    /// `speech` is what is numbered above [`Layout::speech_known`].
    pub fn changes(&self, cursor: &Cursor, speech: Vec<Speech>) -> Changes {
        let (mut rows, mut removed) = self.speech_rows(speech);
        if self.speech_known(cursor) == 0 {
            let discarded = 1..=cursor.speech_count.min(self.meeting.facts.speech_discarded);
            removed.extend(discarded.map(RowId::speech));
        }
        let coverage = self.coverage();
        let mut next = Cursor {
            speech_count: self.meeting.facts.speech_count,
            captures: self.digest_captures(self.meeting.facts.captures.len()),
            gaps: cursor.gaps,
            unclear: Digest::of(self.meeting.facts.unclear_count as usize, &coverage.unclear),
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
            rows.extend(coverage.unclear);
        }
        sort(&mut rows);
        Changes { rows, removed, cursor: next.encode(), duration_ms: self.duration() }
    }

    /// Captures opened since the cursor are left out, so that a Resume does not send all again.
    fn digest_captures(&self, count: usize) -> Digest {
        let captures = self.meeting.facts.captures.iter().take(count);
        let offsets: Vec<_> = captures.map(|capture| self.offset(capture.id)).collect();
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
        Some(Self { speech_count, captures, gaps, unclear: digest().unwrap_or_default() })
    }

    fn encode(&self) -> String {
        let digests = std::iter::once(&self.captures).chain(&self.gaps).chain([&self.unclear]);
        let digests = digests.map(|digest| format!(".{:x}.{:x}", digest.count, digest.hash));
        format!("{:x}{}", self.speech_count, digests.collect::<String>())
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
