//! Links that let anybody read one meeting's text.

use ieum_core::{CredentialId, MeetingId, Right, UserId};
use ieum_store::{Credential, Grant};

use crate::{
    App,
    access::{authorise, read_meeting},
    accounts::credentials::{Issued, find, issue},
    change::Change,
    error::{Rejection, Result},
    meetings::contents::{Contents, read_contents},
};

pub async fn create(app: &App, caller: UserId, id: MeetingId, name: String) -> Result<Issued> {
    let change = Change::begin(app, caller, id).await?;
    let issued = issue(&change.tx, Grant::Share(id), name, None).await?;
    change.commit().await?;
    Ok(issued)
}

pub async fn list(app: &App, caller: UserId, id: MeetingId) -> Result<Vec<Credential>> {
    let (tx, _) = read_meeting(app, caller, id, Right::Manage).await?;
    Ok(tx.credentials(Grant::Share(id)).await?)
}

pub async fn revoke(app: &App, caller: UserId, id: MeetingId, share: CredentialId) -> Result<()> {
    let change = Change::begin_as(app, caller, id, Right::Manage).await?;
    change.tx.remove_credential(Grant::Share(id), share).await?;
    change.commit().await.map(drop)
}

/// A link shows what its maker sees, so it stops when they leave the workspace.
pub async fn read(app: &App, token: &str) -> Result<Contents> {
    let tx = app.db.read().await?;
    let Some(Credential { grant: Grant::Share(id), .. }) = find(&tx, token).await? else {
        return Err(Rejection::NotFound.into());
    };
    let meeting = tx.meeting(id).await?.ok_or(Rejection::NotFound)?;
    authorise(&tx, meeting.owner(), &meeting, Right::View).await?;
    read_contents(&tx, meeting, &app.durations).await
}
