//! Opening a link: whether it still holds, its password, and what it shows.

use std::net::IpAddr;

use hmac::{Hmac, KeyInit, Mac};
use ieum_core::{Attendee, CredentialId, Meeting, Right, Row, RowKind, Speaker, Timeline};
use ieum_store::{Credential, Grant, Read, ShareTerms, StoredMinutes};
use sha2::Sha256;

use crate::{
    App,
    access::authorise,
    accounts::{
        attempts::{Attempt, Target},
        credentials::find,
        passwords,
    },
    error::{Rejection, Result},
    meetings::contents::{Contents, read_contents},
    minutes::revisions::{AnnotatedMinutes, read_minutes},
};

/// What a link's holder gets to see.
pub struct Shared {
    pub meeting: Meeting,
    /// None for a link to the minutes alone.
    pub timeline: Option<Timeline>,
    pub minutes: Option<AnnotatedMinutes>,
    /// Some of the meeting has no text, so the minutes know nothing of it.
    pub has_gaps: bool,
}

/// Checks a link's password, if it has one, and returns the pass that stands for it from then on.
pub async fn unlock(
    app: &App,
    token: &str,
    password: String,
    from: Option<IpAddr>,
) -> Result<Option<String>> {
    let (link, terms, _) = open(&app.db.read().await?, token).await?;
    let Some(hash) = terms.password_hash else { return Ok(None) };
    let attempt = Attempt::begin(app, Target::Link(link), from).await?;
    if !passwords::verify(password, Some(hash.clone())).await? {
        return Err(Rejection::WrongLinkPassword.into());
    }
    attempt.succeeded(app).await?;
    Ok(Some(hex::encode(pass_for(token, &hash).finalize().into_bytes())))
}

pub async fn read(app: &App, token: &str, pass: Option<&str>) -> Result<Shared> {
    let tx = app.db.read().await?;
    let (_, terms, meeting) = open(&tx, token).await?;
    if let Some(hash) = &terms.password_hash {
        let given = pass.and_then(|pass| hex::decode(pass).ok()).unwrap_or_default();
        pass_for(token, hash).verify_slice(&given).map_err(|_| Rejection::PasswordRequired)?;
    }
    if !terms.minutes_only {
        return Ok(whole(read_contents(&tx, meeting, &app.durations).await?));
    }
    let minutes = read_minutes(&tx, &meeting, None, &app.durations).await?;
    let has_gaps = minutes.as_ref().is_some_and(has_gaps);
    let minutes = minutes.map(|minutes| wording(minutes, &meeting));
    Ok(Shared { meeting, timeline: None, minutes, has_gaps })
}

/// A link shows what its maker sees, so it stops when they leave the workspace.
async fn open(tx: &Read, token: &str) -> Result<(CredentialId, ShareTerms, Meeting)> {
    let Some(Credential { id: link, grant: Grant::Share(id), .. }) = find(tx, token).await? else {
        return Err(Rejection::NotFound.into());
    };
    let meeting = tx.meeting(id).await?.ok_or(Rejection::NotFound)?;
    authorise(tx, meeting.owner(), &meeting, Right::View).await?;
    let terms = tx.share_terms(id).await?.remove(&link).ok_or(Rejection::NotFound)?;
    Ok((link, terms, meeting))
}

/// The hash has a random salt, and never leaves the server. So nobody else can make a pass, and none
/// has to be stored.
fn pass_for(token: &str, password_hash: &str) -> Hmac<Sha256> {
    let mac = Hmac::<Sha256>::new_from_slice(password_hash.as_bytes());
    mac.expect("HMAC takes a key of any length").chain_update(token)
}

/// Of the speakers, only the names.
fn whole(Contents { meeting, mut timeline, mut minutes, .. }: Contents) -> Shared {
    for Attendee { speaker, .. } in &mut timeline.speakers {
        *speaker = Speaker { name: speaker.name.take(), ..Speaker::unnamed(speaker.id) };
    }
    for action in minutes.iter_mut().flat_map(|it| &mut it.stored.minutes.actions) {
        action.owner_id = None;
    }
    let has_gaps = minutes.as_ref().is_some_and(has_gaps);
    Shared { meeting, timeline: Some(timeline), minutes, has_gaps }
}

/// Names every field, so that none which is added later goes out unnoticed.
fn wording(minutes: AnnotatedMinutes, meeting: &Meeting) -> AnnotatedMinutes {
    let AnnotatedMinutes { stored, nothing_heard, .. } = minutes;
    let stored = StoredMinutes {
        revision: stored.revision,
        source: stored.source,
        created_at: stored.created_at,
        minutes: stored.minutes.without_references(meeting.minutes_language()),
    };
    AnnotatedMinutes { stored, newer_revision: None, gaps: Vec::new(), nothing_heard }
}

fn has_gaps(minutes: &AnnotatedMinutes) -> bool {
    let is_gap = |row: &Row| row.is_missing() || matches!(row.kind, RowKind::Untranscribed { .. });
    minutes.gaps.iter().any(is_gap)
}
