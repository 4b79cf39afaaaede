//! The rows that say which audio was acknowledged, and where it is.

use std::ops::Range;

use ieum_core::{
    BYTES_PER_SAMPLE, CaptureId, Checksum, Chunk, Generation, MAX_CHUNK_BYTES, MeetingId, Samples,
};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use crate::db::{
    Read, Result, Write,
    encoding::{chunk, from_word, to_word},
    tables::chunks::{Column, Entity, Model},
};
use crate::{Object, ObjectKey};

/// An acknowledged chunk, and the object that holds its audio.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredChunk {
    pub chunk: Chunk,
    /// None once its audio is deleted.
    pub object: Option<Object>,
    pub form: Form,
}

/// How an object holds a chunk's audio. A copy has a SHA-256 of its own, and the chunk keeps the
/// one that it came with, to answer a late retry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As it was uploaded.
    Original,
    /// A copy with only the unclear stretches, and zeros for the rest.
    Trimmed(Checksum),
    /// As Opus, together with its neighbours. The pack's audio begins at `start` in the capture.
    Packed { sha256: Checksum, start: Samples },
}

impl Read {
    /// A capture's chunk with this sequence number.
    pub async fn chunk(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        seq: u32,
    ) -> Result<Option<StoredChunk>> {
        let row = Entity::find_by_id((meeting.0, capture.0, i64::from(seq))).one(&self.tx).await?;
        row.map(stored_chunk).transpose()
    }

    /// The chunks that have audio in `range`, in order of position.
    pub async fn chunks(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        range: Range<Samples>,
    ) -> Result<Vec<StoredChunk>> {
        // The lower bound lets the index skip the hours before the range.
        let earliest_start = range.start.0 - (MAX_CHUNK_BYTES / BYTES_PER_SAMPLE) as i64;
        let query = Entity::find()
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::CaptureId.eq(capture.0))
            .filter(Column::StartSample.between(earliest_start, range.end.0 - 1))
            .filter(Column::EndSample.gt(range.start.0))
            .order_by_asc(Column::StartSample);
        query.all(&self.tx).await?.into_iter().map(stored_chunk).collect()
    }
}

impl Write {
    /// Adds a chunk whose object has been verified and is durable.
    pub async fn add_chunk(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        chunk: &Chunk,
        generation: Generation,
        object: &Object,
    ) -> Result<()> {
        let stored = StoredChunk::whole(*chunk, object.clone());
        self.insert(row(meeting, capture, generation, &stored).into_active_model()).await
    }

    /// Gives a chunk's row another object.
    pub async fn replace_object(
        &self,
        meeting: MeetingId,
        capture: CaptureId,
        generation: Generation,
        stored: &StoredChunk,
    ) -> Result<()> {
        self.update(row(meeting, capture, generation, stored).into_active_model()).await
    }

    /// Takes the objects of the generations `before` this one out of the chunks' rows, since they
    /// are about to be deleted.
    pub async fn forget_objects(&self, meeting: MeetingId, before: Generation) -> Result<()> {
        Entity::update_many()
            .col_expr(Column::ObjectKey, None::<String>.into())
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Generation.lt(before.0))
            .exec(&self.tx)
            .await?;
        Ok(())
    }
}

impl StoredChunk {
    /// A chunk whose object has all of its audio.
    pub fn whole(chunk: Chunk, object: Object) -> Self {
        Self { chunk, object: Some(object), form: Form::Original }
    }

    /// The SHA-256 that its object must have.
    pub fn object_sha256(&self) -> Checksum {
        match self.form {
            Form::Original => self.chunk.sha256,
            Form::Trimmed(sha256) | Form::Packed { sha256, .. } => sha256,
        }
    }
}

fn row(
    meeting: MeetingId,
    capture: CaptureId,
    generation: Generation,
    stored: &StoredChunk,
) -> Model {
    let StoredChunk { chunk, object, form } = stored;
    let (trimmed, pack) = match *form {
        Form::Original => (None, None),
        Form::Trimmed(sha256) => (Some(sha256), None),
        Form::Packed { sha256, start } => (None, Some((sha256, start))),
    };
    Model {
        meeting_id: meeting.0,
        capture_id: capture.0,
        seq: chunk.seq.into(),
        start_sample: chunk.start.0,
        end_sample: chunk.end().0,
        sha256: to_word(chunk.sha256),
        gap: chunk.gap.map(to_word),
        generation: generation.0,
        object_key: object.as_ref().map(|object| object.key.0.clone()),
        object_version: object.as_ref().and_then(|object| object.version.clone()),
        trimmed_sha256: trimmed.map(to_word),
        pack_sha256: pack.map(|(sha256, _)| to_word(sha256)),
        pack_start_sample: pack.map(|(_, start)| start.0),
    }
}

fn stored_chunk(row: Model) -> Result<StoredChunk> {
    let chunk = chunk(row.seq, row.start_sample..row.end_sample, row.sha256, row.gap)?;
    let object =
        row.object_key.map(|key| Object { key: ObjectKey(key), version: row.object_version });
    let form = match (row.trimmed_sha256, row.pack_sha256.zip(row.pack_start_sample)) {
        (Some(sha256), _) => Form::Trimmed(from_word(sha256)?),
        (_, Some((sha256, at))) => Form::Packed { sha256: from_word(sha256)?, start: Samples(at) },
        _ => Form::Original,
    };
    Ok(StoredChunk { chunk, object, form })
}
