//! Telling another server that a meeting's minutes are ready, or posting them to a chat.

mod actions;
mod address;
pub mod announce_job;
pub mod chat;
mod handlers;
mod sending;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::get_webhook, handlers::set_webhook))
        .routes(routes!(handlers::test_webhook))
        .routes(routes!(handlers::get_chat, handlers::post_to_chat))
}
