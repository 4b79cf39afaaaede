//! The speech engine that the settings name. The embedded one gets ready in the background, while
//! recording already works.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use ieum_server::Recogniser;
use ieum_speech::{Engine, Model, Models, OpenAiEngine, RemoteEngine, Whisper};
use tokio::{sync::watch, task::spawn_blocking, time::sleep};

use crate::{
    settings::{Settings, SpeechApi},
    transcribe::progress::Progress,
};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(60);

pub fn start(settings: &Settings) -> anyhow::Result<watch::Receiver<Recogniser>> {
    let Some(url) = &settings.speech_url else { return embedded(settings) };
    let secret = settings.speech_secret.as_deref();
    let engine: Arc<dyn Engine> = match settings.speech_api {
        SpeechApi::Ieum => {
            Arc::new(RemoteEngine::new(url, secret.context("speech-url needs speech-secret")?)?)
        }
        SpeechApi::Openai => Arc::new(OpenAiEngine::new(url, secret, &settings.speech_model)?),
    };
    Ok(watch::channel(Recogniser::Ready(engine)).1)
}

/// One try at the engine, which waits for a model's download.
pub async fn ready(settings: &Settings) -> anyhow::Result<Arc<dyn Engine>> {
    if settings.speech_url.is_some() {
        return start(settings)?.borrow().engine().context("a service needs no preparing");
    }
    let (unwatched, _) = watch::channel(Recogniser::Unavailable);
    Ok(Arc::new(load(&settings.model, 1, unwatched).await?))
}

pub fn embedded(settings: &Settings) -> anyhow::Result<watch::Receiver<Recogniser>> {
    let (state, recogniser) = watch::channel(Recogniser::Preparing { percent: None });
    let (model, others) = (settings.model.clone(), settings.other_models.clone());
    tokio::spawn(keep_trying(model, others, settings.speech_jobs(), state));
    Ok(recogniser)
}

async fn keep_trying(
    model: Model,
    others: Vec<Model>,
    decoders: usize,
    state: watch::Sender<Recogniser>,
) {
    let mut retry = FIRST_RETRY;
    loop {
        match load(&model, decoders, state.clone()).await {
            Ok(whisper) => {
                tracing::info!(%model, "the speech model is ready");
                let models = Models::new(model, whisper, others, decoders);
                state.send_replace(Recogniser::Ready(Arc::new(models)));
                return;
            }
            Err(error) => {
                tracing::warn!(%error, ?retry, "no speech model yet; audio is kept, and text follows");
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
