//! Shows the stretches for which a file has no sound.

use ieum_core::{Millis, Row, RowId, RowKind, Timeline};
use ieum_media::Unrecorded;

/// Gives each stretch a row, and counts it apart from silence. Where a sentence runs across one,
/// that time stays speech, so that the totals add up.
pub fn add(mut timeline: Timeline, unrecorded: &[Unrecorded]) -> Timeline {
    for (stretch, number) in unrecorded.iter().zip(1..) {
        let (start_ms, end_ms) = (stretch.range.start.millis(), stretch.range.end.millis());
        let overlap =
            |row: &Row| (row.end_ms.min(end_ms) - row.start_ms.max(start_ms)).max(Millis::ZERO);
        let uncovered = end_ms - start_ms - timeline.rows.iter().map(overlap).sum();
        timeline.totals.unrecorded_ms += uncovered;
        timeline.totals.silence_ms = timeline.totals.silence_ms - uncovered;
        let kind = RowKind::Unrecorded { cause: stretch.cause.into() };
        timeline.rows.push(Row {
            id: RowId(format!("unrecorded-{number}")),
            start_ms,
            end_ms,
            kind,
        });
    }
    timeline.rows.sort_by_key(|row| row.start_ms);
    timeline
}
