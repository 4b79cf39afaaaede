//! The timeline.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{Changes, Cursor, MeetingId, RowId, Timeline};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::Caller,
    extract::{Input, LanguageChoice, Path, Query},
    meetings::MeetingPath,
    views::{Meeting, show},
};
use crate::{App, error::Result};

#[derive(Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Since {
    /// The `cursor` of the last answer. Without it, every row is sent.
    after: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct RowPath {
    meeting: MeetingId,
    row: RowId,
}

#[derive(Deserialize, ToSchema)]
pub struct NewText {
    #[schema(max_length = 2000)]
    pub text: String,
}

#[derive(Deserialize, ToSchema)]
pub struct TranscribeAgain {
    language: LanguageChoice,
    /// One of the configuration's `models`; the default, if not given.
    model: Option<String>,
}

impl Since {
    pub fn cursor(&self) -> Cursor {
        self.after.as_deref().map(Cursor::decode).unwrap_or_default()
    }
}

/// The whole timeline.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/timeline", params(MeetingPath),
    responses((status = OK, body = Timeline)))]
pub async fn get_timeline(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Timeline>> {
    app.timeline(caller, path.meeting).await.map(Json)
}

/// The timeline's changes, for a viewer. It renews no lease.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/changes", params(MeetingPath, Since),
    responses((status = OK, body = Changes)))]
pub async fn get_changes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Query(since): Query<Since>,
) -> Result<Json<Changes>> {
    app.changes(caller, path.meeting, since.cursor()).await.map(Json)
}

/// Correct a speech row.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}/rows/{row}", params(RowPath), request_body = NewText, responses((status = NO_CONTENT)))]
pub async fn correct_row(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<RowPath>,
    Input(body): Input<NewText>,
) -> Result<StatusCode> {
    app.correct_row(caller, path.meeting, path.row, &body.text).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replace the transcript, corrections included, with a new one from the kept audio.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/transcribe", params(MeetingPath), request_body = TranscribeAgain,
    responses((status = OK, body = Meeting)))]
pub async fn transcribe_again(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<TranscribeAgain>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &app.transcribe_again(caller, path.meeting, body.language.0, body.model).await?))
}
