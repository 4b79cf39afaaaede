//! Moving a meeting to another workspace, and handing it to another member.
//!
//! Whoever gives a person a meeting locks that person first, and so does whoever takes them out of
//! a workspace. So no meeting arrives unseen where its owner is no longer.

use ieum_core::{Meeting, MeetingId, Right, Role, UserId, WorkspaceId};
use ieum_store::Read;

use crate::{
    App,
    access::authorise,
    change::Change,
    error::{Rejection, Result},
    speakers::actions::are_labelled,
    workspaces::roles::require_role,
};

/// What is not given stays as it is.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Transfer {
    pub workspace: Option<WorkspaceId>,
    pub owner: Option<UserId>,
}

impl Transfer {
    /// What a request to create this meeting asks for, if it cannot be a repeat of the one that did.
    /// An outbox sends that until it is answered, and must not undo what happened meanwhile.
    pub fn unless_repeated(self, meeting: &Meeting) -> Option<Self> {
        let known = [meeting.first_workspace(), meeting.workspace()];
        let new = Self {
            workspace: self.workspace.filter(|id| !known.contains(id)),
            owner: self.owner.filter(|&id| id != meeting.owner() && !meeting.was_handed_over()),
        };
        (new != Self::default()).then_some(new)
    }
}

/// Begins a change by the meeting's owner, with this transfer as its first part.
pub async fn begin(
    app: &App,
    caller: UserId,
    id: MeetingId,
    transfer: Transfer,
) -> Result<Change<'_>> {
    let (tx, owner) = (app.db.write().await?, transfer.owner.unwrap_or(caller));
    if transfer != Transfer::default() {
        tx.lock_user(owner).await?;
    }
    let mut change = Change::lock_in(app, tx, id).await?;
    let (tx, meeting) = (&change.tx, &mut change.meeting);
    authorise(tx, caller, meeting, Right::Change).await?;
    if let Some(workspace) = transfer.workspace.filter(|&id| id != meeting.workspace()) {
        require_role(tx, caller, workspace, Role::Member).await?;
        move_to(app, tx, meeting, workspace).await?;
    }
    hand_over(app, tx, meeting, owner).await?;
    Ok(change)
}

/// The caller holds the new owner's lock.
pub async fn hand_over(app: &App, tx: &Read, meeting: &mut Meeting, owner: UserId) -> Result<()> {
    if owner == meeting.owner() {
        return Ok(());
    }
    if tx.role(owner, meeting.workspace()).await?.is_none() {
        let reason = "`owner_id` is no member of the meeting's workspace.";
        return Err(Rejection::field("owner_id", reason).into());
    }
    if meeting.is_in_progress() && tx.meeting_in_progress(owner).await?.is_some() {
        return Err(Rejection::NewOwnerIsBusy.into());
    }
    Ok(meeting.hand_over(owner, tx.clock().await?, &app.durations)?)
}

async fn move_to(app: &App, tx: &Read, meeting: &mut Meeting, id: WorkspaceId) -> Result<()> {
    let (from, to) = (tx.preferences(meeting.workspace()).await?, tx.preferences(id).await?);
    let members = Vec::from_iter(tx.members(id).await?.into_iter().map(|member| member.user));
    meeting.move_to(id, [&from, &to], &members);
    if !to.label_speakers {
        meeting.stop_hearing();
    } else if meeting.ended_at().is_none() && are_labelled(app, tx, id).await? {
        meeting.start_hearing();
    }
    Ok(())
}
