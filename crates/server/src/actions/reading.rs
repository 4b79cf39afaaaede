//! Reading a meeting's text.

use ieum_core::{
    Changes, Cursor, Durations, Layout, Meeting, MeetingId, Note, Right, Row, Timeline, UserId,
};
use ieum_store::{Read, SpeechStatus, StoredMinutes};

use super::notes;
use crate::{App, error::Result};

/// A revision of the minutes, with what code adds to it.
pub struct Record {
    pub stored: StoredMinutes,
    /// A later one that was held back.
    pub newer_revision: Option<i32>,
    /// The timeline's rows other than speech, as they are now.
    pub gaps: Vec<Row>,
    pub nothing_heard: bool,
}

/// All of a meeting's text.
pub struct Contents {
    pub meeting: Meeting,
    pub timeline: Timeline,
    pub notes: Vec<Note>,
    pub minutes: Option<Record>,
}

impl App {
    pub(crate) async fn timeline(&self, caller: UserId, id: MeetingId) -> Result<Timeline> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        Ok(Layout::of(&meeting, &self.durations)
            .timeline(tx.speech(id, meeting.speech_discarded).await?))
    }

    pub(crate) async fn changes(
        &self,
        caller: UserId,
        id: MeetingId,
        cursor: Cursor,
    ) -> Result<Changes> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        changes(&tx, &meeting, cursor, &self.durations).await
    }

    pub(crate) async fn contents(&self, caller: UserId, id: MeetingId) -> Result<Contents> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        contents(&tx, meeting, &self.durations).await
    }

    pub(crate) async fn speech_status(&self) -> Result<SpeechStatus> {
        Ok(self.db.read().await?.speech_status().await?)
    }
}

pub(super) async fn changes(
    tx: &Read,
    meeting: &Meeting,
    cursor: Cursor,
    durations: &Durations,
) -> Result<Changes> {
    let layout = Layout::of(meeting, durations);
    let speech =
        tx.speech(meeting.id, layout.speech_known(&cursor).max(meeting.speech_discarded)).await?;
    Ok(layout.changes(&cursor, speech))
}

pub(crate) async fn contents(
    tx: &Read,
    meeting: Meeting,
    durations: &Durations,
) -> Result<Contents> {
    let layout = Layout::of(&meeting, durations);
    Ok(Contents {
        timeline: layout.timeline(tx.speech(meeting.id, meeting.speech_discarded).await?),
        notes: notes::placed(tx, meeting.id, &layout).await?,
        minutes: record(tx, &meeting, None, durations).await?,
        meeting,
    })
}

pub(super) async fn record(
    tx: &Read,
    meeting: &Meeting,
    revision: Option<i32>,
    durations: &Durations,
) -> Result<Option<Record>> {
    let Some(stored) = tx.minutes(meeting.id, revision).await? else { return Ok(None) };
    let newest = tx.revisions(meeting.id).await?.first().map(|newest| newest.0);
    Ok(Some(Record {
        newer_revision: newest.filter(|&newest| revision.is_none() && newest > stored.revision),
        gaps: Layout::of(meeting, durations).gaps(),
        nothing_heard: meeting.nothing_heard(),
        stored,
    }))
}
