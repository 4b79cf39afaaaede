//! A server's sentence model, which is fetched in the background once it is wanted.

use std::{
    path::PathBuf,
    sync::{Arc, Once},
    time::Duration,
};

use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::SentenceModel;

const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(10 * 60);
/// Enough to load it from disk. A download is not waited for.
const WAIT_FOR_LOADING: Duration = Duration::from_secs(5);

/// Cheap to clone.
#[derive(Clone)]
pub struct SentenceLoader(Arc<Shared>);

#[derive(Clone)]
pub enum ModelState {
    Loading,
    Downloading,
    /// It is tried again from time to time.
    Failed,
    Ready(Arc<SentenceModel>),
}

struct Shared {
    folder: Option<PathBuf>,
    started: Once,
    state: watch::Sender<ModelState>,
}

impl SentenceLoader {
    /// Without a folder, the model is downloaded.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let state = watch::Sender::new(ModelState::Loading);
        Self(Arc::new(Shared { folder, started: Once::new(), state }))
    }

    /// With a model that is loaded already.
    pub fn of(model: Arc<SentenceModel>) -> Self {
        let loader = Self::new(None);
        loader.0.started.call_once(|| drop(loader.0.state.send_replace(ModelState::Ready(model))));
        loader
    }

    /// Begins to get the model ready, and waits for it only if that is a matter of seconds.
    pub async fn state(&self) -> ModelState {
        self.0.started.call_once(|| drop(tokio::spawn(self.0.clone().load())));
        let mut state = self.0.state.subscribe();
        let loaded =
            async { state.wait_for(|it| !matches!(it, ModelState::Loading)).await.is_ok() };
        timeout(WAIT_FOR_LOADING, loaded).await.ok();
        self.0.state.borrow().clone()
    }
}

impl ModelState {
    pub fn model(self) -> Option<Arc<SentenceModel>> {
        match self {
            Self::Ready(model) => Some(model),
            _ => None,
        }
    }
}

impl Shared {
    async fn load(self: Arc<Self>) {
        let mut retry = FIRST_RETRY;
        let model = loop {
            let state = self.state.clone();
            let progress = move |_| drop(state.send_replace(ModelState::Downloading));
            match SentenceModel::prepare(self.folder.clone(), progress).await {
                Ok(model) => break model,
                Err(error) => {
                    tracing::warn!(%error, ?retry, "no sentence model; words alone serve")
                }
            }
            self.state.send_replace(ModelState::Failed);
            sleep(retry).await;
            retry = LONGEST_RETRY.min(retry * 2);
        };
        tracing::info!("the sentence model is ready");
        self.state.send_replace(ModelState::Ready(Arc::new(model)));
    }
}
