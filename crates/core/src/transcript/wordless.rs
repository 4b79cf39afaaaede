//! Voice without words: as a check finds it, and as it is stored.

use std::ops::Range;

use rangemap::RangeSet;
use serde::{Deserialize, Serialize};

use super::speech::shares_time;
use crate::{RowId, Samples, Speech, Timestamp};

/// Voice beside a row that is shorter than this is taken for an error in the row's times.
pub(super) const SHORTEST_PART: Samples = Samples::seconds(1);

/// What a check of some text against its audio found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// How much of the audio is voice, less laughs and coughs.
    pub voice: Samples,
    pub wordless: Vec<Wordless>,
}

/// A stretch in which somebody speaks, and for which the engine has no words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wordless {
    pub range: Range<Samples>,
    /// How much of it is voice.
    pub voice: Samples,
}

/// A stored stretch of voice without words. Its audio outlives the rest, for the owner to hear. Its
/// JSON form is stored, inside its track's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unclear {
    /// Counts from 1 within the meeting, and is never used again.
    pub(super) number: i64,
    pub range: Range<Samples>,
    pub(super) voice: Samples,
    /// When its audio is deleted. The date is set once the transcript is complete.
    pub(crate) until: Option<Timestamp>,
    pub(crate) deleted: bool,
}

impl Unclear {
    /// The id of its row.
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
