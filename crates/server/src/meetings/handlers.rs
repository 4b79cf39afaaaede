//! Creating, changing, ending and deleting meetings over HTTP.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{EventId, Timestamp, UserId, WorkspaceId};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    actions::{self, MeetingEdit, NewMeeting},
    held,
    transfer::Transfer,
    view::{Meeting, show},
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Ago, Input, KeepAudioDays, LanguageChoice, Path},
        paths::MeetingPath,
        responses::status_of,
    },
};

#[derive(Deserialize, ToSchema)]
pub struct CreateMeeting {
    #[schema(max_length = 200)]
    title: Option<String>,
    /// At most 20, of 50 characters each.
    tags: Option<Vec<String>>,
    /// The workspace's, if not given.
    language: Option<LanguageChoice>,
    /// The first that the caller joined, if not given. A meeting that exists is moved there, unless
    /// it was made there.
    workspace_id: Option<WorkspaceId>,
    /// The member who is to own it; the caller, if not given. A meeting that exists is handed to
    /// them, unless it has been handed over before.
    owner_id: Option<UserId>,
    /// The calendar event that it is recorded for.
    event_id: Option<EventId>,
    /// Names of up to 100 characters. They are offered for speakers, and join its vocabulary.
    #[schema(max_items = 100)]
    invitees: Option<Vec<String>>,
    /// For audio that was recorded earlier: outside the rule of one meeting in progress.
    backlog: Option<bool>,
    /// Only the caller sees it.
    private: Option<bool>,
    keep_audio_days: Option<KeepAudioDays>,
    /// When it was held.
    held_at: Option<Timestamp>,
    /// In place of `held_at`, if only the day is known: `YYYY-MM-DD`.
    held_on: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct ChangeMeeting {
    #[schema(max_length = 200)]
    title: Option<String>,
    /// The title as it was read. If it is another by now, the answer is 409.
    base_title: Option<String>,
    /// At most 20, of 50 characters each.
    tags: Option<Vec<String>>,
    /// The tags as they were read, so that those which others have added or removed since stay so.
    base_tags: Option<Vec<String>>,
    private: Option<bool>,
    /// Moves it to another of the caller's workspaces.
    workspace_id: Option<WorkspaceId>,
    /// Hands it to another member.
    owner_id: Option<UserId>,
    /// Revokes all of its share links, which work even for a private meeting. Unless this is false,
    /// a move does so too, as does handing over a private meeting.
    revoke_shares: Option<bool>,
    keep_audio_days: Option<KeepAudioDays>,
    /// When it was held.
    held_at: Option<Timestamp>,
    /// In place of `held_at`, if only the day is known: `YYYY-MM-DD`.
    held_on: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct EndMeeting {
    ended_ms_ago: Option<Ago>,
    keep_audio_days: Option<KeepAudioDays>,
}

/// Create a meeting. It is paused until a capture is opened.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}", params(MeetingPath), request_body = CreateMeeting,
    responses((status = CREATED, body = Meeting), (status = OK, body = Meeting, description = "It exists already.")))]
pub async fn create_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<CreateMeeting>,
) -> Result<(StatusCode, Json<Meeting>)> {
    let new = NewMeeting {
        title: body.title.unwrap_or_default(),
        tags: body.tags,
        language: body.language.map(|choice| choice.0),
        private: body.private,
        workspace: body.workspace_id,
        owner: body.owner_id,
        event: body.event_id,
        invitees: body.invitees.unwrap_or_default(),
        backlog: body.backlog.unwrap_or_default(),
        keep_audio_days: body.keep_audio_days.map(|days| days.0),
        held: held::given(body.held_at, body.held_on)?,
    };
    let (written, snapshot) = actions::create(&app, caller, path.meeting, new).await?;
    Ok((status_of(written), show(&app, &snapshot)))
}

/// A meeting's present state.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}", params(MeetingPath),
    responses((status = OK, body = Meeting)))]
pub async fn get_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &actions::get(&app, caller, path.meeting).await?))
}

/// Rename, tag, date, move or hand over a meeting, make it private, or choose how long its audio is kept.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}", params(MeetingPath), request_body = ChangeMeeting,
    responses((status = OK, body = Meeting)))]
pub async fn change_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<ChangeMeeting>,
) -> Result<Json<Meeting>> {
    let edit = MeetingEdit {
        title: body.title,
        base_title: body.base_title,
        tags: body.tags,
        base_tags: body.base_tags,
        private: body.private,
        transfer: Transfer { workspace: body.workspace_id, owner: body.owner_id },
        revoke_shares: body.revoke_shares,
        keep_audio_days: body.keep_audio_days.map(|days| days.0),
        held: held::given(body.held_at, body.held_on)?,
    };
    Ok(show(&app, &actions::edit(&app, caller, path.meeting, edit).await?))
}

/// Delete a meeting with its transcript, minutes and audio. A workspace's owner may, too.
#[utoipa::path(delete, path = "/api/v1/meetings/{meeting}", params(MeetingPath),
    responses((status = NO_CONTENT)))]
pub async fn delete_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<StatusCode> {
    actions::delete(&app, caller, path.meeting).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End a meeting: the rest is transcribed, the minutes are written, and the audio is deleted.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/end", params(MeetingPath), request_body = EndMeeting,
    responses((status = OK, body = Meeting)))]
pub async fn end_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<EndMeeting>,
) -> Result<Json<Meeting>> {
    let Ago(ago) = body.ended_ms_ago.unwrap_or_default();
    let keep_audio_days = body.keep_audio_days.map(|days| days.0);
    Ok(show(&app, &actions::end(&app, caller, path.meeting, ago, keep_audio_days).await?))
}
