//! Getting the speech model ready in the background, while recording already works.

use std::{sync::Arc, time::Duration};

use ieum_server::Recogniser;
use ieum_speech::{Model, Whisper};
use tokio::{sync::watch, task::spawn_blocking, time::sleep};

use crate::transcribe::progress::Progress;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(60);

pub async fn keep_trying(model: Model, decoders: usize, state: watch::Sender<Recogniser>) {
    let mut retry = FIRST_RETRY;
    loop {
        match load(&model, decoders, state.clone()).await {
            Ok(whisper) => {
                tracing::info!(%model, "the speech model is ready");
                state.send_replace(Recogniser::Ready(Arc::new(whisper)));
                return;
            }
            Err(error) => {
                tracing::warn!(%error, ?retry, "no speech model yet: recording works, and text will follow");
                state.send_replace(Recogniser::Unavailable);
            }
        }
        sleep(retry).await;
        retry = LONGEST_RETRY.min(retry * 2);
    }
}

async fn load(
    model: &Model,
    decoders: usize,
    state: watch::Sender<Recogniser>,
) -> anyhow::Result<Whisper> {
    let bar = Progress::new(format!("Preparing the speech model `{model}`"));
    let progress = move |percent| {
        bar.set(percent);
        state.send_replace(Recogniser::Preparing { percent: Some(percent) });
    };
    let weights = ieum_speech::prepare(model, progress).await?;
    Ok(spawn_blocking(move || Whisper::load(&weights, decoders)).await??)
}
