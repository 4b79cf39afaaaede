//! Reading the audio that a job works on.

use std::ops::Range;

use ieum_core::{CaptureId, Claim, MeetingId, Samples};
use ieum_store::StoredChunk;

use super::reader::ChunkReader;
use crate::{
    App,
    change::Change,
    error::{Fault, Result},
};

/// The samples of a range that has audio throughout, or else its first chunk that the store has lost.
pub async fn read(
    app: &App,
    meeting: MeetingId,
    capture: CaptureId,
    range: &Range<Samples>,
) -> Result<Result<Vec<i16>, StoredChunk>> {
    let chunks = app.db.read().await?.chunks(meeting, capture, range.clone()).await?;
    let length = (range.end - range.start).0 as usize;
    let mut audio = Vec::with_capacity(length);
    let mut reader = ChunkReader::new(app, meeting);
    for stored in chunks {
        let Some(bytes) = reader.read(capture, &stored).await? else { return Ok(Err(stored)) };
        let before = (range.start - stored.chunk.start).max(Samples::ZERO).0 as usize;
        let samples = bytes.as_chunks().0[before..].iter().copied().map(i16::from_le_bytes);
        audio.extend(samples.take(length - audio.len()));
    }
    if audio.len() < length {
        return Err(Fault::Internal("a track has audio that no chunk holds".into()).into());
    }
    Ok(Ok(audio))
}

/// Ends a job by marking a chunk as damaged, unless it has been restored or deleted since it was
/// read. The next job goes on around it.
pub async fn finish_at_damage(
    app: &App,
    claim: &Claim,
    capture: CaptureId,
    stored: &StoredChunk,
) -> Result<()> {
    let mut change = Change::finish_job(app, claim).await?;
    let now = change.tx.chunk(claim.meeting, capture, stored.chunk.seq).await?;
    if now.as_ref() == Some(stored) {
        change.meeting.chunk_damaged(capture, &stored.chunk)?;
    }
    change.commit().await.map(drop)
}
