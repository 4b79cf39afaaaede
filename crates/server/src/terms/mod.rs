//! Replacing a name or term throughout a meeting.

mod actions;
mod handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::replace_term))
        .routes(routes!(handlers::suggest_replacement))
}
