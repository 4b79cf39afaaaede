//! A meeting's events over HTTP.

use std::time::Duration;

use axum::{
    extract::State,
    response::{
        IntoResponse, Response,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures_util::StreamExt;

use super::{actions, streams::MeetingEvent};
use crate::{
    App,
    error::Result,
    http::{
        caller::{Caller, Using},
        extract::Path,
        paths::MeetingPath,
    },
};

/// Well under the minute after which proxies close a quiet connection.
const COMMENT_EVERY: Duration = Duration::from_secs(15);
/// Has nginx pass each event on at once.
const NO_BUFFERING: (&str, &str) = ("x-accel-buffering", "no");
/// A proxy that compresses would hold events back until it has a block's worth.
const NO_COMPRESSION: (&str, &str) = ("cache-control", "no-store, no-transform");

/// Server-sent events that say what of the meeting to fetch again. The first comes at once, and names
/// everything. The stream renews no lease.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/events", params(MeetingPath),
    responses((status = OK, body = MeetingEvent, content_type = "text/event-stream")))]
pub async fn get_events(
    State(app): State<App>,
    Caller(caller): Caller,
    Using(credential): Using,
    Path(path): Path<MeetingPath>,
) -> Result<Response> {
    let events = actions::open(&app, caller, credential, path.meeting).await?;
    let events = Sse::new(events.map(|event| Event::default().json_data(event)))
        .keep_alive(KeepAlive::new().interval(COMMENT_EVERY));
    Ok(([NO_BUFFERING, NO_COMPRESSION], events).into_response())
}
