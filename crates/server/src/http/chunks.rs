//! Audio, in and out.

use axum::{
    Json,
    body::{Body, Bytes},
    extract::State,
    http::header,
    response::IntoResponse,
};
use futures_util::{StreamExt, TryStreamExt, stream};
use ieum_core::{BYTES_PER_SAMPLE, CaptureId, Checksum, Chunk, Gap, MeetingId, SAMPLE_RATE, Stop};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    auth::Caller,
    captures::CapturePath,
    extract::{Path, Position, Query},
};
use crate::{App, actions::chunks::Upload, error::Result};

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
    let stop = app.receive_chunk(Upload { caller, meeting, capture, chunk }, audio).await?;
    Ok(Json(Acknowledgement { seq, sha256, stop }))
}

/// A capture's track as WAV, with zeros for holes.
#[utoipa::path(get, path = "/api/v1/meetings/{meeting}/captures/{capture}/audio", params(CapturePath),
    responses((status = OK, content(("audio/wav")))))]
pub async fn get_audio(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CapturePath>,
) -> Result<impl IntoResponse> {
    let (length, samples) = app.track(caller, path.meeting, path.capture).await?;
    let data_bytes = length.0 as usize * BYTES_PER_SAMPLE;
    let head = wav_header(data_bytes as u32);
    let headers = [
        (header::CONTENT_TYPE, "audio/wav".to_owned()),
        (header::CONTENT_LENGTH, (head.len() + data_bytes).to_string()),
    ];
    let samples = samples.inspect_err(|error| tracing::error!(%error, "a download broke off"));
    Ok((headers, Body::from_stream(stream::iter([Ok(head)]).chain(samples))))
}

fn wav_header(data_bytes: u32) -> Bytes {
    let (pcm, channels, sample_bytes) = (1_u16, 1_u16, BYTES_PER_SAMPLE as u16);
    let fields: [&[u8]; _] = [
        b"RIFF",
        &(36 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * u32::from(sample_bytes)).to_le_bytes(),
        &sample_bytes.to_le_bytes(),
        &(sample_bytes * 8).to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat().into()
}
