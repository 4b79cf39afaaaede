//! What an export calls each speaker, and RTTM: who spoke when, without the words.

use std::{collections::HashMap, ops::Range};

use ieum_core::{Millis, Row, Speaker, SpeakerId, text::one_line};

use super::document::Document;
use crate::labels::Labels;

/// The name to put before each speaker's rows. With only one speaker that would say nothing, so then
/// there is none.
pub fn row_names(document: &Document) -> HashMap<SpeakerId, String> {
    let speakers = document.timeline.speakers.iter().filter(|it| it.speech_ms > Millis::ZERO);
    let names: HashMap<_, _> =
        speakers.map(|it| (it.speaker.id, name_of(it.speaker.id, document))).collect();
    if names.len() < 2 { HashMap::new() } else { names }
}

/// Everybody who was there, unless that is one person with no name.
pub fn attendees(document: &Document) -> Option<String> {
    let all = &document.timeline.speakers;
    let says_something = all.len() > 1 || all.iter().any(|it| it.speaker.name.is_some());
    let names = Vec::from_iter(all.iter().map(|it| name_of(it.speaker.id, document))).join(", ");
    says_something.then(|| format!("{}: {names}", Labels::of(document.language).attendees))
}

/// A line for each row that has a speaker.
pub fn rttm_of_rows(document: &Document) -> String {
    let speakers = &document.timeline.speakers;
    let turn = |row: &Row| {
        let attendee = speakers.iter().find(|it| Some(it.speaker.id) == row.speaker())?;
        Some((row.start_ms..row.end_ms, attendee.speaker.clone()))
    };
    let recording = Some(document.title).filter(|it| !it.is_empty()).unwrap_or("meeting");
    rttm(recording, document.timeline.rows.iter().filter_map(turn))
}

/// A line for each turn, as diarization's scoring tools read it. Turns may overlap. A speaker's name
/// follows their id, so that two of one name stay apart.
pub fn rttm(recording: &str, turns: impl IntoIterator<Item = (Range<Millis>, Speaker)>) -> String {
    // Fields are parted by spaces, and there are no escapes.
    let field = |text: &str| text.replace(|c: char| c.is_whitespace() || c.is_control(), "_");
    let recording = field(recording);
    let seconds = |Millis(ms)| format!("{}.{:03}", ms / 1000, ms % 1000);
    let line = |(range, Speaker { id, name, .. }): (Range<Millis>, Speaker)| {
        let (start, length) = (seconds(range.start), seconds(range.end - range.start));
        let name = name.map(|name| format!("_{}", field(&name))).unwrap_or_default();
        format!("SPEAKER {recording} 1 {start} {length} <NA> <NA> {id}{name} <NA> <NA>\n")
    };
    turns.into_iter().map(line).collect()
}

/// A speaker's name or, while they have none, their number.
pub fn name_of(id: SpeakerId, document: &Document) -> String {
    let attendee = document.timeline.speakers.iter().find(|it| it.speaker.id == id);
    let by_number = || format!("{}{}", Labels::of(document.language).speaker, id.0);
    attendee.and_then(|it| it.speaker.name.as_deref()).map_or_else(by_number, one_line)
}
