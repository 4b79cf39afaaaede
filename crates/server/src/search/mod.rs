//! Search over titles, transcripts, minutes and notes.

mod actions;
mod handlers;
pub mod index;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(handlers::search))
}
