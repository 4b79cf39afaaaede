//! Workspaces, their preferences and their members.

pub mod actions;
pub mod handlers;
mod members;
pub mod roles;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(
            handlers::create_workspace,
            handlers::get_workspace,
            handlers::change_workspace
        ))
        .routes(routes!(handlers::list_members))
        .routes(routes!(handlers::change_member, handlers::remove_member))
}
