//! A workspace's members and their roles.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Grant, Member, Write};

use super::roles::{lock_as_owner, require_role};
use crate::{
    App,
    error::{Rejection, Result},
};

pub async fn list(app: &App, caller: UserId, id: WorkspaceId) -> Result<Vec<Member>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Member).await?;
    Ok(tx.members(id).await?)
}

pub async fn set_role(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    user: UserId,
    role: Role,
) -> Result<()> {
    let (tx, _) = lock_as_owner(app, caller, id).await?;
    if tx.role(user, id).await?.ok_or(Rejection::NotFound)? == Role::Owner && role != Role::Owner {
        step_down(&tx, id, user).await?;
    }
    tx.set_member(id, user, role).await?;
    Ok(tx.commit().await?)
}

/// For an owner who is about to be one no more.
pub async fn step_down(tx: &Write, id: WorkspaceId, user: UserId) -> Result<()> {
    tx.other_owner(id, user).await?.ok_or(Rejection::LastOwner)?;
    // They could have kept one, to come back in by.
    tx.remove_credentials(Grant::Invitation(id), None).await?;
    Ok(())
}
