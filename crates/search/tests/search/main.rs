//! The search for exact words, passages and their ranking, and the sentence model.

mod exact;
mod model;
mod passages;
mod ranking;

use ieum_core::{Millis, Row, RowId, RowKind, Timeline};

/// A row every five seconds.
fn timeline(texts: &[impl AsRef<str>]) -> Timeline {
    let row = |(text, number): (&_, i64)| Row {
        id: RowId::speech(number),
        start_ms: Millis::seconds(5 * number),
        end_ms: Millis::seconds(5 * number + 4),
        kind: RowKind::speech(AsRef::<str>::as_ref(text)),
    };
    Timeline { rows: texts.iter().zip(1..).map(row).collect(), ..Timeline::default() }
}
