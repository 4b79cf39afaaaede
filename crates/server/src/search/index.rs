//! Keeping the search index in step with the text, in the transaction that writes it.

use ieum_core::Meeting;
use ieum_search::terms;
use ieum_store::{Entry, EntryKind, Write};

use crate::error::Result;

/// Puts `text` in place of what the index has for the item.
pub async fn replace(
    tx: &Write,
    meeting: &Meeting,
    kind: EntryKind,
    item: Option<String>,
    text: &str,
) -> Result<()> {
    tx.unindex(meeting.id(), kind, item.as_deref()).await?;
    let entry = (!text.is_empty()).then(|| entry(item, text));
    Ok(tx.index(meeting, kind, entry.as_slice()).await?)
}

pub fn entry(item: Option<String>, text: &str) -> Entry {
    Entry { item, text: text.into(), terms: terms(text) }
}
