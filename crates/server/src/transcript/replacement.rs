//! Putting a new transcript in the old one's place, and moving the minutes' citations to it.

use ieum_core::{Meeting, Minutes, Speech, move_citations};
use ieum_store::{EntryKind, Write};

use super::rows;
use crate::{error::Result, minutes::revisions};

/// The new transcript is complete. Rows, index and citations all change in this transaction.
pub async fn replace_transcript(tx: &Write, meeting: &mut Meeting) -> Result<()> {
    let id = meeting.id();
    let old = tx.speech(id, meeting.speech_discarded()).await?;
    let new = tx.next_speech(id).await?;
    let Some(rows) = meeting.replace_transcript(old, new) else { return Ok(()) };

    tx.discard_speech(id).await?;
    tx.unindex(id, EntryKind::Speech, None).await?;
    rows::add_speech(tx, meeting, &rows).await?;
    // A model's work in progress cites the old rows.
    tx.remove_draft(id).await?;
    move_stored_citations(tx, meeting).await
}

/// In every revision of the minutes.
pub async fn move_stored_citations(tx: &Write, meeting: &Meeting) -> Result<()> {
    if tx.minutes(meeting.id(), None).await?.is_none() {
        return Ok(());
    }
    let (replaced, current) = replaced_and_current(tx, meeting).await?;
    revisions::amend_all(tx, meeting, |minutes| move_citations(minutes, &replaced, &current)).await
}

/// For minutes that a person began to edit before the transcript was replaced.
pub async fn move_edited_citations(
    tx: &Write,
    meeting: &Meeting,
    minutes: &mut Minutes,
) -> Result<()> {
    if meeting.may_have_replaced_rows() {
        let (replaced, current) = replaced_and_current(tx, meeting).await?;
        move_citations(minutes, &replaced, &current);
    }
    Ok(())
}

async fn replaced_and_current(tx: &Write, meeting: &Meeting) -> Result<(Vec<Speech>, Vec<Speech>)> {
    let rows = tx.speech(meeting.id(), 0).await?;
    let discarded = meeting.speech_discarded();
    Ok(rows.into_iter().partition(|row| row.number <= discarded || row.gave_way()))
}
