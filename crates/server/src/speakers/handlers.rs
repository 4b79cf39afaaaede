//! Speakers and remembered voices over HTTP. No answer holds a voiceprint.

use axum::{Json, body::Bytes, extract::State, http::StatusCode};
use ieum_core::{MeetingId, RowId, Speaker, SpeakerId, UserId};
use serde::Deserialize;
use serde_with::rust::double_option;
use utoipa::{IntoParams, ToSchema};

use super::{
    actions::{self, Identity},
    remembering,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::MeetingPath,
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SpeakerPath {
    meeting: MeetingId,
    speaker: SpeakerId,
}

#[derive(Deserialize, ToSchema)]
pub struct NewSpeaker {
    #[schema(max_length = 100)]
    name: Option<String>,
    /// A member of the meeting's workspace. Without a `name`, theirs is used.
    user_id: Option<UserId>,
}

/// `name` and `user_id` together say who the speaker is, so giving one replaces both. With neither
/// left, the speaker has no name, and gets none from a remembered voice.
#[derive(Deserialize, ToSchema)]
pub struct ChangeSpeaker {
    #[serde(default, with = "double_option")]
    #[schema(value_type = Option<String>, max_length = 100)]
    name: Option<Option<String>>,
    /// A member of the meeting's workspace. If another speaker is that member, the two are merged.
    #[serde(default, with = "double_option")]
    #[schema(value_type = Option<UserId>)]
    user_id: Option<Option<UserId>>,
    /// The speaker who gets all of this one's rows, now and later.
    merge_into: Option<SpeakerId>,
}

#[derive(Deserialize, ToSchema)]
pub struct AssignRows {
    #[schema(max_items = 1000)]
    rows: Vec<RowId>,
    /// With null, they are nobody's.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required)]
    speaker: Option<SpeakerId>,
}

/// Add somebody who was missed.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/speakers", params(MeetingPath), request_body = NewSpeaker,
    responses((status = CREATED, body = Speaker)))]
pub async fn add_speaker(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(NewSpeaker { name, user_id: user }): Input<NewSpeaker>,
) -> Result<(StatusCode, Json<Speaker>)> {
    let speaker = actions::add(&app, caller, path.meeting, Identity { name, user }).await?;
    Ok((StatusCode::CREATED, Json(speaker)))
}

/// Name a speaker, or merge them into another.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}/speakers/{speaker}", params(SpeakerPath), request_body = ChangeSpeaker,
    responses((status = NO_CONTENT)))]
pub async fn change_speaker(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<SpeakerPath>,
    Input(ChangeSpeaker { name, user_id, merge_into }): Input<ChangeSpeaker>,
) -> Result<StatusCode> {
    let who = (name.is_some() || user_id.is_some())
        .then(|| Identity { name: name.flatten(), user: user_id.flatten() });
    actions::edit(&app, caller, path.meeting, path.speaker, who, merge_into).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Give several speech rows to one speaker.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}/rows", params(MeetingPath), request_body = AssignRows,
    responses((status = NO_CONTENT)))]
pub async fn assign_rows(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<AssignRows>,
) -> Result<StatusCode> {
    actions::assign(&app, caller, path.meeting, &body.rows, body.speaker).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Say that a speaker is the caller, and have that voice remembered. For any member who sees the
/// meeting.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/speakers/{speaker}/claim", params(SpeakerPath),
    responses((status = NO_CONTENT)))]
pub async fn claim_speaker(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<SpeakerPath>,
) -> Result<StatusCode> {
    remembering::claim(&app, caller, path.meeting, path.speaker).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Have the caller's voice remembered, from up to 60 s of 16 kHz mono 16-bit little-endian audio. The
/// audio is not stored.
#[utoipa::path(put, path = "/api/v1/me/voice", request_body(content(("application/octet-stream"))),
    responses((status = NO_CONTENT)))]
pub async fn remember_voice(
    State(app): State<App>,
    Caller(caller): Caller,
    audio: Bytes,
) -> Result<StatusCode> {
    remembering::read_aloud(&app, caller, &audio).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete the caller's remembered voice.
#[utoipa::path(delete, path = "/api/v1/me/voice", responses((status = NO_CONTENT)))]
pub async fn forget_voice(State(app): State<App>, Caller(caller): Caller) -> Result<StatusCode> {
    remembering::forget(&app, caller).await?;
    Ok(StatusCode::NO_CONTENT)
}
