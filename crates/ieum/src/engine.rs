//! The speech engine that the settings name, and the witness that checks it. They get ready in the
//! background, while recording already works.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::Context;
use ieum_server::{FinalEngine, Recogniser};
use ieum_speech::{
    Decoders, EmbeddedModels, Engine, Listener, Model, OpenAiEngine, Priority, RemoteEngine,
    Segmenter, Witness,
};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use crate::{
    settings::{Settings, SpeechApi},
    transcribe::progress::Progress,
};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(60);
/// After this, text is written without the witness, and checked once it is there.
const WAIT_FOR_WITNESS: Duration = Duration::from_secs(5);

pub fn start(settings: &Settings) -> anyhow::Result<watch::Receiver<Recogniser>> {
    let (state, recogniser) = watch::channel(Recogniser::Preparing { percent: None });
    let (service, embedded) = (service(settings)?, embedded(settings, state.clone()));
    let path = settings.segmentation_model.clone();
    let mut witness = tokio::spawn(async move {
        let meanwhile = "no voice check yet; text is written, and its audio is kept";
        keep_trying(meanwhile, || load_witness(path.clone())).await
    });
    tokio::spawn(async move {
        let engine = match service {
            Some(service) => service,
            None => embedded.await,
        };
        let ready = |witness| Recogniser::Ready(Listener { engine: engine.clone(), witness });
        let witness = match timeout(WAIT_FOR_WITNESS, &mut witness).await {
            Ok(witness) => witness,
            Err(_) => {
                state.send_replace(ready(None));
                witness.await
            }
        };
        state.send_replace(ready(witness.ok()));
    });
    Ok(recogniser)
}

/// One try at the engine, which waits for a model's download.
pub async fn ready(settings: &Settings) -> anyhow::Result<Arc<dyn Engine>> {
    if let Some(service) = service(settings)? {
        return Ok(service);
    }
    let (unwatched, _) = watch::channel(Recogniser::Unavailable);
    load(&settings.model(), 1, unwatched).await
}

/// Resolves once the model is loaded, however many tries that takes. `state` is told of each.
pub fn embedded(
    settings: &Settings,
    state: watch::Sender<Recogniser>,
) -> impl Future<Output = Arc<dyn Engine>> + use<> {
    let (model, others) = (settings.model(), settings.other_models.clone());
    let decoders = settings.speech_jobs();
    async move {
        let attempt = || async {
            let loaded = load(&model, decoders, state.clone()).await;
            loaded.inspect_err(|_| drop(state.send_replace(Recogniser::Unavailable)))
        };
        let engine =
            keep_trying("no speech model yet; audio is kept, and text follows", attempt).await;
        tracing::info!(%model, "the speech model is ready");
        Arc::new(EmbeddedModels::new(model, engine, others, decoders)) as _
    }
}

/// It loads nothing until a meeting needs it.
pub fn final_engine(settings: &Settings) -> Option<FinalEngine> {
    let (model, (told, download)) = (settings.final_model()?, watch::channel(None));
    let decoders = Decoders { count: settings.speech_jobs(), priority: Priority::Idle };
    let engine = model.fits_in_memory().then(|| model.engine(decoders, told));
    Some(FinalEngine { engine, download, wait: settings.final_wait })
}

/// From the file that the settings name, or else from the hub.
pub async fn load_witness(path: Option<PathBuf>) -> anyhow::Result<Arc<dyn Witness>> {
    Ok(Arc::new(Segmenter::prepare(path).await?))
}

fn service(settings: &Settings) -> anyhow::Result<Option<Arc<dyn Engine>>> {
    let Some(url) = &settings.speech_url else { return Ok(None) };
    let secret = settings.speech_secret.as_deref();
    Ok(Some(match settings.speech_api {
        SpeechApi::Ieum => {
            Arc::new(RemoteEngine::new(url, secret.context("speech-url needs speech-secret")?)?)
        }
        SpeechApi::Openai => Arc::new(OpenAiEngine::new(url, secret, &settings.speech_model)?),
    }))
}

async fn keep_trying<T, F>(meanwhile: &str, attempt: impl Fn() -> F) -> T
where
    F: Future<Output = anyhow::Result<T>>,
{
    let mut retry = FIRST_RETRY;
    loop {
        match attempt().await {
            Ok(loaded) => return loaded,
            Err(error) => tracing::warn!(%error, ?retry, "{meanwhile}"),
        }
        sleep(retry).await;
        retry = LONGEST_RETRY.min(retry * 2);
    }
}

async fn load(
    model: &Model,
    decoders: usize,
    state: watch::Sender<Recogniser>,
) -> anyhow::Result<Arc<dyn Engine>> {
    let bar = Progress::new(format!("Preparing the speech model `{model}`"));
    let progress = move |percent| {
        bar.set(percent);
        state.send_replace(Recogniser::Preparing { percent: Some(percent) });
    };
    Ok(ieum_speech::load(model, decoders, progress).await?)
}
