//! Telling another server that a meeting's minutes are ready.

mod actions;
pub mod announce_job;
mod handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::get_webhook, handlers::set_webhook))
}
