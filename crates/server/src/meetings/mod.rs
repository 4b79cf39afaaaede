//! A meeting as a whole: creating, renaming, moving, ending and deleting it.

pub mod actions;
pub mod contents;
pub mod handlers;
pub mod held;
pub mod transfer;
pub mod view;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(
            handlers::create_meeting,
            handlers::get_meeting,
            handlers::change_meeting,
            handlers::delete_meeting
        ))
        .routes(routes!(handlers::end_meeting))
}
