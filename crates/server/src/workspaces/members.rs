//! A workspace's members.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Grant, Member};

use super::roles::require_role;
use crate::{
    App,
    change::Change,
    error::{Rejection, Result},
};

pub async fn list(app: &App, caller: UserId, id: WorkspaceId) -> Result<Vec<Member>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Member).await?;
    Ok(tx.members(id).await?)
}

/// With no role, the member is removed: by an owner, or by themselves.
pub async fn set_role(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
    role: Option<Role>,
) -> Result<()> {
    let tx = app.db.write().await?;
    tx.lock_workspace(id).await?;
    let leaving = caller == user && role.is_none();
    require_role(&tx, caller, id, if leaving { Role::Member } else { Role::Owner }).await?;

    if tx.role(user, id).await?.ok_or(Rejection::NotFound)? == Role::Owner
        && role != Some(Role::Owner)
    {
        if tx.members(id).await?.iter().all(|it| it.user == user || it.role != Role::Owner) {
            return Err(Rejection::LastOwner.into());
        }
        // An owner could have kept one, to come back in by.
        tx.remove_credentials(Grant::Invitation(id), None).await?;
    }
    if let Some(role) = role {
        tx.set_member(id, user, role).await?;
        return Ok(tx.commit().await?);
    }

    // With the person's lock, they cannot start a meeting that this would miss.
    tx.lock_user(user).await?;
    tx.remove_member(id, user).await?;
    tx.remove_shares(user, id).await?;
    let Some(in_progress) = tx.meeting_in_progress(user).await? else {
        return Ok(tx.commit().await?);
    };
    let mut change = Change::lock_in(app, tx, in_progress).await?;
    if change.meeting.workspace() == id {
        change.meeting.owner_left(change.clock, &app.durations);
    }
    change.commit().await.map(drop)
}
