//! Meetings that are made from an uploaded file.

mod actions;
pub mod decode_job;
mod handlers;
mod transcript_file;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::begin_import))
        .routes(routes!(handlers::put_part))
        .routes(routes!(handlers::complete_import))
}
