//! JSON: the timeline, with the title, minutes, notes and speakers.

use ieum_core::{
    Attendee, Millis, Minutes, MinutesSource, Note, Row, SpeakerId, Timestamp, Totals, UserId,
};
use serde::Serialize;

use super::document::{Document, MeetingDate};

#[derive(Serialize)]
struct File<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Timestamp>,
    /// The day for the reader, which `date` does not give without their time zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    held_on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorder_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minutes: Option<Sourced<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Note],
    rows: &'a [Row],
    totals: &'a Totals,
    speakers: Vec<Person<'a>>,
}

#[derive(Serialize)]
struct Sourced<'a> {
    source: MinutesSource,
    #[serde(flatten)]
    minutes: &'a Minutes,
}

/// A file is passed on, so it leaves out who a speaker is only guessed to be.
#[derive(Serialize)]
struct Person<'a> {
    id: SpeakerId,
    name: Option<&'a str>,
    user_id: Option<UserId>,
    speech_ms: Millis,
}

pub fn json(document: &Document) -> String {
    let Document { title, date, timeline, minutes, .. } = *document;
    let speakers = timeline.speakers.iter().map(|Attendee { speaker, speech_ms }| Person {
        id: speaker.id,
        name: speaker.name.as_deref(),
        user_id: speaker.user_id,
        speech_ms: *speech_ms,
    });
    let file = File {
        title,
        date: match date {
            Some(MeetingDate::Instant(at)) => Some(at),
            _ => None,
        },
        held_on: document.local_day().map(|day| day.to_string()),
        owner_name: document.credits.map(|credits| credits.owner.as_str()),
        recorder_name: document.credits.map(|credits| credits.recorder.as_str()),
        minutes: minutes.map(|(minutes, source)| Sourced { source, minutes }),
        notes: document.shown_notes(),
        rows: &timeline.rows,
        totals: &timeline.totals,
        speakers: speakers.collect(),
    };
    serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
}
