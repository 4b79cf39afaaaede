//! Notes and bookmarks.

use ieum_core::{Layout, MeetingId, Millis, Note, NoteId, Right, UserId, Written, merge_value};
use ieum_store::{EntryKind, Read, StoredNote};

use super::{MAX_TEXT_CHARS, check_count, check_text};
use crate::{
    App,
    error::{Error, Result},
};

const MAX_NOTES: usize = 2_000;

impl App {
    pub(crate) async fn notes(&self, caller: UserId, id: MeetingId) -> Result<Vec<Note>> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        placed(&tx, id, &Layout::of(&meeting, &self.durations)).await
    }

    pub(crate) async fn add_note(
        &self,
        caller: UserId,
        (meeting, id): (MeetingId, NoteId),
        text: String,
        ago: Millis,
    ) -> Result<(Written, Note)> {
        let change = self.change(caller, meeting).await?;
        check_text("text", &text, MAX_TEXT_CHARS)?;
        let (notes, layout) =
            (change.tx.notes(meeting).await?, Layout::of(&change.meeting, &self.durations));
        if let Some(stored) = notes.iter().find(|note| note.id == id) {
            return Ok((Written::Repeated, place(stored.clone(), &layout)));
        }
        check_count("notes in a meeting", notes.len() + 1, MAX_NOTES)?;
        change.reindex(EntryKind::Note, Some(id.to_string()), &text).await?;
        let stored =
            StoredNote { id, noted_at: change.meeting.now(change.clock) - ago, text: Some(text) };
        let note = place(stored.clone(), &layout);
        change.tx.add_note(meeting, stored).await?;
        change.commit().await?;
        Ok((Written::Created, note))
    }

    /// `base` is the text as the caller read it.
    pub(crate) async fn edit_note(
        &self,
        caller: UserId,
        (meeting, id): (MeetingId, NoteId),
        base: Option<String>,
        wanted: String,
    ) -> Result<()> {
        let change = self.change(caller, meeting).await?;
        check_text("text", &wanted, MAX_TEXT_CHARS)?;
        let mut note = find(&change.tx, meeting, id).await?;
        let text = note.text.as_mut().ok_or(Error::NotFound)?;
        merge_value(base, text, wanted)?;
        change.reindex(EntryKind::Note, Some(id.to_string()), text).await?;
        change.tx.save_note(meeting, note).await?;
        change.commit().await.map(drop)
    }

    /// Its row stays, with no text, so that a late retry cannot add it again.
    pub(crate) async fn delete_note(
        &self,
        caller: UserId,
        (meeting, id): (MeetingId, NoteId),
    ) -> Result<()> {
        let change = self.change(caller, meeting).await?;
        let note = find(&change.tx, meeting, id).await?;
        change.reindex(EntryKind::Note, Some(id.to_string()), "").await?;
        change.tx.save_note(meeting, StoredNote { text: None, ..note }).await?;
        change.commit().await.map(drop)
    }
}

/// Like text, a note finds its place on each read, since the audio around it may come later.
pub(super) async fn placed(
    tx: &Read,
    meeting: MeetingId,
    layout: &Layout<'_>,
) -> Result<Vec<Note>> {
    let notes = tx.notes(meeting).await?.into_iter().filter(|note| note.text.is_some());
    Ok(notes.map(|note| place(note, layout)).collect())
}

async fn find(tx: &Read, meeting: MeetingId, id: NoteId) -> Result<StoredNote> {
    tx.notes(meeting).await?.into_iter().find(|note| note.id == id).ok_or(Error::NotFound)
}

fn place(note: StoredNote, layout: &Layout) -> Note {
    Note { id: note.id, at_ms: layout.position(note.noted_at), text: note.text.unwrap_or_default() }
}
