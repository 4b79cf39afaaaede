//! Taking in live audio: captures, their leases and their chunks.

mod capture_handlers;
mod captures;
mod chunk_handlers;
mod chunks;
mod lost_chunks;
mod reservations;
pub mod sweep;
mod upload;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(capture_handlers::open_capture))
        .routes(routes!(capture_handlers::poll_capture))
        .routes(routes!(capture_handlers::close_capture))
        .routes(routes!(chunk_handlers::put_chunk))
        .routes(routes!(chunk_handlers::reserve_chunk))
        .routes(routes!(chunk_handlers::complete_chunk))
}
