//! Read-only links to a meeting.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{CredentialId, MeetingId, MeetingState, Timeline, Timestamp};
use ieum_store::{Credential, ShareTerms};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    actions::{self, NewLink},
    reading::{self, Shared},
};
use crate::{
    App,
    accounts::keys::{Key, key},
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::MeetingPath,
        visitor::Visitor,
    },
    minutes::handlers::MeetingMinutes,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SharePath {
    meeting: MeetingId,
    id: CredentialId,
}

#[derive(Deserialize, ToSchema)]
pub struct NewShare {
    /// To tell it by later.
    #[schema(max_length = 200)]
    name: Option<String>,
    /// False gives the minutes alone. True, if not given.
    transcript: Option<bool>,
    #[schema(min_length = 8, max_length = 1024)]
    password: Option<String>,
    /// It runs out after so many. Without this or `expires_at`, it never does.
    #[schema(minimum = 1, maximum = 3650)]
    days: Option<u32>,
    /// In place of `days`.
    expires_at: Option<Timestamp>,
}

/// A share link and its terms, without its secrets.
#[derive(Serialize, ToSchema)]
pub struct Share {
    #[serde(flatten)]
    key: Key,
    /// It shows the transcript beside the minutes.
    transcript: bool,
    has_password: bool,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedShare {
    #[serde(flatten)]
    share: Share,
    /// The secret. It is not stored, and cannot be shown again.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct ShareList {
    /// Newest first, without those that have run out.
    keys: Vec<Share>,
}

#[derive(Deserialize, ToSchema)]
pub struct OpenShare {
    /// The part of the link after its `#`.
    token: String,
    password: Option<String>,
    /// In place of `password`: the `pass` of an earlier answer.
    pass: Option<String>,
}

/// It has no audio, notes or devices, and of its speakers only the names.
#[derive(Serialize, ToSchema)]
pub struct SharedMeeting {
    title: String,
    state: MeetingState,
    created_at: Timestamp,
    held_at: Timestamp,
    #[schema(required)]
    held_on: Option<String>,
    /// False for an import that was given no date. `held_at` is then that of its upload.
    dated: bool,
    /// Null for a link to the minutes alone, whose items then name no rows and no speakers' ids.
    #[schema(required)]
    timeline: Option<Timeline>,
    #[schema(required)]
    minutes: Option<MeetingMinutes>,
    /// Some of the meeting has no text, so the minutes know nothing of it.
    has_gaps: bool,
    /// For a link with a password: what to send in its place next time, which is quicker.
    #[schema(required)]
    pass: Option<String>,
}

/// Make a link, `/shared#TOKEN`, that lets anybody read the minutes, with or without the transcript.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/shares", params(MeetingPath), request_body = NewShare,
    responses((status = CREATED, body = IssuedShare)))]
pub async fn create_share(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(NewShare { name, transcript, password, days, expires_at }): Input<NewShare>,
) -> Result<(StatusCode, Json<IssuedShare>)> {
    let (name, minutes_only) = (name.unwrap_or_default(), transcript == Some(false));
    let new = NewLink { name, minutes_only, password, days, expires_at };
    let (issued, terms) = actions::create(&app, caller, path.meeting, new).await?;
    let share = share((issued.credential, terms));
    Ok((StatusCode::CREATED, Json(IssuedShare { share, token: issued.secret })))
}

/// A meeting's share links.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/shares", params(MeetingPath), responses((status = OK, body = ShareList)))]
pub async fn list_shares(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<ShareList>> {
    let links = actions::list(&app, caller, path.meeting).await?;
    Ok(Json(ShareList { keys: links.into_iter().map(share).collect() }))
}

/// Revoke a share link.
#[utoipa::path(delete, path = "/api/v1/meetings/{meeting}/shares/{id}", params(SharePath), responses((status = NO_CONTENT)))]
pub async fn revoke_share(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<SharePath>,
) -> Result<StatusCode> {
    actions::revoke(&app, caller, path.meeting, path.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read a shared meeting. A link's token is good for nothing else.
#[utoipa::path(post, path = "/api/v1/shared", security(()), request_body = OpenShare, responses((status = OK, body = SharedMeeting)))]
pub async fn read_shared(
    State(app): State<App>,
    visitor: Visitor,
    Input(OpenShare { token, password, pass }): Input<OpenShare>,
) -> Result<Json<SharedMeeting>> {
    let pass = match password {
        Some(password) => reading::unlock(&app, &token, password, visitor.address).await?,
        None => pass,
    };
    let Shared { meeting, timeline, minutes, has_gaps } =
        reading::read(&app, &token, pass.as_deref()).await?;
    Ok(Json(SharedMeeting {
        state: meeting.state(),
        title: meeting.title().to_owned(),
        created_at: meeting.created_at(),
        held_at: meeting.held_at(),
        held_on: meeting.held_on().map(str::to_owned),
        dated: meeting.is_dated(),
        timeline,
        minutes: minutes.map(Into::into),
        has_gaps,
        pass,
    }))
}

fn share((link, terms): (Credential, ShareTerms)) -> Share {
    let has_password = terms.password_hash.is_some();
    Share { key: key(link), transcript: !terms.minutes_only, has_password }
}
