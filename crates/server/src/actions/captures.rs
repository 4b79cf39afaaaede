//! Opening, renewing and closing captures.

use ieum_core::{
    CaptureId, Changes, CloseReason, Cursor, Figures, MeetingId, Open, Stop, UserId, Written,
};

use super::{check_text, reading::changes};
use crate::{App, error::Result};

const MAX_DEVICE_CHARS: usize = 100;

impl App {
    pub(crate) async fn open_capture(
        &self,
        caller: UserId,
        meeting: MeetingId,
        open: Open,
    ) -> Result<(Written, Option<Stop>)> {
        check_text("device", &open.device, MAX_DEVICE_CHARS)?;
        let id = open.id;
        let mut change = self.change(caller, meeting).await?;
        let written = change.meeting.open(open, change.clock, &self.durations)?;
        Ok((written, change.commit().await?.capture(id)?.stop()))
    }

    /// The recording page's poll: it renews the lease, where a viewer's only reads.
    pub(crate) async fn poll(
        &self,
        caller: UserId,
        meeting: MeetingId,
        capture: CaptureId,
        cursor: Cursor,
    ) -> Result<Changes> {
        let mut change = self.change_in_batch(caller, meeting).await?;
        change.meeting.renew(capture, change.clock)?;
        let changes = changes(&change.tx, &change.meeting, cursor, &self.durations).await?;
        change.commit().await?;
        Ok(changes)
    }

    pub(crate) async fn close_capture(
        &self,
        caller: UserId,
        meeting: MeetingId,
        capture: CaptureId,
        reason: CloseReason,
        figures: Figures,
    ) -> Result<Option<Stop>> {
        let closed = self.apply(caller, meeting, |meeting, clock| {
            meeting.close(capture, reason, figures, clock)
        });
        Ok(closed.await?.meeting.capture(capture)?.stop())
    }
}
