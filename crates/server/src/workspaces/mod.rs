//! Workspaces, their preferences and their members.

pub mod actions;
pub mod handlers;
mod leaving;
mod leaving_handlers;
mod members;
pub mod roles;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(
            handlers::create_workspace,
            handlers::get_workspace,
            handlers::change_workspace,
            handlers::delete_workspace
        ))
        .routes(routes!(handlers::list_members))
        .routes(routes!(handlers::change_member, leaving_handlers::remove_member))
        .routes(routes!(leaving_handlers::preview_removal))
        .routes(routes!(leaving_handlers::list_former_members))
        .routes(routes!(leaving_handlers::delete_left_meetings))
}
