//! The list of meetings: its filters, and what a row tells of each meeting.

pub mod actions;
mod handlers;

pub use actions::days;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::list_meetings))
        .routes(routes!(handlers::list_filters))
}
