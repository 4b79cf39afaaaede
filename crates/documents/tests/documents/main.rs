//! The crate through its public functions. Every transcript here is invented.

mod any_input;
mod minutes_and_notes;
mod read;
mod speakers;
mod transcripts;

use ieum_core::{Millis, Note, Row, RowId, RowKind};

fn row(start_ms: i64, end_ms: i64, kind: RowKind) -> Row {
    Row {
        id: RowId(format!("at-{start_ms}")),
        start_ms: Millis(start_ms),
        end_ms: Millis(end_ms),
        kind,
    }
}

fn speech(start_ms: i64, text: &str) -> Row {
    row(start_ms, start_ms + 3500, RowKind::speech(text))
}

fn note(at_ms: i64, text: &str) -> Note {
    let id = format!("{at_ms:032x}").parse().unwrap();
    Note { id, at_ms: Millis(at_ms), text: text.to_owned() }
}
