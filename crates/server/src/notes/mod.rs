//! Notes and bookmarks on a meeting's timeline.

pub mod actions;
mod handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::list_notes)).routes(routes!(
        handlers::add_note,
        handlers::edit_note,
        handlers::delete_note
    ))
}
