//! Loading the audio that a transcription or check job works on.

use std::ops::Range;

use ieum_core::{CaptureId, Claim, MeetingId, Samples, Stretch};
use ieum_speech::{Input, Listener, Passage};
use ieum_store::StoredChunk;

use crate::{
    App,
    audio::objects,
    change::Change,
    error::{Fault, Result},
};

pub enum Cut {
    /// The audio stops in the middle of speech.
    TooShort,
    /// The store has lost this chunk.
    Damaged(StoredChunk),
    /// With its place in the capture.
    Passage(Passage, Range<Samples>),
}

/// Reads `stretch` from the store, and cuts its first passage.
pub async fn first_passage(
    app: &App,
    listener: &Listener,
    meeting: MeetingId,
    capture: CaptureId,
    Stretch { range, ends }: &Stretch,
) -> Result<Cut> {
    let chunks = app.db.read().await?.chunks(meeting, capture, range.clone()).await?;
    let length = (range.end - range.start).0 as usize;
    let mut audio = Vec::with_capacity(length);
    for stored in chunks {
        let Some(bytes) = objects::read_chunk(app, &stored).await? else {
            return Ok(Cut::Damaged(stored));
        };
        let before = (range.start - stored.chunk.start).max(Samples::ZERO).0 as usize;
        let samples = bytes.as_chunks().0[before..].iter().copied().map(i16::from_le_bytes);
        audio.extend(samples.take(length - audio.len()));
    }
    if audio.len() < length {
        return Err(Fault::Internal("a track has audio that no chunk holds".into()).into());
    }
    let passage = listener.cut(audio, if *ends { Input::Ends } else { Input::Continues }).await?;
    Ok(passage.map_or(Cut::TooShort, |passage| {
        let end = range.start + Samples(passage.length() as i64);
        Cut::Passage(passage, range.start..end)
    }))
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
