//! Opening, renewing and closing captures over HTTP.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{CaptureId, Changes, CloseReason, DeclaredLength, Open, OpenMode, Stop};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::captures;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Ago, Input, Path, Position},
        paths::CapturePath,
        responses::status_of,
    },
    transcript::handlers::Since,
};

#[derive(Deserialize, ToSchema)]
pub struct OpenCapture {
    /// A name for people to read.
    #[schema(max_length = 100)]
    device: String,
    /// Worked out anew for each attempt.
    started_ms_ago: Ago,
    /// The newest capture, to take over from it even while its lease is live.
    replaces: Option<CaptureId>,
    /// Born closed, for audio whose capture was refused or is over. It overrides `replaces`.
    backlog: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
pub struct CloseCapture {
    reason: CloseReason,
    /// Where the capture ends.
    end: Option<Position>,
    /// How many chunks it has.
    chunks: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct Capture {
    id: CaptureId,
    upload: UploadWay,
    /// Null while it is open.
    #[schema(required)]
    stop: Option<Stop>,
}

/// Where a capture's chunks go.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum UploadWay {
    Server,
    /// Straight to the bucket: reserve, PUT, complete. Through the server works as well.
    Direct,
}

/// Open a capture, which takes the meeting's lease.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/captures/{capture}", params(CapturePath),
    request_body = OpenCapture,
    responses((status = CREATED, body = Capture), (status = OK, body = Capture, description = "It exists already.")))]
pub async fn open_capture(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(CapturePath { meeting, capture: id }): Path<CapturePath>,
    Input(body): Input<OpenCapture>,
) -> Result<(StatusCode, Json<Capture>)> {
    let mode = match (body.backlog, body.replaces) {
        (Some(true), _) => OpenMode::Backlog,
        (_, Some(replaced)) => OpenMode::Replaces(replaced),
        (_, None) => OpenMode::Plain,
    };
    let open = Open { id, device: body.device, started_ago: body.started_ms_ago.0, mode };
    let (written, stop) = captures::open(&app, caller, meeting, open).await?;
    Ok((status_of(written), show(&app, id, stop)))
}

/// Renew the lease, and get the timeline's changes. A closed capture gets 409 with its stop code.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/captures/{capture}/poll", params(CapturePath),
    request_body = Since, responses((status = OK, body = Changes)))]
pub async fn poll_capture(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CapturePath>,
    Input(since): Input<Since>,
) -> Result<Json<Changes>> {
    captures::poll(&app, caller, path.meeting, path.capture, since.cursor()).await.map(Json)
}

/// Close a capture. A close without figures may be followed by one with them.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/captures/{capture}/close", params(CapturePath),
    request_body = CloseCapture, responses((status = OK, body = Capture)))]
pub async fn close_capture(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(CapturePath { meeting, capture: id }): Path<CapturePath>,
    Input(body): Input<CloseCapture>,
) -> Result<Json<Capture>> {
    let declared = DeclaredLength { end: body.end.map(|end| end.0), chunks: body.chunks };
    let stop = captures::close(&app, caller, meeting, id, body.reason, declared).await?;
    Ok(show(&app, id, stop))
}

fn show(app: &App, id: CaptureId, stop: Option<Stop>) -> Json<Capture> {
    let upload = if app.objects.direct().is_some() { UploadWay::Direct } else { UploadWay::Server };
    Json(Capture { id, upload, stop })
}
