//! Playing, downloading and deleting a meeting's audio.

use axum::{
    Json,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use http_range_header::parse_range_header;
use serde::Deserialize;
use utoipa::IntoParams;

use super::wav::{self, Sound, Wav};
use crate::{
    App,
    error::{Rejection, Result},
    http::{
        caller::Caller,
        extract::{Path, Query},
        paths::{CapturePath, MeetingPath},
        responses::attachment,
    },
    meetings::{
        self,
        view::{Meeting, show},
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Playback {
    /// Has a browser save the file rather than play it.
    download: Option<bool>,
}

/// The whole timeline as WAV, with zeros where there is no audio. It takes a `Range`.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/audio", params(MeetingPath, Playback),
    responses((status = OK, content(("audio/wav"))), (status = PARTIAL_CONTENT, content(("audio/wav")))))]
pub async fn get_meeting_audio(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Query(playback): Query<Playback>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let wav = wav::open(&app, caller, path.meeting, Sound::Timeline).await?;
    let name = (playback.download == Some(true)).then(|| attachment(&wav.title, "wav"));
    Ok((name, serve_wav(app, wav, &headers).await?))
}

/// A capture's track as WAV, with zeros for holes. It takes a `Range`.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/captures/{capture}/audio", params(CapturePath),
    responses((status = OK, content(("audio/wav"))), (status = PARTIAL_CONTENT, content(("audio/wav")))))]
pub async fn get_audio(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CapturePath>,
    headers: HeaderMap,
) -> Result<Response> {
    let wav = wav::open(&app, caller, path.meeting, Sound::Capture(path.capture)).await?;
    serve_wav(app, wav, &headers).await
}

/// A request for several ranges gets the whole file, as HTTP allows.
pub async fn serve_wav(app: App, wav: Wav, request: &HeaderMap) -> Result<Response> {
    let asked =
        request.get(header::RANGE).and_then(|range| parse_range_header(range.to_str().ok()?).ok());
    let asked = asked
        .map(|ranges| ranges.validate(wav.bytes))
        .transpose()
        .map_err(|_| Rejection::BadRange)?;
    let (status, range, part) = match asked.as_deref() {
        Some([range]) => {
            let part = format!("bytes {}-{}/{}", range.start(), range.end(), wav.bytes);
            (
                StatusCode::PARTIAL_CONTENT,
                *range.start()..range.end() + 1,
                Some([(header::CONTENT_RANGE, part)]),
            )
        }
        _ => (StatusCode::OK, 0..wav.bytes, None),
    };
    let headers = [
        (header::CONTENT_TYPE, "audio/wav".to_owned()),
        (header::CONTENT_LENGTH, (range.end - range.start).to_string()),
        (header::ACCEPT_RANGES, "bytes".to_owned()),
    ];
    let bytes = wav::read(app, wav, range)
        .await?
        .inspect_err(|error| tracing::error!(%error, "a download broke off"));
    Ok((status, part, headers, Body::from_stream(bytes)).into_response())
}

/// Delete kept audio now. A failed meeting then gets minutes from the text that there is.
#[utoipa::path(delete, path = "/api/v1/meetings/{meeting}/audio", params(MeetingPath),
    responses((status = OK, body = Meeting)))]
pub async fn delete_audio(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &meetings::actions::give_up_audio(&app, caller, path.meeting).await?))
}
