//! Importing a file.

use axum::{Json, body::Bytes, extract::State, http::StatusCode};
use ieum_core::{Checksum, MeetingId, PART_BYTES};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path, Query},
        paths::MeetingPath,
    },
    meetings::view::{Meeting, show},
};

#[derive(Deserialize, ToSchema)]
pub struct BeginImport {
    /// For people to read. The format is told from the content.
    #[schema(min_length = 1, max_length = 255)]
    name: String,
    bytes: u64,
}

#[derive(Serialize, ToSchema)]
pub struct ImportPlan {
    /// The size of every part but the last.
    part_bytes: u64,
    /// The parts that have yet to arrive.
    missing: Vec<u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PartPath {
    meeting: MeetingId,
    /// Counts from 0.
    index: u32,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PartQuery {
    sha256: Checksum,
}

/// Say that a new meeting is made from an audio, video or transcript file. Ask again to learn what is still missing.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/import", params(MeetingPath), request_body = BeginImport,
    responses((status = OK, body = ImportPlan)))]
pub async fn begin_import(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
    Input(body): Input<BeginImport>,
) -> Result<Json<ImportPlan>> {
    let missing = actions::begin(&app, caller, path.meeting, body.name, body.bytes).await?;
    Ok(Json(ImportPlan { part_bytes: PART_BYTES, missing }))
}

/// Upload one part of the file.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/import/parts/{index}", params(PartPath, PartQuery),
    request_body(content(("application/octet-stream"))), responses((status = NO_CONTENT)))]
pub async fn put_part(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<PartPath>,
    Query(query): Query<PartQuery>,
    bytes: Bytes,
) -> Result<StatusCode> {
    actions::receive_part(&app, caller, path.meeting, (path.index, query.sha256), bytes).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End the meeting, and have its file read and, if it is audio, transcribed.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/import/complete", params(MeetingPath), responses((status = OK, body = Meeting)))]
pub async fn complete_import(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &actions::complete(&app, caller, path.meeting).await?))
}
