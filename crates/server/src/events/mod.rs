//! Server-sent events, which tell a meeting's viewers what to fetch again.

mod actions;
mod announcer;
mod handlers;
pub mod streams;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::get_events))
}
