//! Notes and bookmarks.

use ieum_core::{MeetingId, NoteId, Timestamp};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use crate::db::{
    Notice, Read, Result, Write,
    tables::notes::{ActiveModel, Column, Entity, Model},
};

/// A note as it is stored: with the time at which it was typed, not its place on the timeline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredNote {
    pub id: NoteId,
    pub noted_at: Timestamp,
    /// None once it is deleted.
    pub text: Option<String>,
}

impl Read {
    /// A meeting's notes in order of time, deleted ones included.
    pub async fn notes(&self, meeting: MeetingId) -> Result<Vec<StoredNote>> {
        let query = Entity::find().filter(Column::MeetingId.eq(meeting.0));
        let rows = query.order_by_asc(Column::NotedAt).all(&self.tx).await?.into_iter();
        let note = |row: Model| StoredNote {
            id: NoteId(row.id),
            noted_at: Timestamp(row.noted_at),
            text: row.text,
        };
        Ok(rows.map(note).collect())
    }
}

impl Write {
    /// Adds a note.
    pub async fn add_note(&self, meeting: MeetingId, note: StoredNote) -> Result<()> {
        self.publish(Notice::Notes(meeting));
        self.insert(row(meeting, note)).await
    }

    /// Writes a note that exists.
    pub async fn save_note(&self, meeting: MeetingId, note: StoredNote) -> Result<()> {
        self.publish(Notice::Notes(meeting));
        self.update(row(meeting, note)).await
    }
}

fn row(meeting: MeetingId, note: StoredNote) -> ActiveModel {
    Model { meeting_id: meeting.0, id: note.id.0, noted_at: note.noted_at.0, text: note.text }
        .into_active_model()
}
