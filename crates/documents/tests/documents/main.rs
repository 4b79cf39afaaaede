//! The crate through its public functions. Every transcript here is invented.

mod any_input;
mod cues;
mod minutes_and_notes;
mod read;
mod read_names;
mod read_turns;
mod speakers;
mod transcripts;

use ieum_core::{Millis, Note, Row, RowId, RowKind, Timeline};
use ieum_documents::read_transcript;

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

fn read(file: impl AsRef<[u8]>) -> Timeline {
    read_transcript(file.as_ref()).unwrap().timeline
}

/// Each row as `Ann | text`, with `#2` for a speaker who has no name, and `?` for none.
fn said(file: impl AsRef<[u8]>) -> Vec<String> {
    let Timeline { rows, speakers, .. } = read(file);
    let line = |row: &Row| {
        let speaker = row.speaker().map(|id| {
            let listed = speakers.iter().find(|it| it.speaker.id == id).unwrap();
            listed.speaker.name.clone().unwrap_or(format!("#{}", id.0))
        });
        format!("{} | {}", speaker.as_deref().unwrap_or("?"), row.text().unwrap_or("(gap)"))
    };
    rows.iter().map(line).collect()
}

fn times(file: impl AsRef<[u8]>) -> Vec<[i64; 2]> {
    read(file).rows.iter().map(|row| [row.start_ms.0, row.end_ms.0]).collect()
}

/// WebVTT in which each cue lasts until the next, 4 s later.
fn vtt(cues: &[impl AsRef<str>]) -> String {
    let time = |seconds: usize| format!("{:02}:{:02}.000", seconds / 60, seconds % 60);
    let cue = |(text, at): (&str, usize)| format!("{} --> {}\n{text}\n\n", time(at), time(at + 4));
    let cues = cues.iter().map(AsRef::as_ref).zip((0..).step_by(4));
    "WEBVTT\n\n".to_owned() + &cues.map(cue).collect::<String>()
}

fn note(at_ms: i64, text: &str) -> Note {
    let id = format!("{at_ms:032x}").parse().unwrap();
    Note { id, at_ms: Millis(at_ms), text: text.to_owned() }
}
