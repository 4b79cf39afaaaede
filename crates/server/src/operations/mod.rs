//! Running the server: its status, metrics, stalled work, and checks of its data.

pub mod inventory;
mod job_handlers;
pub mod monitoring;
mod stalled_work;
pub mod status;
mod status_handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(status_handlers::get_status))
        .routes(routes!(job_handlers::list_jobs))
        .routes(routes!(job_handlers::retry_meeting))
}

/// Those that need no login or API token.
pub fn public_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(status_handlers::get_config))
}
