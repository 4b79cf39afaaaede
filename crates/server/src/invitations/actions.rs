//! Links that let one person join a workspace. They are the only open way to an account.

use ieum_core::{CredentialId, Millis, Role, UserId, WorkspaceId};
use ieum_store::{Credential, Grant, Read, Write};

use crate::{
    App,
    accounts::{
        credentials::{Issued, find, issue},
        users::{add_account, with_password},
    },
    error::{Rejection, Result},
    workspaces::roles::{self, join, require_role},
};

const MAX_DAYS: u32 = 30;

pub async fn create(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    name: String,
    days: u32,
) -> Result<Issued> {
    let (tx, _) = roles::lock_as_owner(app, caller, id).await?;
    if !(1..=MAX_DAYS).contains(&days) {
        return Err(Rejection::field("days", format!("`days` is 1 to {MAX_DAYS}.")).into());
    }
    let lifetime = Millis::seconds(i64::from(days) * 24 * 3600);
    let issued = issue(&tx, Grant::Invitation(id), name, Some(lifetime)).await?;
    tx.commit().await?;
    Ok(issued)
}

pub async fn list(app: &App, caller: UserId, id: WorkspaceId) -> Result<Vec<Credential>> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Owner).await?;
    Ok(tx.credentials(Grant::Invitation(id)).await?)
}

pub async fn revoke(
    app: &App,
    caller: UserId,
    id: WorkspaceId,
    invitation: CredentialId,
) -> Result<()> {
    let (tx, _) = roles::lock_as_owner(app, caller, id).await?;
    tx.remove_credential(Grant::Invitation(id), invitation).await?;
    Ok(tx.commit().await?)
}

/// The name of the workspace that an invitation is to.
pub async fn workspace_name(app: &App, token: &str) -> Result<String> {
    let tx = app.db.read().await?;
    let (workspace, _) = look_up(&tx, token).await?;
    Ok(tx.workspace(workspace).await?.ok_or(Rejection::BadInvitation)?.name)
}

pub async fn accept(app: &App, caller: UserId, token: &str) -> Result<WorkspaceId> {
    let tx = app.db.write().await?;
    let workspace = redeem(&tx, token, caller).await?;
    tx.commit().await?;
    Ok(workspace)
}

pub async fn sign_up(
    app: &App,
    token: &str,
    email: &str,
    password: String,
    name: &str,
) -> Result<UserId> {
    look_up(&app.db.read().await?, token).await?;
    let user = with_password(email, password, name).await?;
    let tx = app.db.write().await?;
    add_account(&tx, &user).await?;
    redeem(&tx, token, user.id).await?;
    tx.commit().await?;
    Ok(user.id)
}

/// A member who opens a link, as to try it, does not use it up.
pub async fn redeem(tx: &Write, token: &str, user: UserId) -> Result<WorkspaceId> {
    let (workspace, id) = look_up(tx, token).await?;
    if tx.role(user, workspace).await?.is_none() {
        if !tx.remove_credential(Grant::Invitation(workspace), id).await? {
            return Err(Rejection::BadInvitation.into());
        }
        join(tx, workspace, user, Role::Member).await?;
    }
    Ok(workspace)
}

pub async fn look_up(tx: &Read, token: &str) -> Result<(WorkspaceId, CredentialId)> {
    match find(tx, token).await? {
        Some(Credential { grant: Grant::Invitation(workspace), id, .. }) => Ok((workspace, id)),
        _ => Err(Rejection::BadInvitation.into()),
    }
}
