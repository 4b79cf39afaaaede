//! A meeting as files: its text in several formats, and its audio.

use axum::{
    body::Body,
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use http_range_header::parse_range_header;
use ieum_core::Language;
use ieum_documents::{Document, Format};
use jiff::{fmt::temporal::DateTimeParser, tz::TimeZone};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tokio::task::spawn_blocking;
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::Caller,
    captures::CapturePath,
    extract::{Path, Query},
    meetings::MeetingPath,
};
use crate::{
    App,
    actions::{
        audio::{Sound, Wav},
        reading::Contents,
    },
    error::{Error, Result},
};

/// In Korean, this many characters and an extension still fit a file system's 255 bytes.
const MAX_FILE_NAME_CHARS: usize = 60;
const MAX_TIME_ZONE_BYTES: usize = 100;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Export {
    #[param(inline)]
    format: Format,
    /// Of the headings: Korean for `ko`, and else English. The meeting's, if not given.
    language: Option<Language>,
    #[param(inline)]
    part: Option<ExportPart>,
    /// For the meeting's date: a name such as `Asia/Seoul`, or an offset such as `-05:00`. UTC, if
    /// not given.
    #[param(max_length = 100)]
    time_zone: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ExportPart {
    /// Leaves the transcript out.
    Minutes,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Playback {
    /// Has a browser save the file rather than play it.
    download: Option<bool>,
}

/// The minutes, notes and transcript as a file. Subtitles hold only the transcript.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/export", params(MeetingPath, Export), responses((status = OK, content(("*/*")))))]
pub async fn export_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Query(Export { format, language, part, time_zone }): Query<Export>,
) -> Result<impl IntoResponse> {
    let time_zone = time_zone.as_deref().map(read_time_zone).transpose()?;
    let Contents { meeting, timeline, notes, minutes } = app.contents(caller, path.meeting).await?;
    let name = attachment(&meeting.title, format.extension());
    let write = move || {
        let document = Document {
            title: &meeting.title,
            date: Some(meeting.created_at),
            time_zone: time_zone.as_ref(),
            timeline: &timeline,
            minutes: minutes.as_ref().map(|record| (&record.stored.minutes, record.stored.source)),
            notes: &notes,
            with_transcript: part.is_none(),
            language: language.or(meeting.language).unwrap_or(Language::ENGLISH),
        };
        ieum_documents::export(format, &document)
    };
    Ok((name, [(header::CONTENT_TYPE, format.media_type())], spawn_blocking(write).await?))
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
    let wav = app.wav(caller, path.meeting, Sound::Timeline).await?;
    let name = (playback.download == Some(true)).then(|| attachment(&wav.title, "wav"));
    Ok((name, serve_wav(app, wav, &headers)?))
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
    let wav = app.wav(caller, path.meeting, Sound::Capture(path.capture)).await?;
    serve_wav(app, wav, &headers)
}

/// A request for several ranges gets the whole file, as HTTP allows.
pub fn serve_wav(app: App, wav: Wav, request: &HeaderMap) -> Result<Response> {
    let asked =
        request.get(header::RANGE).and_then(|range| parse_range_header(range.to_str().ok()?).ok());
    let asked =
        asked.map(|ranges| ranges.validate(wav.bytes)).transpose().map_err(|_| Error::BadRange)?;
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
    let bytes = app
        .read_wav(wav, range)
        .inspect_err(|error| tracing::error!(%error, "a download broke off"));
    Ok((status, part, headers, Body::from_stream(bytes)).into_response())
}

fn read_time_zone(name: &str) -> Result<TimeZone> {
    let short = Some(name).filter(|name| name.len() <= MAX_TIME_ZONE_BYTES);
    short.and_then(|name| DateTimeParser::new().parse_time_zone(name).ok()).ok_or_else(|| {
        Error::Invalid(
            "`time_zone` is a name such as Asia/Seoul, or an offset such as -05:00.".into(),
        )
    })
}

fn attachment(title: &str, extension: &str) -> [(HeaderName, String); 1] {
    let words =
        title.split(|c: char| c.is_control() || c.is_whitespace() || r#"/\:*?"<>|"#.contains(c));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    let name: String =
        name.trim_start_matches(['.', ' ']).chars().take(MAX_FILE_NAME_CHARS).collect();
    let name = utf8_percent_encode(if name.is_empty() { "ieum" } else { &name }, NON_ALPHANUMERIC);
    let value =
        format!("attachment; filename=\"ieum.{extension}\"; filename*=UTF-8''{name}.{extension}");
    [(header::CONTENT_DISPOSITION, value)]
}
