//! A chunk on its way in, and the check that it fits its capture.

use ieum_core::{CaptureId, Chunk, Meeting, MeetingId, UserId, Written};
use ieum_store::Read;

use crate::{
    App,
    error::{Rejection, Result},
};

/// A chunk, and where it goes.
pub struct Upload {
    pub caller: UserId,
    pub meeting: MeetingId,
    pub capture: CaptureId,
    pub chunk: Chunk,
}

pub async fn admit(
    app: &App,
    tx: &Read,
    meeting: &mut Meeting,
    upload: &Upload,
) -> Result<Written> {
    let Upload { capture, chunk, .. } = upload;
    meeting.allows_capture(upload.caller, *capture).map_err(Rejection::from)?;
    let mut stored = None;
    if meeting.capture(*capture)?.track.has_chunk(chunk.seq) {
        stored = tx.chunk(meeting.id(), *capture, chunk.seq).await?.map(|stored| stored.chunk);
    }
    Ok(meeting.admit(*capture, chunk, stored.as_ref(), tx.clock().await?, &app.durations)?)
}
