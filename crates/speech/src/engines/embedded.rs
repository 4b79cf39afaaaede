//! From a model's name to the engine that runs it in this process.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use ieum_core::ModelDownload;
use tokio::{
    sync::{Mutex, watch},
    task::spawn_blocking,
};

use super::{
    on_demand::OnDemand,
    parakeet,
    pool::Decoders,
    team::Team,
    whisper::{judges, readers},
};
use crate::{Engine, Model, SpeechError, prepare};

/// The Whisper that tells Parakeet's turns from the others. It hears everything, so it is small.
const JUDGE: &str = "base";
/// The Whispers that read those others.
const BESIDE_PARAKEET: &str = "small";
const BEST_WHISPER: &str = "large-v3-turbo";
/// What a machine that is sold as having 4 GB reports.
const MEMORY_FOR_AUTO: u64 = 3_500_000_000;

/// The model of a final transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FinalModel {
    /// Parakeet for its languages, and `large-v3-turbo` for the rest.
    Auto,
    Named(Model),
}

/// [`prepare`]s all that `model` needs, and starts so many `decoders` on it. It then stays loaded.
pub async fn load(
    model: &Model,
    decoders: usize,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<Arc<dyn Engine>, SpeechError> {
    let (decoders, progress) = (Decoders::behind_requests(decoders), Arc::new(progress));
    let part = |from: u8, to: u8| {
        let progress = progress.clone();
        move |percent| progress(from + (u16::from(to - from) * u16::from(percent) / 100) as u8)
    };
    if !model.is_parakeet() {
        return Ok(Arc::new(Team::of(held(model, readers, decoders, part(0, 100)).await?)));
    }
    let judge = held(&size(JUDGE), judges, decoders, part(0, 8)).await?;
    let others = held(&size(BESIDE_PARAKEET), readers, decoders, part(8, 33)).await?;
    let parakeet = held(model, parakeet::readers, decoders, part(33, 100)).await?;
    Ok(Arc::new(Team::with_parakeet(others, judge, parakeet)))
}

impl Model {
    /// All that [`load`] prepares for it.
    pub fn team(&self) -> Vec<Self> {
        let others = [JUDGE, BESIDE_PARAKEET].map(size).into_iter().filter(|_| self.is_parakeet());
        [self.clone()].into_iter().chain(others).collect()
    }
}

impl FinalModel {
    /// All that its engine may come to prepare.
    pub fn team(&self) -> Vec<Model> {
        match self {
            Self::Auto => vec![Model::PARAKEET, size(JUDGE), size(BEST_WHISPER)],
            Self::Named(model) => model.team(),
        }
    }

    /// Whether the machine, or the container, has room for it beside the live model. A model that is
    /// named is taken to fit.
    pub fn fits_in_memory(&self) -> bool {
        *self != Self::Auto || ieum_models::total_memory() >= MEMORY_FOR_AUTO
    }

    /// An engine that fetches and loads each model only when some speech needs it. `download` is told
    /// what is being fetched.
    pub fn engine(
        &self,
        decoders: Decoders,
        download: watch::Sender<Option<ModelDownload>>,
    ) -> Arc<dyn Engine> {
        let loader = Arc::new(Loader { decoders, download: Mutex::new(download) });
        let whisper = match self {
            Self::Auto => size(BEST_WHISPER),
            Self::Named(model) if model.is_parakeet() => size(BESIDE_PARAKEET),
            Self::Named(model) => return Arc::new(Team::of(loader.lazy(model.clone(), readers))),
        };
        Arc::new(Team::with_parakeet(
            loader.lazy(whisper, readers),
            loader.lazy(size(JUDGE), judges),
            loader.lazy(Model::PARAKEET, parakeet::readers),
        ))
    }
}

/// Reads a model's file and starts its decoders, which blocks.
type Start<T> = fn(&Path, Decoders) -> Result<T, SpeechError>;

struct Loader {
    decoders: Decoders,
    /// Locked while a model is got ready, so that only one at a time needs room for its download.
    download: Mutex<watch::Sender<Option<ModelDownload>>>,
}

impl Loader {
    fn lazy<T: Send + Sync + 'static>(
        self: &Arc<Self>,
        model: Model,
        start: Start<T>,
    ) -> OnDemand<T> {
        let loader = self.clone();
        OnDemand::new(model, move |model| loader.clone().load(model, start))
    }

    async fn load<T: Send + 'static>(
        self: Arc<Self>,
        model: Model,
        start: Start<T>,
    ) -> Result<Arc<T>, SpeechError> {
        let download = self.download.lock().await;
        let (told, name, bytes) = (download.clone(), model.name(), model.download_bytes());
        let progress = move |percent| {
            told.send_replace(Some(ModelDownload { model: name.clone(), bytes, percent }));
        };
        let file = prepare(&model, progress).await;
        download.send_replace(None);
        started(file?, start, self.decoders).await
    }
}

async fn held<T: Send + Sync + 'static>(
    model: &Model,
    start: Start<T>,
    decoders: Decoders,
    progress: impl Fn(u8) + Send + Sync + 'static,
) -> Result<OnDemand<T>, SpeechError> {
    let loaded = started(prepare(model, progress).await?, start, decoders).await?;
    Ok(OnDemand::held(model.clone(), loaded))
}

async fn started<T: Send + 'static>(
    file: PathBuf,
    start: Start<T>,
    decoders: Decoders,
) -> Result<Arc<T>, SpeechError> {
    let stopped = |_| SpeechError::Failed("the model could not be loaded".into());
    Ok(Arc::new(spawn_blocking(move || start(&file, decoders)).await.map_err(stopped)??))
}

fn size(name: &str) -> Model {
    name.parse().expect("it is one of Whisper's sizes")
}

impl FromStr for FinalModel {
    type Err = SpeechError;

    fn from_str(text: &str) -> Result<Self, SpeechError> {
        if text == "auto" { Ok(Self::Auto) } else { text.parse().map(Self::Named) }
    }
}

impl fmt::Display for FinalModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Named(model) => model.fmt(f),
        }
    }
}
