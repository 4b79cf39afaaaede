//! Transcripts and minutes.

use ieum_core::{CaptureId, MeetingId, Minutes, Samples, Speech};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use super::{
    Read, Result, Write,
    encoding::{from_json, to_json},
    tables::{minutes, speech},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMinutes {
    /// Counts from 1. Late audio brings a new one.
    pub revision: i32,
    pub minutes: Minutes,
}

impl Read {
    /// A meeting's speech that is numbered above `known`; 0 gives all of it.
    pub async fn speech(&self, meeting: MeetingId, known: i64) -> Result<Vec<Speech>> {
        let query = speech::Entity::find()
            .filter(speech::Column::MeetingId.eq(meeting.0))
            .filter(speech::Column::Number.gt(known))
            .order_by_asc(speech::Column::Number);
        let speech = query.all(&self.tx).await?.into_iter().map(|row| Speech {
            number: row.number,
            capture: CaptureId(row.capture_id),
            range: Samples(row.start_sample)..Samples(row.end_sample),
            text: row.text,
        });
        Ok(speech.collect())
    }

    /// The newest revision.
    pub async fn minutes(&self, meeting: MeetingId) -> Result<Option<StoredMinutes>> {
        let query = minutes::Entity::find()
            .filter(minutes::Column::MeetingId.eq(meeting.0))
            .order_by_desc(minutes::Column::Revision);
        let Some(row) = query.one(&self.tx).await? else { return Ok(None) };
        Ok(Some(StoredMinutes { revision: row.revision, minutes: from_json(&row.content)? }))
    }
}

impl Write {
    pub async fn add_speech(&self, meeting: MeetingId, speech: Vec<Speech>) -> Result<()> {
        for Speech { number, capture, range, text } in speech {
            let row = speech::Model {
                meeting_id: meeting.0,
                number,
                capture_id: capture.0,
                start_sample: range.start.0,
                end_sample: range.end.0,
                // PostgreSQL's text cannot hold a NUL.
                text: text.replace('\0', ""),
            };
            self.insert(row.into_active_model()).await?;
        }
        Ok(())
    }

    pub async fn add_minutes(&self, meeting: MeetingId, content: &Minutes) -> Result<()> {
        let row = minutes::Model {
            meeting_id: meeting.0,
            revision: self.minutes(meeting).await?.map_or(1, |last| last.revision + 1),
            content: to_json(content),
            created_at: self.clock().await?.0,
        };
        self.insert(row.into_active_model()).await
    }
}
