//! The crate through its public functions. Every transcript here is invented.

mod any_input;
mod by_model;
mod conversations;
mod dates;
mod english;
mod hints;
mod key_points;
mod korean;
mod members;
mod owners;
mod people;
mod reversals;
mod sentences;
mod titles;

use ieum_core::{
    Attendee, Millis, Minutes, MinutesItem, Note, Row, RowId, RowKind, Speaker, SpeakerId,
};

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

/// A row every four seconds.
fn talk(texts: &[impl AsRef<str>]) -> Vec<Row> {
    (0..).zip(texts).map(|(index, text)| speech(index * 4000, text.as_ref())).collect()
}

/// Rows with `|` between them, each starting with the number of its speaker.
fn conversation(said: &str) -> Vec<Row> {
    let turn = |(index, turn): (i64, &str)| {
        let (number, text) = turn.trim().split_once(' ').unwrap();
        let speaker = Some(SpeakerId(number.parse().unwrap()));
        row(index * 4000, index * 4000 + 3500, RowKind::Speech { text: text.into(), speaker })
    };
    (0..).zip(said.split('|')).map(turn).collect()
}

/// Speakers with these names, numbered from 1. One with an empty name has none.
fn speakers(names: &[&str]) -> Vec<Attendee> {
    let attendee = |(number, name): (u16, &&str)| {
        let name = (!name.is_empty()).then(|| name.to_string());
        let (id, user_id, suggestion) = (SpeakerId(number), None, None);
        let speaker = Speaker { id, name, user_id, recognised: false, suggestion };
        Attendee { speaker, speech_ms: Millis(0) }
    };
    (1..).zip(names).map(attendee).collect()
}

fn note(at_ms: i64, text: &str) -> Note {
    let id = format!("{at_ms:032x}").parse().unwrap();
    Note { id, at_ms: Millis(at_ms), text: text.to_owned() }
}

fn minutes(texts: &[&str]) -> Minutes {
    ieum_minutes::excerpts(&talk(texts), &[], &[])
}

fn texts(items: &[MinutesItem]) -> Vec<&str> {
    items.iter().map(|item| item.text.as_str()).collect()
}

/// Checks how many decisions and actions each line gives when it is said alone.
#[track_caller]
fn assert_each_gives(counts: (usize, usize), lines: &str) {
    let is_wrong = |line: &&str| {
        let minutes = minutes(&[line]);
        (minutes.decisions.len(), minutes.actions.len()) != counts
    };
    let wrong: Vec<&str> = lines.lines().map(str::trim).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "expected {counts:?} decisions and actions from {wrong:#?}");
}
