//! The whole timeline, for a reader who has none of it.

use super::Layout;
use crate::{Attendee, Row, RowKind, Speech, Timeline};

impl Layout<'_> {
    /// Every row of the timeline, and its totals. `speech` is all of the meeting's.
    pub fn timeline(&self, speech: Vec<Speech>) -> Timeline {
        let (mut rows, _left_out) = self.speech_rows(speech);
        let coverage = self.coverage();
        let totals = coverage.totals(self, &rows);
        rows.extend(coverage.gap_rows(self).into_iter().flatten().chain(coverage.unclear));
        sort(&mut rows);
        let speakers = Attendee::list(self.meeting.speakers().cloned(), &rows);
        Timeline { rows, totals, speakers }
    }

    /// The timeline's rows other than speech, which need no text to be read.
    pub fn gaps(&self) -> Vec<Row> {
        let coverage = self.coverage();
        let mut rows = [coverage.gap_rows(self).concat(), coverage.unclear].concat();
        sort(&mut rows);
        rows
    }
}

pub(super) fn sort(rows: &mut [Row]) {
    rows.sort_by_key(|row| (row.start_ms, !matches!(row.kind, RowKind::Pause { .. }), row.end_ms));
}
