//! JSON: the timeline, with the title, minutes, notes and speakers.

use ieum_core::{Millis, Minutes, MinutesSource, Note, Row, Timestamp, Totals};
use serde::Serialize;

use super::{
    document::Document,
    speakers::{Speaker, Speakers},
};

#[derive(Serialize)]
struct File<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<Sourced<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Note],
    rows: Vec<SpokenRow<'a>>,
    totals: &'a Totals,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    speakers: Vec<Person>,
}

#[derive(Serialize)]
struct Sourced<'a> {
    source: MinutesSource,
    #[serde(flatten)]
    minutes: &'a Minutes,
}

#[derive(Serialize)]
struct SpokenRow<'a> {
    #[serde(flatten)]
    row: &'a Row,
    /// On each row of speech, where anybody is named. It is null for a row whose speaker is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<Option<String>>,
}

#[derive(Serialize)]
struct Person {
    id: String,
    /// These two are null, since a speaker is known only by a number.
    name: (),
    user_id: (),
    speech_ms: Millis,
}

pub fn json(document: &Document, speakers: &Speakers) -> String {
    let Document { title, date, timeline, minutes, .. } = *document;
    let person = |speaker: Speaker| {
        let rows = timeline.rows.iter().filter(|row| speakers.of(row) == Some(speaker));
        let speech_ms = rows.map(|row| row.end_ms - row.start_ms).sum();
        Person { id: speaker.id(), name: (), user_id: (), speech_ms }
    };
    let people = Vec::from_iter(speakers.all().into_iter().map(person));
    let rows = timeline.rows.iter().map(|row| {
        let has_speaker = !people.is_empty() && row.text().is_some();
        SpokenRow { row, speaker: has_speaker.then(|| speakers.of(row).map(Speaker::id)) }
    });
    let file = File {
        title,
        date,
        minutes: minutes.map(|(minutes, source)| Sourced { source, minutes }),
        notes: document.shown_notes(),
        rows: rows.collect(),
        totals: &timeline.totals,
        speakers: people,
    };
    serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
}
