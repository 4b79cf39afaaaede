//! Signing in through an OpenID Connect provider.

mod handlers;
pub mod identities;
pub mod provider;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::disconnect_provider))
}

/// Those that need no login or API token.
pub fn public_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::begin_sign_in))
        .routes(routes!(handlers::finish_sign_in))
}
