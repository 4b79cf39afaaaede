//! Links that let anybody read one meeting's text.

mod actions;
mod handlers;
mod reading;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::create_share, handlers::list_shares))
        .routes(routes!(handlers::revoke_share))
}

/// Those that need no login or API token.
pub fn public_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::read_shared))
}
