//! What the tools' results have in common: a limit on their size, and errors in plain words.

use ieum_core::{Millis, MinutesItem, Speaker, SpeakerId};
use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use crate::error::{Error, Rejection, Result};

/// Of the entries of one result. Clients cut off or refuse what would crowd a model's context.
const MAX_PAGE_BYTES: usize = 24_000;

/// A failure is a result too, so that the assistant reads it and can try something else.
pub fn answer(result: Result<Value>) -> CallToolResult {
    let message = match result {
        Ok(value) => return CallToolResult::structured(value),
        Err(Error::Rejected(Rejection::NotFound)) => {
            "There is no such meeting, or the user may not see it.".into()
        }
        Err(Error::Rejected(Rejection::TooManyQuestions(left))) => {
            format!("Too many searches; try again in {} seconds.", left.0 / 1000 + 1)
        }
        Err(Error::Rejected(rejection)) => rejection.to_string(),
        Err(Error::Failed(error)) => {
            tracing::error!(%error, "a tool failed");
            "The server could not do this now; its log says why.".into()
        }
    };
    CallToolResult::error(vec![ContentBlock::text(message)])
}

/// As many of the first entries as fit in a result, and never none.
pub fn page(entries: impl Iterator<Item = Value>) -> Vec<Value> {
    let mut bytes = 0;
    let fits = |entry: &Value| {
        let is_first = bytes == 0;
        bytes += entry.to_string().len();
        is_first || bytes <= MAX_PAGE_BYTES
    };
    entries.map(without_blanks).take_while(fits).collect()
}

/// An item of the minutes, with the fields of `more`.
pub fn item(item: &MinutesItem, mut more: Value) -> Value {
    let fields = [
        ("text", json!(item.text)),
        ("rows", json!(item.rows)),
        ("topic", json!(item.topic)),
        ("owner", json!(item.owner.clone().or(item.owner_speaker.map(label)))),
        ("due", json!(item.due)),
        ("due_date", json!(item.due_date)),
        ("done", json!(item.done)),
        ("superseded", json!(item.superseded)),
        ("unverified", json!(item.unverified)),
    ];
    for (name, value) in fields {
        more[name] = value;
    }
    more
}

pub fn name_of(speaker: &Speaker) -> String {
    speaker.name.clone().unwrap_or_else(|| label(speaker.id))
}

/// A time within a meeting, as its page shows it.
pub fn clock(at: Millis) -> String {
    let seconds = at.0.max(0) / 1000;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn label(id: SpeakerId) -> String {
    format!("Speaker {}", id.0)
}

/// Null and false would only cost the model room.
fn without_blanks(mut entry: Value) -> Value {
    if let Some(fields) = entry.as_object_mut() {
        fields.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
    }
    entry
}
