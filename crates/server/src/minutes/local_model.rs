//! The language model that a worker runs itself, and whether any process has one.

use ieum_core::{ModelDownload, ModelMinutesFailure};
use ieum_llm::{ChatError, LocalError};
use ieum_minutes::{MinutesError, MinutesWriter};
use ieum_store::Read;
use tokio::sync::watch;

use crate::{App, error::Result};

/// What this process writes minutes with, after the excerpts.
pub struct LocalWriter {
    /// Or why this machine cannot run the model.
    pub writer: Result<MinutesWriter, LocalError>,
    /// The model, while it is being fetched.
    pub download: watch::Receiver<Option<ModelDownload>>,
}

pub fn own_writer(app: &App) -> Option<&MinutesWriter> {
    app.options.local_writer.as_ref()?.writer.as_ref().ok()
}

/// Why this process runs no model, unless it was told not to.
pub fn obstacle(app: &App) -> Option<ModelMinutesFailure> {
    app.options.local_writer.as_ref()?.writer.as_ref().err().map(local_failure)
}

/// Whether this process or a running worker can run a model.
pub async fn is_at_hand(app: &App, tx: &Read) -> Result<bool> {
    Ok(own_writer(app).is_some() || !tx.local_models().await?.is_empty())
}

/// Whether any language model writes the minutes.
pub async fn has_any_model(app: &App, tx: &Read) -> Result<bool> {
    Ok(app.options.chat.is_some() || is_at_hand(app, tx).await?)
}

pub fn failure(error: &MinutesError) -> ModelMinutesFailure {
    match error {
        MinutesError::Chat(ChatError::Local(error)) => local_failure(error),
        _ if error.is_outage() => ModelMinutesFailure::Crashed,
        _ => ModelMinutesFailure::BadReply,
    }
}

fn local_failure(error: &LocalError) -> ModelMinutesFailure {
    match error {
        LocalError::NoProgram => ModelMinutesFailure::NoProgram,
        LocalError::Memory => ModelMinutesFailure::Memory,
        LocalError::NoModel(_) => ModelMinutesFailure::Model,
        LocalError::NotStarted(_) => ModelMinutesFailure::Crashed,
    }
}
