//! Read-only links to a meeting.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{Attendee, CredentialId, MeetingId, MeetingState, Speaker, Timeline, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions;
use crate::{
    App,
    accounts::keys::{IssuedKey, KeyList, Link, NewKey, created, listed},
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::MeetingPath,
    },
    meetings::contents::Contents,
    minutes::handlers::MeetingMinutes,
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SharePath {
    meeting: MeetingId,
    id: CredentialId,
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
    timeline: Timeline,
    #[schema(required)]
    minutes: Option<MeetingMinutes>,
}

/// Make a link, `/shared#TOKEN`, that lets anybody read the transcript and minutes.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/shares", params(MeetingPath), request_body = NewKey,
    responses((status = CREATED, body = IssuedKey)))]
pub async fn create_share(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<NewKey>,
) -> Result<(StatusCode, Json<IssuedKey>)> {
    actions::create(&app, caller, path.meeting, body.name).await.map(created)
}

/// A meeting's share links.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/shares", params(MeetingPath), responses((status = OK, body = KeyList)))]
pub async fn list_shares(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<KeyList>> {
    actions::list(&app, caller, path.meeting).await.map(listed)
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
#[utoipa::path(post, path = "/api/v1/shared", security(()), request_body = Link, responses((status = OK, body = SharedMeeting)))]
pub async fn read_shared(
    State(app): State<App>,
    Input(link): Input<Link>,
) -> Result<Json<SharedMeeting>> {
    let Contents { meeting, mut timeline, mut minutes, .. } =
        actions::read(&app, &link.token).await?;
    for Attendee { speaker, .. } in &mut timeline.speakers {
        *speaker = Speaker { name: speaker.name.take(), ..Speaker::unnamed(speaker.id) };
    }
    for action in minutes.iter_mut().flat_map(|it| &mut it.stored.minutes.actions) {
        action.owner_id = None;
    }
    Ok(Json(SharedMeeting {
        state: meeting.state(),
        title: meeting.title().to_owned(),
        created_at: meeting.created_at(),
        held_at: meeting.held_at(),
        held_on: meeting.held_on().map(str::to_owned),
        timeline,
        minutes: minutes.map(Into::into),
    }))
}
