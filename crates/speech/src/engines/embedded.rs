//! From a model's name to the engine that runs it in this process.

use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::parakeet::{Files, Parakeet};
use crate::{Engine, Model, SpeechError, Whisper, prepare};

/// The Whisper that tells Parakeet's turns from the others, and the one that reads those others.
const JUDGE: &str = "base";
const BESIDE_PARAKEET: &str = "small";

/// [`prepare`]s all that `model` needs, and starts so many `decoders` on it.
pub async fn load(
    model: &Model,
    decoders: usize,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<Arc<dyn Engine>, SpeechError> {
    if model.is_parakeet() {
        return load_parakeet(&BESIDE_PARAKEET.parse()?, decoders, progress).await;
    }
    let weights = prepare(model, progress).await?;
    start(move || Whisper::load(&weights, decoders)).await
}

/// The engine that has Parakeet read the turns that are known to be in one of its languages, and the
/// Whisper model `others` all the rest.
pub async fn load_parakeet(
    others: &Model,
    decoders: usize,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<Arc<dyn Engine>, SpeechError> {
    let progress = Arc::new(progress);
    let part = |from: u8, to: u8| {
        let progress = progress.clone();
        move |percent| progress(from + (u16::from(to - from) * u16::from(percent) / 100) as u8)
    };
    let files = Files {
        judge: prepare(&JUDGE.parse()?, part(0, 8)).await?,
        others: prepare(others, part(8, 33)).await?,
        parakeet: prepare(&Model::PARAKEET, part(33, 100)).await?,
    };
    start(move || Parakeet::load(&files, decoders)).await
}

async fn start<E: Engine + 'static>(
    load: impl FnOnce() -> Result<E, SpeechError> + Send + 'static,
) -> Result<Arc<dyn Engine>, SpeechError> {
    let stopped = |_| SpeechError::Failed("the model could not be loaded".into());
    Ok(Arc::new(spawn_blocking(load).await.map_err(stopped)??))
}
