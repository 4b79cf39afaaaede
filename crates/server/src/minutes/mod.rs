//! The minutes: writing them, and people's edits to them.

pub mod actions;
pub mod dates;
pub mod handlers;
pub mod local_job;
pub mod local_model;
pub mod revisions;
pub mod write_job;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::get_minutes, handlers::edit_minutes))
        .routes(routes!(handlers::tick_action))
        .routes(routes!(handlers::list_revisions))
        .routes(routes!(handlers::regenerate_minutes))
}
