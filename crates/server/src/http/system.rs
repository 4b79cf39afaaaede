//! What the page needs to know about the server.

use axum::{Json, extract::State};
use ieum_core::Durations;
use ieum_store::SpeechStatus;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{App, error::Result};

#[derive(Serialize, ToSchema)]
pub struct Config {
    version: &'static str,
    /// There is no account yet.
    setup_needed: bool,
    durations: Durations,
}

#[derive(Serialize, ToSchema)]
pub struct Status {
    speech: SpeechStatus,
}

/// The server's version and durations.
#[utoipa::path(get, path = "/api/v1/config", security(()), responses((status = OK, body = Config)))]
pub async fn get_config(State(app): State<App>) -> Result<Json<Config>> {
    let setup_needed = app.setup_needed().await?;
    Ok(Json(Config { version: env!("CARGO_PKG_VERSION"), setup_needed, durations: app.durations }))
}

/// Whether speech is being transcribed. Recording works either way.
#[utoipa::path(get, path = "/api/v1/status", responses((status = OK, body = Status)))]
pub async fn get_status(State(app): State<App>) -> Result<Json<Status>> {
    Ok(Json(Status { speech: app.speech_status().await? }))
}
