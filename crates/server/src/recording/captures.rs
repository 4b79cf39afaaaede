//! Opening, renewing and closing captures.

use ieum_core::{
    CaptureId, Changes, CloseReason, Cursor, DeclaredLength, Layout, MeetingId, Open, Right, Stop,
    UserId, Written,
};

use crate::{
    App,
    change::Change,
    error::{Rejection, Result},
    transcript,
    validation::check_text,
};

const MAX_DEVICE_CHARS: usize = 100;

pub async fn open(
    app: &App,
    caller: UserId,
    meeting: MeetingId,
    open: Open,
) -> Result<(Written, Option<Stop>)> {
    check_text("device", &open.device, MAX_DEVICE_CHARS)?;
    let id = open.id;
    let mut change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    let written = change.meeting.open(open, change.clock, &app.durations)?;
    change.meeting.allows_capture(caller, id).map_err(Rejection::from)?;
    Ok((written, change.commit().await?.capture(id)?.stop()))
}

/// The recording page's poll: it renews the lease, where a viewer's only reads.
pub async fn poll(
    app: &App,
    caller: UserId,
    meeting: MeetingId,
    capture: CaptureId,
    cursor: Cursor,
) -> Result<Changes> {
    let mut change = Change::begin_in_batch(app, caller, meeting).await?;
    change.meeting.allows_capture(caller, capture).map_err(Rejection::from)?;
    change.meeting.renew(capture, change.clock)?;
    let renewed = change.commit().await?;
    let layout = Layout::of(&renewed, &app.durations);
    if layout.has_all_speech(&cursor) {
        return Ok(layout.changes(&cursor, &[], Vec::new()));
    }
    // Rows may be many, so they are read without the lock.
    transcript::actions::changes(app, caller, meeting, cursor).await
}

pub async fn close(
    app: &App,
    caller: UserId,
    meeting: MeetingId,
    capture: CaptureId,
    reason: CloseReason,
    declared: DeclaredLength,
) -> Result<Option<Stop>> {
    let mut change = Change::begin_as(app, caller, meeting, Right::Deliver).await?;
    change.meeting.allows_capture(caller, capture).map_err(Rejection::from)?;
    change.meeting.close(capture, reason, declared, change.clock)?;
    Ok(change.commit().await?.capture(capture)?.stop())
}
