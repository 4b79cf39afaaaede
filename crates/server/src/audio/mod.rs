//! A meeting's stored audio: reading it back, compressing it and deleting it.

pub mod compress_job;
pub mod delete_job;
pub mod handlers;
pub mod objects;
mod reader;
pub mod stretch;
pub mod wav;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::get_meeting_audio, handlers::delete_audio))
        .routes(routes!(handlers::get_audio))
}
