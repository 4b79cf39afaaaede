//! Links that let one person join a workspace.

pub mod actions;
mod handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::create_invitation, handlers::list_invitations))
        .routes(routes!(handlers::revoke_invitation))
        .routes(routes!(handlers::accept_invitation))
}

/// Those that need no login or API token.
pub fn public_routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::preview_invitation))
        .routes(routes!(handlers::sign_up))
}
