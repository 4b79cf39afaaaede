//! Creating, listing and changing meetings.

use ieum_core::{
    Language, Meeting, MeetingId, Millis, Refusal, Right, Timestamp, UserId, WorkspaceId, Written,
    merge_value,
};

use ieum_store::{EntryKind, Grant};

use super::{MAX_NAME_CHARS, check_text, search::entry};
use crate::{
    App,
    change::authorise,
    error::{Error, Result},
};

pub struct NewMeeting {
    pub title: String,
    /// The workspace's, if not given. With none, it is detected.
    pub language: Option<Option<Language>>,
    /// The first that the caller joined, if not given.
    pub workspace: Option<WorkspaceId>,
    pub backlog: bool,
    pub private: bool,
    pub keep_audio_days: Option<u32>,
}

/// What is not given stays as it is.
pub struct MeetingEdit {
    pub title: Option<String>,
    /// The title as the caller read it.
    pub base_title: Option<String>,
    pub private: Option<bool>,
    pub revoke_shares: bool,
    pub keep_audio_days: Option<u32>,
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
        check_text("title", &new.title, MAX_NAME_CHARS)?;
        let tx = self.db.write().await?;
        tx.lock_user(caller).await?;
        let clock = tx.clock().await?;
        if let Some(meeting) = tx.meeting(id).await? {
            authorise(&tx, caller, &meeting, Right::Change).await?;
            return Ok((Written::Repeated, Seen { meeting, clock }));
        }

        let mut workspaces = tx.workspaces_of(caller).await?.into_iter().map(|(id, _)| id);
        let workspace = workspaces.find(|&id| new.workspace.is_none_or(|chosen| chosen == id));
        let workspace = workspace.ok_or(Error::NotFound)?;
        if let Some(other) = tx.meeting_in_progress(caller).await?.filter(|_| !new.backlog) {
            return Err(Error::MeetingInProgress(other));
        }
        let NewMeeting { title, language, backlog, private, keep_audio_days, .. } = new;
        let language = language.unwrap_or(tx.preferences(workspace).await?.language);
        let meeting = Meeting {
            title,
            language,
            backlog,
            private,
            keep_audio_days,
            ..Meeting::new(id, workspace, caller, clock)
        };
        tx.add_meeting(&meeting).await?;
        let title = (!meeting.title.is_empty()).then(|| entry(None, &meeting.title));
        tx.index(&meeting, EntryKind::Title, title.as_slice()).await?;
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
        workspace: Option<WorkspaceId>,
        after: Option<(Timestamp, MeetingId)>,
        limit: u64,
    ) -> Result<Vec<Seen>> {
        let tx = self.db.read().await?;
        let clock = tx.clock().await?;
        let meetings = tx.meetings_for(caller, workspace, after, limit).await?;
        Ok(meetings.into_iter().map(|meeting| Seen { meeting, clock }).collect())
    }

    pub(crate) async fn change_meeting(
        &self,
        caller: UserId,
        id: MeetingId,
        edit: MeetingEdit,
    ) -> Result<Seen> {
        let mut change = self.change(caller, id).await?;
        if let Some(title) = edit.title {
            check_text("title", &title, MAX_NAME_CHARS)?;
            merge_value(edit.base_title, &mut change.meeting.title, title)?;
        }
        change.meeting.private = edit.private.unwrap_or(change.meeting.private);
        if let Some(days) = edit.keep_audio_days {
            change.meeting.keep_audio(days)?;
        }
        if edit.revoke_shares {
            change.tx.remove_credentials(Grant::Share(id), None).await?;
        }
        change.seen().await
    }

    pub(crate) async fn end(
        &self,
        caller: UserId,
        id: MeetingId,
        ago: Millis,
        keep_audio_days: Option<u32>,
    ) -> Result<Seen> {
        let end = |meeting: &mut Meeting, clock| {
            keep_audio_days.map_or(Ok(()), |days| meeting.keep_audio_at_end(days))?;
            meeting.end(ago, clock, &self.durations)
        };
        self.apply(caller, id, end).await
    }

    pub(crate) async fn give_up_audio(&self, caller: UserId, id: MeetingId) -> Result<Seen> {
        self.apply(caller, id, Meeting::give_up_audio).await
    }

    pub(crate) async fn delete_meeting(&self, caller: UserId, id: MeetingId) -> Result<()> {
        let mut change = self.change_as(caller, id, Right::Manage).await?;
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
        rule(&mut change.meeting, change.clock)?;
        change.seen().await
    }
}
