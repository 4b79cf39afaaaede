//! Transcripts.

use ieum_core::{CaptureId, MeetingId, Samples, Speech};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use super::{Read, Result, Write, encoding::storable, tables::speech};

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
                text: storable(&text),
            };
            self.insert(row.into_active_model()).await?;
        }
        Ok(())
    }

    /// Returns whether there is such a row.
    pub async fn correct_speech(
        &self,
        meeting: MeetingId,
        number: i64,
        text: &str,
    ) -> Result<bool> {
        let update = speech::Entity::update_many()
            .col_expr(speech::Column::Text, text.into())
            .filter(speech::Column::MeetingId.eq(meeting.0))
            .filter(speech::Column::Number.eq(number));
        Ok(update.exec(&self.tx).await?.rows_affected > 0)
    }
}
