//! Transcripts: the one that readers see, and the one that is to replace it.

use std::ops::Range;

use ieum_core::{CaptureId, MeetingId, Samples, Speech};
use sea_orm::{QueryOrder, entity::*, prelude::*, sea_query::OnConflict};

use crate::db::{
    Read, Result, Write,
    encoding::{from_speaker_number, storable, to_speaker_number},
    tables::{
        next_speech,
        speech::{Column, Entity, Model},
    },
};

/// Far below either database's limit on a statement's parameters.
const ROWS_PER_STATEMENT: usize = 500;

impl Read {
    /// A meeting's speech that is numbered above `known`.
    pub async fn speech(&self, meeting: MeetingId, known: i64) -> Result<Vec<Speech>> {
        self.find_speech(above(meeting, known)).await
    }

    /// A meeting's speech whose latest correction is numbered above `known`.
    pub async fn corrected_speech(&self, meeting: MeetingId, known: i64) -> Result<Vec<Speech>> {
        let query = Entity::find()
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Correction.gt(known))
            .order_by_asc(Column::Correction);
        self.find_speech(query).await
    }

    /// The speech numbered above `known` that reaches into a range of one capture.
    pub async fn speech_in(
        &self,
        meeting: MeetingId,
        known: i64,
        capture: CaptureId,
        range: &Range<Samples>,
    ) -> Result<Vec<Speech>> {
        let query = above(meeting, known)
            .filter(Column::CaptureId.eq(capture.0))
            .filter(Column::StartSample.lt(range.end.0))
            .filter(Column::EndSample.gt(range.start.0));
        self.find_speech(query).await
    }

    /// The speech above `known` that has one of these numbers, of which there are a few thousand at
    /// most.
    pub async fn speech_numbered(
        &self,
        meeting: MeetingId,
        known: i64,
        numbers: &[i64],
    ) -> Result<Vec<Speech>> {
        let wanted = Column::Number.is_in(numbers.iter().copied());
        self.find_speech(above(meeting, known).filter(wanted)).await
    }

    /// The rows so far of the transcript that is to replace the present one.
    pub async fn next_speech(&self, meeting: MeetingId) -> Result<Vec<Speech>> {
        let query =
            next_speech::Entity::find().filter(next_speech::Column::MeetingId.eq(meeting.0));
        let rows = query.order_by_asc(next_speech::Column::Number).all(&self.tx).await?;
        let speech = |row: next_speech::Model| {
            let range = Samples(row.start_sample)..Samples(row.end_sample);
            Speech::new(row.number, CaptureId(row.capture_id), range, row.text)
        };
        Ok(rows.into_iter().map(speech).collect())
    }

    async fn find_speech(&self, query: Select<Entity>) -> Result<Vec<Speech>> {
        let speech = |row: Model| Speech {
            number: row.number,
            capture: CaptureId(row.capture_id),
            range: Samples(row.start_sample)..Samples(row.end_sample),
            text: row.text,
            corrected: row.corrected,
            speaker: row.speaker.map(from_speaker_number),
            assigned: row.assigned,
        };
        Ok(query.all(&self.tx).await?.into_iter().map(speech).collect())
    }
}

impl Write {
    /// Each row takes the place of the one with its number, if there is one.
    pub async fn save_speech(&self, meeting: MeetingId, speech: &[Speech]) -> Result<()> {
        let row = |speech: &Speech| Model {
            meeting_id: meeting.0,
            number: speech.number,
            capture_id: speech.capture.0,
            start_sample: speech.range.start.0,
            end_sample: speech.range.end.0,
            text: storable(&speech.text),
            corrected: speech.corrected,
            correction: None,
            speaker: speech.speaker.map(to_speaker_number),
            assigned: speech.assigned,
        };
        let replace = OnConflict::columns([Column::MeetingId, Column::Number])
            .update_columns([
                Column::StartSample,
                Column::EndSample,
                Column::Text,
                Column::Corrected,
                Column::Speaker,
                Column::Assigned,
            ])
            .to_owned();
        for speech in speech.chunks(ROWS_PER_STATEMENT) {
            let insert = Entity::insert_many(speech.iter().map(|it| row(it).into_active_model()));
            insert.on_conflict(replace.clone()).exec_without_returning(&self.tx).await?;
        }
        Ok(())
    }

    pub(in crate::db) async fn mark_corrected(
        &self,
        meeting: MeetingId,
        numbers: &[i64],
        correction: i64,
    ) -> Result<()> {
        for numbers in numbers.chunks(ROWS_PER_STATEMENT) {
            let update = Entity::update_many()
                .col_expr(Column::Correction, correction.into())
                .filter(Column::MeetingId.eq(meeting.0))
                .filter(Column::Number.is_in(numbers.iter().copied()));
            update.exec(&self.tx).await?;
        }
        Ok(())
    }

    /// Adds rows to the transcript that is to replace the present one.
    pub async fn add_next_speech(&self, meeting: MeetingId, speech: &[Speech]) -> Result<()> {
        for Speech { number, capture, range, text, .. } in speech {
            let row = next_speech::Model {
                meeting_id: meeting.0,
                number: *number,
                capture_id: capture.0,
                start_sample: range.start.0,
                end_sample: range.end.0,
                text: storable(text),
            };
            self.insert(row.into_active_model()).await?;
        }
        Ok(())
    }

    /// Takes the words out of all of a meeting's rows. Their places stay, so that a citation in an
    /// editor that is still open can be moved when it is saved.
    pub async fn discard_speech(&self, meeting: MeetingId) -> Result<()> {
        let update = Entity::update_many().col_expr(Column::Text, "".into());
        update.filter(Column::MeetingId.eq(meeting.0)).exec(&self.tx).await?;
        Ok(())
    }
}

fn above(meeting: MeetingId, known: i64) -> Select<Entity> {
    Entity::find()
        .filter(Column::MeetingId.eq(meeting.0))
        .filter(Column::Number.gt(known))
        .order_by_asc(Column::Number)
}
