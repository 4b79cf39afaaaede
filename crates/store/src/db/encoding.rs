//! How the core's values are written in columns.

use std::ops::Range;

use ieum_core::{Chunk, Samples, SpeakerId, Voiceprint};
use serde::{Serialize, de::DeserializeOwned};

use super::{DbError, Result};

/// The word that serde gives an enum's variant, such as `taken_over`.
pub fn to_word(value: impl Serialize) -> String {
    to_json(&value).trim_matches('"').to_owned()
}

pub fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    serde_json::from_value(word.into()).map_err(unreadable::<T>)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have a JSON form")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(unreadable::<T>)
}

/// The text without NULs. PostgreSQL cannot store one, and a model may write one.
pub fn storable(text: &str) -> String {
    text.replace('\0', "")
}

pub fn to_speaker_number(id: SpeakerId) -> i32 {
    id.0.into()
}

pub fn from_speaker_number(number: i32) -> SpeakerId {
    SpeakerId(number as u16)
}

/// Its values as little-endian floats.
pub fn to_bytes(voiceprint: &Voiceprint) -> Vec<u8> {
    voiceprint.0.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn from_bytes(bytes: &[u8]) -> Result<Voiceprint> {
    let values: [_; _] =
        bytes.as_chunks().0.try_into().or(Err(DbError::Unreadable("voiceprint")))?;
    Ok(Voiceprint(values.map(f32::from_le_bytes)))
}

/// Drops the parser's message, which may quote a transcript.
fn unreadable<T>(_: serde_json::Error) -> DbError {
    DbError::Unreadable(std::any::type_name::<T>())
}

pub fn chunk(seq: i64, samples: Range<i64>, sha256: String, gap: Option<String>) -> Result<Chunk> {
    Ok(Chunk {
        seq: seq as u32,
        start: Samples(samples.start),
        length: Samples(samples.end - samples.start),
        sha256: from_word(sha256)?,
        gap: gap.map(from_word).transpose()?,
    })
}
