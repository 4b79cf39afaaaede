//! A timeline's JSON, as Ieum exports it or another program imitates it.

use std::collections::HashMap;

use ieum_core::{Row, Timestamp, Totals};
use serde::Deserialize;
use serde_json::Value;

use super::{
    TranscriptFile,
    cue::short,
    error::ReadError,
    heading::MAX_TITLE_CHARS,
    speakers::{MAX_NAME_CHARS, Voice},
    timeline,
};

/// Only the rows are needed. Other programs have their own forms of the `Value`s, which are passed over.
#[derive(Deserialize)]
struct File {
    rows: Vec<FileRow>,
    totals: Option<Totals>,
    #[serde(default)]
    speakers: Value,
    #[serde(default)]
    title: Value,
    #[serde(default)]
    date: Value,
    held_on: Option<String>,
}

#[derive(Deserialize)]
struct FileRow {
    /// An id among the `speakers`, a name, or a number.
    #[serde(default)]
    speaker: Value,
    #[serde(flatten)]
    row: Row,
}

pub fn read(text: &str) -> Result<TranscriptFile, ReadError> {
    let File { rows, totals, speakers, title, date, held_on } =
        serde_json::from_str(text).map_err(|error| ReadError::Json(error.to_string()))?;
    let listed: Vec<_> = speakers.as_array().into_iter().flatten().filter_map(listed).collect();
    let names: HashMap<&Voice, &Voice> = listed.iter().map(|(id, named)| (id, named)).collect();
    let voiced = |FileRow { speaker, row }| {
        let id = voice(&speaker).filter(|_| Row::text(&row).is_some());
        (row, id.map(|id| names.get(&id).map_or(id.clone(), |&named| named.clone())))
    };
    let rows = rows.into_iter().map(voiced).collect();
    let no_day = |_| ReadError::Json("`held_on` should be a day, such as 2026-03-02".into());
    let held_on = held_on.map(|day| day.parse()).transpose().map_err(no_day)?;
    let held_at = date.as_i64().filter(|&ms| jiff::Timestamp::from_millisecond(ms).is_ok());
    Ok(TranscriptFile {
        timeline: timeline::assemble(rows, listed.into_iter().map(|it| it.1).collect(), totals)?,
        title: filled(&title, MAX_TITLE_CHARS),
        held_on: held_on.or_else(|| date.as_str()?.parse().ok()),
        held_at: held_at.map(Timestamp),
    })
}

/// A speaker who has a name: what rows call them, and the same with that name.
fn listed(speaker: &Value) -> Option<(Voice, Voice)> {
    let (id, name) = (voice(&speaker["id"])?, filled(&speaker["name"], MAX_NAME_CHARS)?);
    let named = Voice { number: id.number, name: Some(name) };
    Some((id, named))
}

fn voice(id: &Value) -> Option<Voice> {
    match id {
        Value::String(label) => Voice::called(label),
        _ => Some(Voice { number: Some(id.as_u64()?.try_into().ok()?), name: None }),
    }
}

fn filled(value: &Value, max_chars: usize) -> Option<String> {
    value.as_str().map(|text| short(text, max_chars)).filter(|text| !text.is_empty())
}
