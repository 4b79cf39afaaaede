//! Links that let anybody read one meeting's text.

use ieum_core::{CredentialId, MeetingId, Right, UserId};
use ieum_store::{Credential, Grant};

use super::{
    credentials::{Issued, find, issue},
    reading::{Contents, contents},
};
use crate::{
    App,
    change::authorise,
    error::{Error, Result},
};

impl App {
    pub(crate) async fn share(
        &self,
        caller: UserId,
        id: MeetingId,
        name: String,
    ) -> Result<Issued> {
        let change = self.change(caller, id).await?;
        let issued = issue(&change.tx, Grant::Share(id), name, None).await?;
        change.commit().await?;
        Ok(issued)
    }

    pub(crate) async fn shares(&self, caller: UserId, id: MeetingId) -> Result<Vec<Credential>> {
        let (tx, _) = self.view(caller, id, Right::Manage).await?;
        Ok(tx.credentials(Grant::Share(id)).await?)
    }

    pub(crate) async fn revoke_share(
        &self,
        caller: UserId,
        id: MeetingId,
        share: CredentialId,
    ) -> Result<()> {
        let change = self.change_as(caller, id, Right::Manage).await?;
        change.tx.remove_credential(Grant::Share(id), share).await?;
        change.commit().await.map(drop)
    }

    /// A link shows what its maker sees, so it stops when they leave the workspace.
    pub(crate) async fn shared(&self, token: &str) -> Result<Contents> {
        let tx = self.db.read().await?;
        let Some(Credential { grant: Grant::Share(id), .. }) = find(&tx, token).await? else {
            return Err(Error::NotFound);
        };
        let meeting = tx.meeting(id).await?.ok_or(Error::NotFound)?;
        authorise(&tx, meeting.owner, &meeting, Right::View).await?;
        contents(&tx, meeting, &self.durations).await
    }
}
