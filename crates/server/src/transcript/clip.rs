//! The clip that a transcription or check job works on.

use std::ops::Range;

use ieum_core::{CaptureId, MeetingId, Samples, Stretch};
use ieum_speech::{Clip, Input, Listener};
use ieum_store::StoredChunk;

use crate::{App, audio::stretch, error::Result};

pub enum Cut {
    /// This audio stops in the middle of speech.
    TooShort(Vec<i16>),
    /// The store has lost this chunk.
    Damaged(StoredChunk),
    /// With its place in the capture.
    Clip(Clip, Range<Samples>),
}

/// Reads a stretch from the store, and cuts its first clip.
pub async fn first_clip(
    app: &App,
    listener: &Listener,
    meeting: MeetingId,
    capture: CaptureId,
    Stretch { range, ends }: &Stretch,
) -> Result<Cut> {
    let audio = match stretch::read(app, meeting, capture, range).await? {
        Ok(audio) => audio,
        Err(lost) => return Ok(Cut::Damaged(lost)),
    };
    let input = if *ends { Input::Ends } else { Input::Continues };
    Ok(listener.cut(audio.clone(), input).await?.map_or(Cut::TooShort(audio), |clip| {
        let end = range.start + Samples(clip.length() as i64);
        Cut::Clip(clip, range.start..end)
    }))
}
