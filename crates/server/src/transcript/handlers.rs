//! Reading, correcting and replacing the transcript over HTTP.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::Response,
};
use ieum_core::{Changes, Cursor, MeetingId, RowId, SpeakerId, Timeline};
use serde::Deserialize;
use serde_with::rust::double_option;
use utoipa::{IntoParams, ToSchema};

use super::actions::{self, RowEdit};
use crate::{
    App,
    audio::{
        handlers::serve_wav,
        wav::{self, Sound},
    },
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, LanguageChoice, Path, Query},
        paths::MeetingPath,
    },
    meetings::view::{Meeting, show},
};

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
pub struct RowText {
    /// Empty, it removes a speech row or dismisses an unclear one.
    #[schema(max_length = 2000)]
    text: Option<String>,
    /// A speech row's text as it was read. If it is another by now, the answer is 409.
    base_text: Option<String>,
    /// Who said it, for good. With null, it is nobody's.
    #[serde(default, with = "double_option")]
    #[schema(value_type = Option<SpeakerId>)]
    speaker: Option<Option<SpeakerId>>,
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
    actions::timeline(&app, caller, path.meeting).await.map(Json)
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
    actions::changes(&app, caller, path.meeting, since.cursor()).await.map(Json)
}

/// Correct a speech row's text or speaker, or give an unclear row its words.
#[utoipa::path(patch, path = "/api/v1/meetings/{meeting}/rows/{row}", params(RowPath), request_body = RowText, responses((status = NO_CONTENT)))]
pub async fn correct_row(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<RowPath>,
    Input(RowText { text, base_text, speaker }): Input<RowText>,
) -> Result<StatusCode> {
    actions::edit_row(&app, caller, path.meeting, path.row, RowEdit { text, base_text, speaker })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// An unclear row's audio as WAV. It takes a `Range`.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/rows/{row}/audio", params(RowPath),
    responses((status = OK, content(("audio/wav"))), (status = PARTIAL_CONTENT, content(("audio/wav")))))]
pub async fn get_row_audio(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<RowPath>,
    headers: HeaderMap,
) -> Result<Response> {
    let wav = wav::open(&app, caller, path.meeting, Sound::Unclear(path.row)).await?;
    serve_wav(app, wav, &headers).await
}

/// Write a new transcript from the kept audio. The old one stays until the new one is complete, and
/// corrections and citations carry over.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/transcribe", params(MeetingPath), request_body = TranscribeAgain,
    responses((status = OK, body = Meeting)))]
pub async fn transcribe_again(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<TranscribeAgain>,
) -> Result<Json<Meeting>> {
    Ok(show(
        &app,
        &actions::transcribe_again(&app, caller, path.meeting, body.language.0, body.model).await?,
    ))
}

/// Call off a new transcript, or dismiss the news that one failed.
#[utoipa::path(delete, path = "/api/v1/meetings/{meeting}/transcribe", params(MeetingPath),
    responses((status = OK, body = Meeting)))]
pub async fn cancel_transcribing_again(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &actions::cancel_retranscription(&app, caller, path.meeting).await?))
}
