//! A workspace's members.

use ieum_core::{Role, UserId, WorkspaceId};
use ieum_store::{Grant, Member};

use super::workspaces::require;
use crate::{
    App,
    error::{Error, Result},
};

impl App {
    pub(crate) async fn members(&self, caller: UserId, id: WorkspaceId) -> Result<Vec<Member>> {
        let tx = self.db.read().await?;
        require(&tx, caller, id, Role::Member).await?;
        Ok(tx.members(id).await?)
    }

    /// With no role, the member is removed: by an owner, or by themselves.
    pub(crate) async fn set_role(
        &self,
        caller: UserId,
        id: WorkspaceId,
        user: UserId,
        role: Option<Role>,
    ) -> Result<()> {
        let tx = self.db.write().await?;
        tx.lock_workspace(id).await?;
        let leaving = caller == user && role.is_none();
        require(&tx, caller, id, if leaving { Role::Member } else { Role::Owner }).await?;

        if tx.role(user, id).await?.ok_or(Error::NotFound)? == Role::Owner
            && role != Some(Role::Owner)
        {
            if tx.members(id).await?.iter().all(|it| it.user == user || it.role != Role::Owner) {
                return Err(Error::LastOwner);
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
        let mut change = self.lock_in(tx, in_progress).await?;
        if change.meeting.workspace == id {
            change.meeting.owner_left(change.clock, &self.durations);
        }
        change.commit().await.map(drop)
    }
}
