//! The actions of all meetings in one list. They are ticked off in `minutes`.

pub mod actions;
mod handlers;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::list_actions))
}
