//! Creating, listing and changing meetings.

use ieum_core::{
    Language, Meeting, MeetingId, Millis, Refusal, Timestamp, UserId, WorkspaceId, Written,
};

use super::check_text;
use crate::{
    App,
    change::{Right, authorise},
    error::{Error, Result},
};

const MAX_TITLE_CHARS: usize = 200;

pub struct NewMeeting {
    pub title: String,
    pub language: Option<Language>,
    /// The caller's own, if not given.
    pub workspace: Option<WorkspaceId>,
    pub backlog: bool,
}

/// A meeting, and the time at which it was so.
pub struct Seen {
    pub meeting: Meeting,
    pub clock: Timestamp,
}

impl App {
    pub(crate) async fn create_meeting(
        &self,
        caller: UserId,
        id: MeetingId,
        new: NewMeeting,
    ) -> Result<(Written, Seen)> {
        check_text("title", &new.title, MAX_TITLE_CHARS)?;
        let tx = self.db.write().await?;
        tx.lock_user(caller).await?;
        let clock = tx.clock().await?;
        if let Some(meeting) = tx.meeting(id).await? {
            authorise(&tx, caller, &meeting, Right::Change).await?;
            return Ok((Written::Repeated, Seen { meeting, clock }));
        }

        let mut workspaces = tx.workspaces_of(caller).await?.into_iter().map(|space| space.id);
        let workspace = workspaces.find(|&id| new.workspace.is_none_or(|chosen| chosen == id));
        let workspace = workspace.ok_or(Error::NotFound)?;
        if let Some(other) = tx.meeting_in_progress(caller).await?.filter(|_| !new.backlog) {
            return Err(Error::MeetingInProgress(other));
        }
        let NewMeeting { title, language, backlog, .. } = new;
        let meeting =
            Meeting { title, language, backlog, ..Meeting::new(id, workspace, caller, clock) };
        tx.add_meeting(&meeting).await?;
        tx.commit().await?;
        Ok((Written::Created, Seen { meeting, clock }))
    }

    pub(crate) async fn meeting(&self, caller: UserId, id: MeetingId) -> Result<Seen> {
        let (tx, meeting) = self.view(caller, id, Right::View).await?;
        Ok(Seen { meeting, clock: tx.clock().await? })
    }

    pub(crate) async fn meetings(
        &self,
        caller: UserId,
        after: Option<(Timestamp, MeetingId)>,
        limit: u64,
    ) -> Result<Vec<Seen>> {
        let tx = self.db.read().await?;
        let clock = tx.clock().await?;
        let meetings = tx.meetings_for(caller, after, limit).await?;
        Ok(meetings.into_iter().map(|meeting| Seen { meeting, clock }).collect())
    }

    pub(crate) async fn rename(
        &self,
        caller: UserId,
        id: MeetingId,
        title: String,
    ) -> Result<Seen> {
        check_text("title", &title, MAX_TITLE_CHARS)?;
        self.apply(caller, id, |meeting, _| {
            meeting.title = title;
            Ok(())
        })
        .await
    }

    pub(crate) async fn end(&self, caller: UserId, id: MeetingId, ago: Millis) -> Result<Seen> {
        self.apply(caller, id, |meeting, clock| meeting.end(ago, clock, &self.durations)).await
    }

    pub(crate) async fn retry(&self, caller: UserId, id: MeetingId) -> Result<Seen> {
        self.apply(caller, id, |meeting, _| {
            meeting.retry();
            Ok(())
        })
        .await
    }

    pub(crate) async fn give_up_audio(&self, caller: UserId, id: MeetingId) -> Result<Seen> {
        self.apply(caller, id, |meeting, _| meeting.give_up_audio()).await
    }

    pub(crate) async fn delete_meeting(&self, caller: UserId, id: MeetingId) -> Result<()> {
        let mut change = self.change(caller, id).await?;
        change.meeting.delete(change.clock);
        change.commit().await.map(drop)
    }

    /// A change that is one rule and nothing else.
    pub(super) async fn apply(
        &self,
        caller: UserId,
        id: MeetingId,
        rule: impl FnOnce(&mut Meeting, Timestamp) -> std::result::Result<(), Refusal>,
    ) -> Result<Seen> {
        let mut change = self.change(caller, id).await?;
        let clock = change.clock;
        rule(&mut change.meeting, clock)?;
        Ok(Seen { meeting: change.commit().await?, clock })
    }
}
