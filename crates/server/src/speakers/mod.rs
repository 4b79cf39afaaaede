//! Who spoke: telling voices apart, naming speakers, and remembering members' voices.

pub mod actions;
pub mod delete_job;
mod handlers;
pub mod hear_job;
pub mod label_job;
pub mod names;
pub mod remembering;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::add_speaker))
        .routes(routes!(handlers::change_speaker))
        .routes(routes!(handlers::assign_rows))
        .routes(routes!(handlers::claim_speaker))
        .routes(routes!(handlers::remember_voice, handlers::forget_voice))
}
