//! Uploading audio.

use std::collections::BTreeMap;

use axum::{Json, body::Bytes, extract::State};
use ieum_core::{CaptureId, Checksum, Chunk, Gap, MeetingId, Stop};
use ieum_store::UploadUrl;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    chunks,
    reservations::{self, Reserved},
    upload::Upload,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path, Position, Query},
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct ChunkPath {
    meeting: MeetingId,
    capture: CaptureId,
    /// Counts from 0.
    seq: u32,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ChunkQuery {
    start: Position,
    sha256: Checksum,
    /// The cause of a hole before this chunk.
    gap: Option<Gap>,
}

/// The chunk is stored for good, and its sender may delete it.
#[derive(Serialize, ToSchema)]
pub struct Acknowledgement {
    seq: u32,
    sha256: Checksum,
    /// Null while the capture is open.
    #[schema(required)]
    stop: Option<Stop>,
}

#[derive(Deserialize, ToSchema)]
pub struct ReserveChunk {
    start: Position,
    bytes: usize,
    sha256: Checksum,
    gap: Option<Gap>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Reservation {
    /// PUT the chunk to `url` with these headers, and then complete it.
    Upload { url: String, headers: BTreeMap<String, String> },
    /// The server has this chunk already.
    Stored { stored: Acknowledgement },
}

/// Upload a chunk: 16 kHz mono 16-bit little-endian PCM, from one sample to 30 s.
#[utoipa::path(put, path = "/api/v1/meetings/{meeting}/captures/{capture}/chunks/{seq}",
    params(ChunkPath, ChunkQuery), request_body(content(("application/octet-stream"))),
    responses((status = OK, body = Acknowledgement)))]
pub async fn put_chunk(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(ChunkPath { meeting, capture, seq }): Path<ChunkPath>,
    Query(ChunkQuery { start, sha256, gap }): Query<ChunkQuery>,
    audio: Bytes,
) -> Result<Json<Acknowledgement>> {
    let chunk = Chunk { seq, start: start.0, length: Chunk::measure(&audio, sha256)?, sha256, gap };
    let stop = chunks::receive(&app, Upload { caller, meeting, capture, chunk }, audio).await?;
    Ok(Json(Acknowledgement { seq, sha256, stop }))
}

/// Get a URL for uploading a chunk straight to the bucket. A new reservation replaces the old.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/captures/{capture}/chunks/{seq}/reserve",
    params(ChunkPath), request_body = ReserveChunk, responses((status = OK, body = Reservation)))]
pub async fn reserve_chunk(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(ChunkPath { meeting, capture, seq }): Path<ChunkPath>,
    Input(ReserveChunk { start, bytes, sha256, gap }): Input<ReserveChunk>,
) -> Result<Json<Reservation>> {
    let chunk = Chunk { seq, start: start.0, length: Chunk::length_of(bytes)?, sha256, gap };
    Ok(Json(
        match reservations::reserve(&app, Upload { caller, meeting, capture, chunk }).await? {
            Reserved::At(UploadUrl { url, headers, .. }) => Reservation::Upload { url, headers },
            Reserved::Stored(stop) => {
                Reservation::Stored { stored: Acknowledgement { seq, sha256, stop } }
            }
        },
    ))
}

/// Have an uploaded object checked and acknowledged.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/captures/{capture}/chunks/{seq}/complete",
    params(ChunkPath), responses((status = OK, body = Acknowledgement)))]
pub async fn complete_chunk(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(ChunkPath { meeting, capture, seq }): Path<ChunkPath>,
) -> Result<Json<Acknowledgement>> {
    let (sha256, stop) = reservations::complete(&app, caller, meeting, capture, seq).await?;
    Ok(Json(Acknowledgement { seq, sha256, stop }))
}
