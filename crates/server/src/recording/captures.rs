//! Opening, renewing and closing captures.

use ieum_core::{
    CaptureId, Changes, CloseReason, Cursor, DeclaredLength, Layout, MeetingId, Open, Stop, UserId,
    Written,
};

use crate::{App, change::Change, error::Result, transcript, validation::check_text};

const MAX_DEVICE_CHARS: usize = 100;

pub async fn open(
    app: &App,
    caller: UserId,
    meeting: MeetingId,
    open: Open,
) -> Result<(Written, Option<Stop>)> {
    check_text("device", &open.device, MAX_DEVICE_CHARS)?;
    let id = open.id;
    let mut change = Change::begin(app, caller, meeting).await?;
    let written = change.meeting.open(open, change.clock, &app.durations)?;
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
    let closed = Change::apply(app, caller, meeting, |meeting, clock| {
        meeting.close(capture, reason, declared, clock)
    });
    Ok(closed.await?.meeting.capture(capture)?.stop())
}
