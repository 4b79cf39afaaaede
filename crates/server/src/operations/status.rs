//! Whether speech is being transcribed, and whether the disk is filling up.

use ieum_core::ModelDownload;
use ieum_store::SpeechStatus;

use crate::{App, error::Result, minutes::local_model};

/// About four meetings of the longest kind.
const LOW_DISK_BYTES: u64 = 2_000_000_000;

pub async fn speech_status(app: &App) -> Result<(SpeechStatus, Option<ModelDownload>)> {
    let tx = app.db.read().await?;
    Ok((tx.speech_status().await?, tx.model_download().await?))
}

pub async fn has_minutes_model(app: &App) -> Result<bool> {
    local_model::has_any_model(app, &app.db.read().await?).await
}

/// The language model that some worker is fetching.
pub async fn minutes_download(app: &App) -> Result<Option<ModelDownload>> {
    Ok(app.db.read().await?.local_models().await?.into_iter().find_map(|model| model.download))
}

/// The room that is left for audio, once that is little.
pub fn low_disk(app: &App) -> Option<u64> {
    app.objects.free_bytes().filter(|&free| free < LOW_DISK_BYTES)
}
