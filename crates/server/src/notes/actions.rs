//! Notes and bookmarks.

use ieum_core::{Layout, MeetingId, Millis, Note, NoteId, Right, UserId, Written, merge_value};
use ieum_store::{EntryKind, Read, StoredNote};

use crate::{
    App,
    access::read_meeting,
    change::Change,
    error::{Rejection, Result},
    search::index,
    validation::{MAX_TEXT_CHARS, check_count, check_text},
};

const MAX_NOTES: usize = 2_000;

pub async fn list(app: &App, caller: UserId, id: MeetingId) -> Result<Vec<Note>> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    placed_notes(&tx, id, &Layout::of(&meeting, &app.durations)).await
}

pub async fn add(
    app: &App,
    caller: UserId,
    (meeting, id): (MeetingId, NoteId),
    text: String,
    ago: Millis,
) -> Result<(Written, Note)> {
    let change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    check_text("text", &text, MAX_TEXT_CHARS)?;
    let (notes, layout) =
        (change.tx.notes(meeting).await?, Layout::of(&change.meeting, &app.durations));
    if let Some(stored) = notes.iter().find(|note| note.id == id) {
        // Its next owner may have rewritten it, in a meeting that the caller can no longer read.
        let text = if caller == change.meeting.owner() { stored.text.clone() } else { Some(text) };
        return Ok((Written::Repeated, place(StoredNote { text, ..stored.clone() }, &layout)));
    }
    check_count("notes in a meeting", notes.len() + 1, MAX_NOTES)?;
    index::replace(&change.tx, &change.meeting, EntryKind::Note, Some(id.to_string()), &text)
        .await?;
    let stored =
        StoredNote { id, noted_at: change.meeting.now(change.clock) - ago, text: Some(text) };
    let note = place(stored.clone(), &layout);
    change.tx.add_note(meeting, stored).await?;
    change.commit().await?;
    Ok((Written::Created, note))
}

/// `base` is the text as the caller read it.
pub async fn edit(
    app: &App,
    caller: UserId,
    (meeting, id): (MeetingId, NoteId),
    base: Option<String>,
    wanted: String,
) -> Result<()> {
    let change = Change::begin(app, caller, meeting).await?;
    check_text("text", &wanted, MAX_TEXT_CHARS)?;
    let mut note = find(&change.tx, meeting, id).await?;
    let text = note.text.as_mut().ok_or(Rejection::NotFound)?;
    merge_value(base, text, wanted)?;
    index::replace(&change.tx, &change.meeting, EntryKind::Note, Some(id.to_string()), text)
        .await?;
    change.tx.save_note(meeting, note).await?;
    change.commit().await.map(drop)
}

/// Its row stays, with no text, so that a late retry cannot add it again.
pub async fn delete(app: &App, caller: UserId, (meeting, id): (MeetingId, NoteId)) -> Result<()> {
    let change = Change::begin(app, caller, meeting).await?;
    let note = find(&change.tx, meeting, id).await?;
    index::replace(&change.tx, &change.meeting, EntryKind::Note, Some(id.to_string()), "").await?;
    change.tx.save_note(meeting, StoredNote { text: None, ..note }).await?;
    change.commit().await.map(drop)
}

/// Like text, a note finds its place on each read, since the audio around it may come later.
pub async fn placed_notes(tx: &Read, meeting: MeetingId, layout: &Layout<'_>) -> Result<Vec<Note>> {
    let notes = tx.notes(meeting).await?.into_iter().filter(|note| note.text.is_some());
    Ok(notes.map(|note| place(note, layout)).collect())
}

async fn find(tx: &Read, meeting: MeetingId, id: NoteId) -> Result<StoredNote> {
    tx.notes(meeting)
        .await?
        .into_iter()
        .find(|note| note.id == id)
        .ok_or(Rejection::NotFound.into())
}

fn place(note: StoredNote, layout: &Layout) -> Note {
    Note { id: note.id, at_ms: layout.position(note.noted_at), text: note.text.unwrap_or_default() }
}
