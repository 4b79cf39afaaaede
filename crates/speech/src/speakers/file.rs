//! Finds the utterances of a whole file, by the same steps that a live meeting would take.

use std::sync::Arc;

use ieum_core::Samples;
use ieum_media::MediaFile;
use tokio::task::spawn_blocking;

use super::{Diarizer, Utterance};
use crate::SpeechError;

/// Holds no more audio than one step's. `progress` is told how far into the file it has come.
pub async fn hear_file(
    diarizer: Arc<Diarizer>,
    mut file: MediaFile,
    progress: impl Fn(Samples),
) -> Result<Vec<Utterance>, SpeechError> {
    let stopped = |_| SpeechError::Failed("telling the speakers apart stopped".into());
    let (mut utterances, mut audio, mut position) = (Vec::new(), Vec::new(), Samples::ZERO);
    loop {
        let input = file.fill(&mut audio, Diarizer::STEP).await?;
        let (diarizer, window) = (diarizer.clone(), audio.clone());
        let step = spawn_blocking(move || diarizer.step(&window, position, input));
        let Some(step) = step.await.map_err(stopped)?? else {
            return Ok(utterances);
        };
        utterances.extend(step.found);
        audio.drain(..step.consumed);
        position += Samples(step.consumed as i64);
        progress(position);
    }
}
