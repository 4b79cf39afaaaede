//! The transcript: writing it, checking it against the voice, correcting it and replacing it.

pub mod actions;
pub mod check_job;
mod clip;
pub mod final_job;
pub mod guesser;
pub mod handlers;
pub mod replacement;
pub mod rows;
pub mod transcribe_job;
mod writing;

use utoipa_axum::{router::OpenApiRouter, routes};

use crate::App;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(handlers::get_timeline))
        .routes(routes!(handlers::get_changes))
        .routes(routes!(handlers::correct_row))
        .routes(routes!(handlers::get_row_audio))
        .routes(routes!(handlers::transcribe_again, handlers::cancel_transcribing_again))
}
