//! Checks a file's rows, and makes a timeline of them.

use ieum_core::{Millis, Row, RowKind, Timeline, Totals};

use super::{
    error::{MAX_ROWS, ReadError},
    speakers::{Voice, Voiced, identify},
};

/// Bounds a time, so that sums of times cannot overflow.
const MAX_TIME_MS: Millis = Millis::seconds(10_000 * 3600);

/// `listed` are people whom the file names, whether or not they speak.
pub fn assemble(
    mut rows: Vec<Voiced>,
    listed: Vec<Voice>,
    totals: Option<Totals>,
) -> Result<Timeline, ReadError> {
    if rows.len() > MAX_ROWS {
        return Err(ReadError::TooLong);
    }
    if let Some(index) = rows.iter().position(|(row, _)| !has_sound_times(row)) {
        return Err(ReadError::Times(index + 1));
    }
    rows.sort_by_key(|(row, _)| row.start_ms);
    let (rows, speakers) = identify(rows, &listed);
    Ok(Timeline { totals: totals.unwrap_or_else(|| add_up(&rows)), rows, speakers })
}

fn has_sound_times(row: &Row) -> bool {
    let paused_ms = match row.kind {
        RowKind::Pause { duration_ms, .. } => duration_ms,
        _ => Millis::ZERO,
    };
    [Millis::ZERO, row.start_ms, row.end_ms, MAX_TIME_MS].is_sorted()
        && [Millis::ZERO, paused_ms, MAX_TIME_MS].is_sorted()
}

/// Where rows overlap, the time counts for the one that starts first.
fn add_up(rows: &[Row]) -> Totals {
    let mut totals = Totals::default();
    for row in rows {
        let counted_ms = totals.duration_ms;
        let (start_ms, end_ms) = (row.start_ms.max(counted_ms), row.end_ms.max(counted_ms));
        totals.silence_ms += start_ms - counted_ms;
        totals.duration_ms = end_ms;
        match row.kind {
            RowKind::Speech { .. } => totals.speech_ms += end_ms - start_ms,
            RowKind::Unrecorded { .. } => totals.unrecorded_ms += end_ms - start_ms,
            RowKind::Untranscribed { .. } => totals.untranscribed_ms += end_ms - start_ms,
            RowKind::Pause { duration_ms, .. } => {
                totals.paused_ms += duration_ms;
                totals.silence_ms += end_ms - start_ms;
            }
        }
    }
    totals
}
