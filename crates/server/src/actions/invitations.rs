//! Links that let one person join a workspace. They are the only open way to an account.

use ieum_core::{CredentialId, Millis, Role, UserId, WorkspaceId};
use ieum_store::{Credential, Grant, Read, Write};

use super::{
    accounts::{add_account, with_password},
    credentials::{Issued, find, issue},
    workspaces::{join, require},
};
use crate::{
    App,
    error::{Error, Result},
};

const MAX_DAYS: u32 = 30;

impl App {
    pub(crate) async fn invite(
        &self,
        caller: UserId,
        id: WorkspaceId,
        name: String,
        days: u32,
    ) -> Result<Issued> {
        let (tx, _) = self.manage(caller, id).await?;
        if !(1..=MAX_DAYS).contains(&days) {
            return Err(Error::Invalid(format!("`days` is 1 to {MAX_DAYS}.")));
        }
        let lifetime = Millis::seconds(i64::from(days) * 24 * 3600);
        let issued = issue(&tx, Grant::Invitation(id), name, Some(lifetime)).await?;
        tx.commit().await?;
        Ok(issued)
    }

    pub(crate) async fn invitations(
        &self,
        caller: UserId,
        id: WorkspaceId,
    ) -> Result<Vec<Credential>> {
        let tx = self.db.read().await?;
        require(&tx, caller, id, Role::Owner).await?;
        Ok(tx.credentials(Grant::Invitation(id)).await?)
    }

    pub(crate) async fn revoke_invitation(
        &self,
        caller: UserId,
        id: WorkspaceId,
        invitation: CredentialId,
    ) -> Result<()> {
        let (tx, _) = self.manage(caller, id).await?;
        tx.remove_credential(Grant::Invitation(id), invitation).await?;
        Ok(tx.commit().await?)
    }

    /// The name of the workspace that an invitation is to.
    pub(crate) async fn invited_to(&self, token: &str) -> Result<String> {
        let tx = self.db.read().await?;
        let (workspace, _) = look_up(&tx, token).await?;
        Ok(tx.workspace(workspace).await?.ok_or(Error::BadInvitation)?.name)
    }

    pub(crate) async fn accept_invitation(
        &self,
        caller: UserId,
        token: &str,
    ) -> Result<WorkspaceId> {
        let tx = self.db.write().await?;
        let workspace = redeem(&tx, token, caller).await?;
        tx.commit().await?;
        Ok(workspace)
    }

    pub(crate) async fn sign_up(
        &self,
        token: &str,
        email: &str,
        password: String,
    ) -> Result<UserId> {
        look_up(&self.db.read().await?, token).await?;
        let user = with_password(email, password).await?;
        let tx = self.db.write().await?;
        add_account(&tx, &user).await?;
        redeem(&tx, token, user.id).await?;
        tx.commit().await?;
        Ok(user.id)
    }
}

async fn look_up(tx: &Read, token: &str) -> Result<(WorkspaceId, CredentialId)> {
    match find(tx, token).await? {
        Some(Credential { grant: Grant::Invitation(workspace), id, .. }) => Ok((workspace, id)),
        _ => Err(Error::BadInvitation),
    }
}

/// A member who opens a link, as to try it, does not use it up.
pub(super) async fn redeem(tx: &Write, token: &str, user: UserId) -> Result<WorkspaceId> {
    let (workspace, id) = look_up(tx, token).await?;
    if tx.role(user, workspace).await?.is_none() {
        if !tx.remove_credential(Grant::Invitation(workspace), id).await? {
            return Err(Error::BadInvitation);
        }
        join(tx, workspace, user, Role::Member).await?;
    }
    Ok(workspace)
}
