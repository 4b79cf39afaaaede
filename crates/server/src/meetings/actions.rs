//! Creating and changing meetings.

use ieum_core::{
    Choices, Event, EventId, Language, Meeting, MeetingId, Millis, Right, UserId, WorkspaceId,
    Written,
};
use ieum_documents::MeetingDate;
use ieum_store::{EntryKind, Grant};

use super::{
    held,
    transfer::{self, Transfer},
};
use crate::{
    App,
    access::{authorise, read_meeting},
    change::{Change, Snapshot},
    error::{Rejection, Result},
    search::index::entry,
    speakers::{actions::are_labelled, names::tidy_invitees},
    validation::{MAX_NAME_CHARS, check_text},
};

pub struct NewMeeting {
    pub title: String,
    pub tags: Option<Vec<String>>,
    /// The workspace's, if not given. With none, it is detected.
    pub language: Option<Option<Language>>,
    /// The first that the caller joined, if not given.
    pub workspace: Option<WorkspaceId>,
    /// The caller, if not given.
    pub owner: Option<UserId>,
    pub event: Option<EventId>,
    pub invitees: Vec<String>,
    pub backlog: bool,
    pub private: Option<bool>,
    pub keep_audio_days: Option<u32>,
    pub held: Option<MeetingDate>,
}

/// What is not given stays as it is.
#[derive(Clone, Default, PartialEq)]
pub struct MeetingEdit {
    pub transfer: Transfer,
    pub title: Option<String>,
    /// The title as the caller read it.
    pub base_title: Option<String>,
    pub tags: Option<Vec<String>>,
    pub base_tags: Option<Vec<String>>,
    pub private: Option<bool>,
    /// If not given, they are revoked by a move, and by handing a private meeting over.
    pub revoke_shares: Option<bool>,
    pub keep_audio_days: Option<u32>,
    pub held: Option<MeetingDate>,
}

pub async fn create(
    app: &App,
    caller: UserId,
    id: MeetingId,
    new: NewMeeting,
) -> Result<(Written, Snapshot)> {
    check_text("title", &new.title, MAX_NAME_CHARS)?;
    let invitees = tidy_invitees(&new.invitees)?;
    let tx = app.db.write().await?;
    let owner = new.owner.unwrap_or(caller);
    tx.lock_user(owner).await?;
    let clock = tx.clock().await?;
    if let Some(meeting) = tx.meeting(id).await? {
        authorise(&tx, caller, &meeting, Right::View).await?;
        authorise(&tx, caller, &meeting, Right::Deliver).await?;
        let transfer = Transfer { workspace: new.workspace, owner: new.owner };
        let Some(transfer) = transfer.unless_repeated(&meeting) else {
            return Ok((Written::Repeated, Snapshot::of(&tx, meeting).await?));
        };
        drop(tx);
        let NewMeeting { tags, private, keep_audio_days, held, .. } = new;
        let given =
            MeetingEdit { transfer, tags, private, keep_audio_days, held, ..Default::default() };
        return Ok((Written::Repeated, edit(app, caller, id, given).await?));
    }

    let mut workspaces = tx.workspaces_of(caller).await?.into_iter().map(|(id, _)| id);
    let workspace = workspaces.find(|&id| new.workspace.is_none_or(|chosen| chosen == id));
    let workspace = workspace.ok_or(Rejection::NotFound)?;
    if let Some(other) = tx.meeting_in_progress(owner).await?
        && owner == caller
        && !new.backlog
    {
        return Err(Rejection::MeetingInProgress(other).into());
    }
    let NewMeeting { title, language, backlog, keep_audio_days, .. } = new;
    let private = new.private.unwrap_or_default();
    let language = language.unwrap_or(tx.preferences(workspace).await?.language);
    let time_zone = tx.user(caller).await?.and_then(|user| user.time_zone);
    let choices = Choices { title, language, backlog, private, keep_audio_days, time_zone };
    let mut meeting = Meeting::new(id, workspace, caller, choices, clock);
    meeting.set_event(new.event, invitees);
    meeting.set_tags(None, new.tags.unwrap_or_default()).map_err(Rejection::from)?;
    if let Some(date) = new.held {
        held::set(&tx, &mut meeting, date).await?;
    }
    transfer::hand_over(app, &tx, &mut meeting, owner).await?;
    if are_labelled(app, &tx, workspace).await? {
        meeting.start_hearing();
    }
    tx.add_meeting(&meeting).await?;
    let title = (!meeting.title().is_empty()).then(|| entry(None, meeting.title()));
    tx.index(&meeting, EntryKind::Title, title.as_slice()).await?;
    let snapshot = Snapshot::of(&tx, meeting).await?;
    tx.commit().await?;
    Ok((Written::Created, snapshot))
}

pub async fn get(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    let (tx, meeting) = read_meeting(app, caller, id, Right::View).await?;
    Snapshot::of(&tx, meeting).await
}

pub async fn edit(app: &App, caller: UserId, id: MeetingId, edit: MeetingEdit) -> Result<Snapshot> {
    let rest = MeetingEdit { tags: None, base_tags: None, ..edit.clone() };
    let mut change = if edit.tags.is_some() && rest == MeetingEdit::default() {
        Change::begin_as(app, caller, id, Right::Edit).await?
    } else {
        transfer::begin(app, caller, id, edit.transfer).await?
    };
    if let Some(title) = edit.title {
        check_text("title", &title, MAX_NAME_CHARS)?;
        change.meeting.rename(edit.base_title, title)?;
    }
    if let Some(tags) = edit.tags {
        change.meeting.set_tags(edit.base_tags, tags).map_err(Rejection::from)?;
    }
    if let Some(private) = edit.private {
        change.meeting.set_private(private);
    }
    if let Some(days) = edit.keep_audio_days {
        change.meeting.keep_audio(days)?;
    }
    if let Some(date) = edit.held {
        held::set(&change.tx, &mut change.meeting, date).await?;
    }
    // Those who lose sight of it may hold a link: its last workspace's members, or its last owner.
    let is_out_of_sight = change.meeting.events().contains(&Event::Moved)
        || (change.meeting.is_private() && change.meeting.owner() != caller);
    if edit.revoke_shares.unwrap_or(is_out_of_sight) {
        change.tx.remove_credentials(Grant::Share(id), None).await?;
    }
    change.commit_snapshot().await
}

pub async fn end(
    app: &App,
    caller: UserId,
    id: MeetingId,
    ago: Millis,
    keep_audio_days: Option<u32>,
) -> Result<Snapshot> {
    let end = |meeting: &mut Meeting, clock| {
        keep_audio_days.map_or(Ok(()), |days| meeting.keep_audio_at_end(days))?;
        meeting.end(ago, clock, &app.durations)
    };
    Change::apply(app, caller, id, end).await
}

pub async fn give_up_audio(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    Change::apply(app, caller, id, Meeting::give_up_audio).await
}

pub async fn delete(app: &App, caller: UserId, id: MeetingId) -> Result<()> {
    let mut change = Change::begin_as(app, caller, id, Right::Manage).await?;
    change.meeting.delete(change.clock);
    change.commit().await.map(drop)
}
