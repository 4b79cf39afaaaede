//! A file's transcript as a timeline, with a row for each stretch that has no words or no sound.

use std::{collections::BTreeSet, ops::Range};

use ieum_core::{Attendee, Millis, Row, RowId, RowKind, Samples, Speaker, Timeline, Totals};
use ieum_speech::{Transcript, attribute};

use super::speakers::Turns;

/// Rows are split where `turns` has the voice change.
pub fn timeline(transcript: Transcript, turns: &Turns) -> Timeline {
    let Transcript { segments, unclear, unrecorded, length, .. } = transcript;
    let speech =
        attribute(segments, &turns.all).into_iter().zip(1..).map(|((said, by), number)| {
            let kind =
                RowKind::Speech { text: said.text, speaker: by.and_then(|by| turns.speaker(by)) };
            row(RowId::speech(number), &(said.start..said.end), kind)
        });
    let unclear = (unclear.iter().zip(1..))
        .map(|(range, number)| row(RowId::unclear(number), range, RowKind::unclear(None, None)));
    let unrecorded = unrecorded.iter().zip(1..).map(|(stretch, number)| {
        let kind = RowKind::Unrecorded { cause: stretch.cause.into() };
        row(RowId(format!("unrecorded-{number}")), &stretch.range, kind)
    });

    let mut rows = Vec::from_iter(speech);
    let speech_ms = rows.iter().map(|row| row.end_ms - row.start_ms).sum();
    let untranscribed_ms = add(&mut rows, unclear);
    let unrecorded_ms = add(&mut rows, unrecorded);
    rows.sort_by_key(|row| row.start_ms);
    let duration_ms = length.millis();
    let silence_ms = duration_ms - speech_ms - untranscribed_ms - unrecorded_ms;
    let totals = Totals {
        duration_ms,
        speech_ms,
        untranscribed_ms,
        silence_ms,
        unrecorded_ms,
        ..Totals::default()
    };
    let speakers = BTreeSet::from_iter(rows.iter().filter_map(Row::speaker));
    let speakers = Attendee::list(speakers.into_iter().map(Speaker::unnamed), &rows);
    Timeline { rows, totals, speakers }
}

fn row(id: RowId, range: &Range<Samples>, kind: RowKind) -> Row {
    Row { id, start_ms: range.start.millis(), end_ms: range.end.millis(), kind }
}

/// Returns the time that they add: where a row is there already, it counts for that one.
fn add(rows: &mut Vec<Row>, gaps: impl Iterator<Item = Row>) -> Millis {
    let mut added = Millis::ZERO;
    for gap in gaps {
        let overlap = |row: &Row| {
            (row.end_ms.min(gap.end_ms) - row.start_ms.max(gap.start_ms)).max(Millis::ZERO)
        };
        added += (gap.end_ms - gap.start_ms - rows.iter().map(overlap).sum()).max(Millis::ZERO);
        rows.push(gap);
    }
    added
}
