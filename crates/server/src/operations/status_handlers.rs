//! What the page needs to know about the server.

use axum::{Json, extract::State};
use ieum_core::{Durations, ModelDownload};
use ieum_store::SpeechStatus;
use serde::Serialize;
use utoipa::ToSchema;

use super::status;
use crate::{App, accounts::users, error::Result};

#[derive(Serialize, ToSchema)]
pub struct Config {
    version: &'static str,
    /// There is no account yet.
    setup_needed: bool,
    durations: Durations,
    /// A language model writes the minutes.
    minutes_model: bool,
    /// Speakers are told apart, in the workspaces that allow it.
    speakers: bool,
    /// The speech models that a meeting may be transcribed again with; the first is the default.
    models: Vec<String>,
    /// The name of the identity provider, if there is one.
    #[schema(required)]
    sign_in_with: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Status {
    speech: SpeechStatus,
    /// A model that is being fetched for a final transcript.
    #[schema(required)]
    download: Option<ModelDownload>,
    /// A language model that is being fetched for the minutes.
    #[schema(required)]
    minutes_download: Option<ModelDownload>,
    /// The bytes that are left on the server's disk, once they are few.
    #[schema(required)]
    low_disk_bytes: Option<u64>,
}

/// The server's version and durations.
#[utoipa::path(get, path = "/api/v1/config", security(()), responses((status = OK, body = Config)))]
pub async fn get_config(State(app): State<App>) -> Result<Json<Config>> {
    let setup_needed = users::setup_needed(&app).await?;
    Ok(Json(Config {
        version: env!("CARGO_PKG_VERSION"),
        setup_needed,
        durations: app.durations,
        minutes_model: status::has_minutes_model(&app).await?,
        speakers: app.options.diarizer.is_some(),
        models: app.options.models.clone(),
        sign_in_with: app.options.provider.as_ref().map(|provider| provider.name.clone()),
    }))
}

/// Whether speech is being transcribed. Recording works either way.
#[utoipa::path(get, path = "/api/v1/status", responses((status = OK, body = Status)))]
pub async fn get_status(State(app): State<App>) -> Result<Json<Status>> {
    let (speech, download) = status::speech_status(&app).await?;
    let minutes_download = status::minutes_download(&app).await?;
    Ok(Json(Status { speech, download, minutes_download, low_disk_bytes: status::low_disk(&app) }))
}
