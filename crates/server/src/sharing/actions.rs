//! Making, listing and revoking the links to a meeting.

use ieum_core::{CredentialId, MeetingId, Millis, Right, Timestamp, UserId};
use ieum_store::{Credential, Grant, ShareTerms};

use crate::{
    App,
    access::read_meeting,
    accounts::{
        credentials::{Issued, issue},
        passwords,
    },
    change::Change,
    error::{Rejection, Result},
};

const MAX_LIFETIME: Millis = days(3650);

pub struct NewLink {
    pub name: String,
    pub minutes_only: bool,
    pub password: Option<String>,
    /// At most one of the two.
    pub days: Option<u32>,
    pub expires_at: Option<Timestamp>,
}

pub async fn create(
    app: &App,
    caller: UserId,
    id: MeetingId,
    mut new: NewLink,
) -> Result<(Issued, ShareTerms)> {
    // A hash takes too long to be made under the meeting's lock, or for somebody who has no right.
    read_meeting(app, caller, id, Right::Change).await?;
    let password_hash = match new.password.take() {
        Some(password) => Some(passwords::hash("password", password).await?),
        None => None,
    };
    let terms = ShareTerms { minutes_only: new.minutes_only, password_hash };

    let change = Change::begin(app, caller, id).await?;
    let lifetime = lifetime(&new, change.clock)?;
    let issued = issue(&change.tx, Grant::Share(id), new.name, lifetime).await?;
    change.tx.set_share_terms(id, issued.credential.id, &terms).await?;
    change.commit().await?;
    Ok((issued, terms))
}

pub async fn list(
    app: &App,
    caller: UserId,
    id: MeetingId,
) -> Result<Vec<(Credential, ShareTerms)>> {
    let (tx, _) = read_meeting(app, caller, id, Right::Manage).await?;
    let mut terms = tx.share_terms(id).await?;
    let links = tx.credentials(Grant::Share(id)).await?.into_iter();
    Ok(links.filter_map(|link| terms.remove(&link.id).map(|terms| (link, terms))).collect())
}

pub async fn revoke(app: &App, caller: UserId, id: MeetingId, share: CredentialId) -> Result<()> {
    let change = Change::begin_as(app, caller, id, Right::Manage).await?;
    change.tx.remove_credential(Grant::Share(id), share).await?;
    change.commit().await.map(drop)
}

fn lifetime(new: &NewLink, clock: Timestamp) -> Result<Option<Millis>, Rejection> {
    let (field, lifetime) = match (new.days, new.expires_at) {
        (None, None) => return Ok(None),
        (Some(count), None) => ("days", Some(days(count))),
        (None, Some(at)) => ("expires_at", (at > clock).then(|| at - clock)),
        (Some(_), Some(_)) => ("expires_at", None),
    };
    let detail = "Give either `days` or `expires_at`, for a time within the next ten years.";
    let allowed = lifetime.filter(|&it| it > Millis::ZERO && it <= MAX_LIFETIME);
    allowed.map(Some).ok_or_else(|| Rejection::field(field, detail))
}

const fn days(count: u32) -> Millis {
    Millis::seconds(count as i64 * 24 * 3600)
}
