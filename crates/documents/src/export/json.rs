//! JSON: the timeline, with the title, minutes and notes.

use ieum_core::{Minutes, MinutesSource, Note, Timeline, Timestamp};
use serde::Serialize;

use super::document::Document;

pub fn json(document: &Document) -> String {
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
        #[serde(flatten)]
        timeline: &'a Timeline,
    }

    #[derive(Serialize)]
    struct Sourced<'a> {
        source: MinutesSource,
        #[serde(flatten)]
        minutes: &'a Minutes,
    }

    let Document { title, date, timeline, minutes, .. } = *document;
    let notes = document.shown_notes();
    let minutes = minutes.map(|(minutes, source)| Sourced { source, minutes });
    let file = File { title, date, minutes, notes, timeline };
    serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
}
