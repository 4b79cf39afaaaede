//! All of a meeting's text at once, for exports, share links and the minutes.

use ieum_core::{Credits, Durations, Layout, Meeting, MeetingId, Note, Right, Timeline, UserId};
use ieum_store::Read;

use crate::{
    App,
    access::read_meeting,
    error::Result,
    minutes::revisions::{AnnotatedMinutes, read_minutes},
    notes::actions::placed_notes,
};

/// All of a meeting's text.
pub struct Contents {
    pub meeting: Meeting,
    /// Not for share links: a person with no name goes by the start of their email address.
    pub credits: Credits,
    pub timeline: Timeline,
    pub notes: Vec<Note>,
    pub minutes: Option<AnnotatedMinutes>,
}

pub async fn get(app: &App, caller: UserId, id: MeetingId) -> Result<Contents> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    read_contents(&tx, meeting, &app.durations).await
}

pub async fn read_contents(tx: &Read, meeting: Meeting, durations: &Durations) -> Result<Contents> {
    let layout = Layout::of(&meeting, durations);
    Ok(Contents {
        credits: tx.credits(&[meeting.id()]).await?.into_values().next().unwrap_or_default(),
        timeline: layout.timeline(tx.speech(meeting.id(), meeting.speech_discarded()).await?),
        notes: placed_notes(tx, meeting.id(), &layout).await?,
        minutes: read_minutes(tx, &meeting, None, durations).await?,
        meeting,
    })
}
