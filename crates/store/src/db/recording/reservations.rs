//! Chunks that a client is uploading straight to the bucket.

use ieum_core::{CaptureId, Chunk, MeetingId, Timestamp};
use sea_orm::{QuerySelect, entity::*, prelude::*};

use crate::ObjectKey;
use crate::db::{
    Read, Result, Write,
    encoding::{chunk, to_word},
    tables::reservations::{Column, Entity, Model},
};

/// A chunk for which an upload URL was handed out, and the key that it goes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reservation {
    pub meeting: MeetingId,
    pub capture: CaptureId,
    pub chunk: Chunk,
    pub key: ObjectKey,
    /// After this, nobody can still be uploading it.
    pub expires_at: Timestamp,
}

impl Read {
    /// The reservation for a capture's chunk with this sequence number.
    pub async fn reservation(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        seq: u32,
    ) -> Result<Option<Reservation>> {
        let row = Entity::find_by_id((meeting.0, capture.0, i64::from(seq))).one(&self.tx).await?;
        row.map(reservation).transpose()
    }

    /// How many reservations a meeting has.
    pub async fn reservation_count(&self, meeting: MeetingId) -> Result<u64> {
        Ok(Entity::find().filter(Column::MeetingId.eq(meeting.0)).count(&self.tx).await?)
    }

    /// Up to `most` reservations that nobody can be uploading any more.
    pub async fn expired_reservations(&self, most: u64) -> Result<Vec<Reservation>> {
        let expired = Entity::find().filter(Column::ExpiresAt.lte(self.clock().await?.0));
        expired.limit(most).all(&self.tx).await?.into_iter().map(reservation).collect()
    }
}

/// Like any change to a meeting, these are made under its lock.
impl Write {
    /// Adds a reservation.
    pub async fn add_reservation(&self, reservation: &Reservation) -> Result<()> {
        let Reservation { meeting, capture, chunk, key, expires_at } = reservation;
        let row = Model {
            meeting_id: meeting.0,
            capture_id: capture.0,
            seq: chunk.seq.into(),
            start_sample: chunk.start.0,
            end_sample: chunk.end().0,
            sha256: to_word(chunk.sha256),
            gap: chunk.gap.map(to_word),
            object_key: key.0.clone(),
            expires_at: expires_at.0,
        };
        self.insert(row.into_active_model()).await
    }

    /// Removes the reservation that a chunk has now, and returns it.
    pub async fn take_reservation(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        seq: u32,
    ) -> Result<Option<Reservation>> {
        let delete = Entity::delete_by_id((meeting.0, capture.0, i64::from(seq)));
        delete.exec_with_returning(&self.tx).await?.map(reservation).transpose()
    }
}

fn reservation(row: Model) -> Result<Reservation> {
    Ok(Reservation {
        meeting: MeetingId(row.meeting_id),
        capture: CaptureId(row.capture_id),
        chunk: chunk(row.seq, row.start_sample..row.end_sample, row.sha256, row.gap)?,
        key: ObjectKey(row.object_key),
        expires_at: Timestamp(row.expires_at),
    })
}
