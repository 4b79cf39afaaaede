//! Writing rows, with the search index kept in step, and finding those that one was split into.

use std::slice;

use ieum_core::{Meeting, RowId, Speech};
use ieum_store::{EntryKind, Write};

use crate::{
    error::Result,
    search::index::{self, entry},
};

/// Rows with new numbers.
pub async fn add_speech(tx: &Write, meeting: &Meeting, speech: &[Speech]) -> Result<()> {
    let spoken = speech.iter().filter(|row| !row.text.is_empty());
    let entries = spoken.map(|row| entry(Some(RowId::speech(row.number).0), &row.text));
    tx.index(meeting, EntryKind::Speech, &Vec::from_iter(entries)).await?;
    Ok(tx.save_speech(meeting.id(), speech).await?)
}

/// A row that may be there already.
pub async fn save_row(tx: &Write, meeting: &Meeting, row: &Speech) -> Result<()> {
    index::replace(tx, meeting, EntryKind::Speech, Some(RowId::speech(row.number).0), &row.text)
        .await?;
    Ok(tx.save_speech(meeting.id(), slice::from_ref(row)).await?)
}

/// The rows that this one was split into, if it was.
pub async fn parts_of(tx: &Write, meeting: &Meeting, row: &Speech) -> Result<Option<Vec<Speech>>> {
    if !row.gave_way() {
        return Ok(None);
    }
    Ok(row.parts(tx.speech_in(meeting.id(), row.number, row.capture, &row.range).await?))
}
