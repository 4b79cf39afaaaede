//! Whether speech is being transcribed, and whether the disk is filling up.

use ieum_core::ModelDownload;
use ieum_store::SpeechStatus;

use crate::{App, error::Result};

/// About four meetings of the longest kind.
const LOW_DISK_BYTES: u64 = 2_000_000_000;

pub async fn speech_status(app: &App) -> Result<(SpeechStatus, Option<ModelDownload>)> {
    let tx = app.db.read().await?;
    Ok((tx.speech_status().await?, tx.model_download().await?))
}

/// The room that is left for audio, once that is little.
pub fn low_disk(app: &App) -> Option<u64> {
    app.objects.free_bytes().filter(|&free| free < LOW_DISK_BYTES)
}
