//! Reading a meeting's timeline and minutes.

use ieum_core::{Changes, Cursor, Layout, MeetingId, Row, Timeline, UserId};
use ieum_store::{SpeechStatus, StoredMinutes};

use crate::{
    App,
    change::Right,
    error::{Error, Result},
};

pub struct Record {
    pub stored: StoredMinutes,
    /// The timeline's rows other than speech, as they are now.
    pub gaps: Vec<Row>,
    pub nothing_heard: bool,
}

impl App {
    pub(crate) async fn timeline(&self, caller: UserId, id: MeetingId) -> Result<Timeline> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        Ok(Layout::of(&meeting, &self.durations).timeline(tx.speech(id, 0).await?))
    }

    pub(crate) async fn changes(
        &self,
        caller: UserId,
        id: MeetingId,
        cursor: Cursor,
    ) -> Result<Changes> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        let layout = Layout::of(&meeting, &self.durations);
        let speech = tx.speech(id, layout.speech_known(&cursor)).await?;
        Ok(layout.changes(&cursor, speech))
    }

    pub(crate) async fn minutes(&self, caller: UserId, id: MeetingId) -> Result<Record> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        let stored = tx.minutes(id).await?.ok_or(Error::NotReady)?;
        let gaps = Layout::of(&meeting, &self.durations).gaps();
        Ok(Record { stored, gaps, nothing_heard: meeting.nothing_heard() })
    }

    pub(crate) async fn speech_status(&self) -> Result<SpeechStatus> {
        Ok(self.db.read().await?.speech_status().await?)
    }
}
