//! The timeline and the minutes.

use axum::{Json, extract::State};
use ieum_core::{Changes, Cursor, MinutesItem, Row, RowKind, Timeline};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::Caller,
    extract::{Path, Query},
    meetings::MeetingPath,
};
use crate::{App, actions::reading::Record, error::Result};

#[derive(Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Since {
    /// The `cursor` of the last answer. Without it, every row is sent.
    after: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct MeetingMinutes {
    summary: Vec<MinutesItem>,
    decisions: Vec<MinutesItem>,
    actions: Vec<MinutesItem>,
    /// The timeline's unrecorded and interrupted rows.
    unrecorded: Vec<Row>,
    /// Audio that the minutes know nothing of.
    untranscribed: Vec<Row>,
    source: MinutesSource,
    /// Counts from 1. Late audio brings a new one.
    revision: i32,
    /// All the audio was listened to, and nobody spoke.
    nothing_heard: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum MinutesSource {
    /// Sentences picked from the transcript.
    Excerpts,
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

/// The newest minutes; 404 `not_ready` before there are any.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/minutes", params(MeetingPath),
    responses((status = OK, body = MeetingMinutes)))]
pub async fn get_minutes(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<MeetingMinutes>> {
    let Record { stored, gaps, nothing_heard } = app.minutes(caller, path.meeting).await?;
    let (unrecorded, mut untranscribed): (Vec<_>, _) = gaps.into_iter().partition(Row::is_missing);
    untranscribed.retain(|row| matches!(row.kind, RowKind::Untranscribed { .. }));
    Ok(Json(MeetingMinutes {
        summary: stored.minutes.summary,
        decisions: stored.minutes.decisions,
        actions: stored.minutes.actions,
        unrecorded,
        untranscribed,
        source: MinutesSource::Excerpts,
        revision: stored.revision,
        nothing_heard,
    }))
}
