//! Checking and giving a role in a workspace.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Read, Workspace, Write};

use crate::{
    App,
    error::{Rejection, Result},
    validation::check_count,
};

const MAX_WORKSPACES: usize = 100;

/// A transaction that holds the workspace's lock, for one of its owners.
pub async fn lock_as_owner(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
) -> Result<(Write, Workspace)> {
    let tx = app.db.write().await?;
    let workspace = tx.lock_workspace(id).await?.ok_or(Rejection::NotFound)?;
    require_role(&tx, caller, id, Role::Owner).await?;
    Ok((tx, workspace))
}

/// Returns the caller's role, which is at least `needed`. To an outsider, a workspace does not exist.
pub async fn require_role(
    tx: &Read,
    caller: UserId,
    id: WorkspaceId,
    needed: Role,
) -> Result<Role> {
    match tx.role(caller, id).await?.ok_or(Rejection::NotFound)? {
        Role::Member if needed == Role::Owner => Err(Rejection::Forbidden.into()),
        role => Ok(role),
    }
}

pub async fn join(tx: &Write, id: WorkspaceId, user: UserId, role: Role) -> Result<()> {
    check_count(
        "workspaces for a person",
        tx.workspaces_of(user).await?.len() + 1,
        MAX_WORKSPACES,
    )?;
    Ok(tx.set_member(id, user, role).await?)
}
