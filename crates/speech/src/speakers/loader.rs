//! A server's diarizer, whose models are fetched in the background once they are wanted.

use std::{
    path::PathBuf,
    sync::{Arc, Once},
    time::Duration,
};

use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::{Diarizer, VoiceModel};
use crate::{Segmenter, SpeechError};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LONGEST_RETRY: Duration = Duration::from_secs(5 * 60);
/// A download is tried this often before audio is heard without the model.
const TRIES_BEFORE_GOING_WITHOUT: u32 = 3;
/// A download that takes longer goes on, and meanwhile audio is heard without the model.
const WAIT_FOR_VOICE_MODEL: Duration = Duration::from_secs(120);

/// Cheap to clone.
#[derive(Clone)]
pub struct DiarizerLoader(Arc<Shared>);

struct Shared {
    segmentation_model: Option<PathBuf>,
    voice_model: Option<PathBuf>,
    started: Once,
    loaded: watch::Sender<Option<Arc<Diarizer>>>,
}

impl DiarizerLoader {
    /// A model with no path is downloaded.
    pub fn new(segmentation_model: Option<PathBuf>, voice_model: Option<PathBuf>) -> Self {
        let (started, loaded) = (Once::new(), watch::Sender::new(None));
        Self(Arc::new(Shared { segmentation_model, voice_model, started, loaded }))
    }

    /// None until the segmentation model is there and the voiceprint model has been tried. If that
    /// failed, the diarizer makes no voiceprints until a later try succeeds.
    pub fn now(&self) -> Option<Arc<Diarizer>> {
        self.0.started.call_once(|| drop(tokio::spawn(self.0.clone().load())));
        self.0.loaded.borrow().clone()
    }

    /// Waits for what [`DiarizerLoader::now`] gives.
    pub async fn ready(&self) -> Arc<Diarizer> {
        let mut loaded = self.0.loaded.subscribe();
        loop {
            if let Some(diarizer) = self.now() {
                return diarizer;
            }
            loaded.changed().await.expect("this holds the sender");
        }
    }
}

impl Shared {
    async fn load(self: Arc<Self>) {
        let prepare = || Segmenter::prepare(self.segmentation_model.clone());
        let segmenter =
            keep_trying("speakers wait for the segmentation model", prepare, |_| ()).await;
        let diarizer = Arc::new(Diarizer::new(Arc::new(segmenter), None));
        let go_without = || drop(self.loaded.send_replace(Some(diarizer.clone())));

        let prepare = || VoiceModel::prepare(self.voice_model.clone(), |_| ());
        let meanwhile = "no voiceprint model; rows are split at turns, and name no speaker";
        let on_failure = |tries| {
            if self.voice_model.is_some() || tries >= TRIES_BEFORE_GOING_WITHOUT {
                go_without();
            }
        };
        let mut trying = std::pin::pin!(keep_trying(meanwhile, prepare, on_failure));
        let model = match timeout(WAIT_FOR_VOICE_MODEL, &mut trying).await {
            Ok(model) => model,
            Err(_) => {
                go_without();
                trying.await
            }
        };
        self.loaded.send_replace(Some(Arc::new(diarizer.with(model))));
    }
}

/// `on_failure` is told how many tries have failed.
async fn keep_trying<T, F>(meanwhile: &str, attempt: impl Fn() -> F, on_failure: impl Fn(u32)) -> T
where
    F: Future<Output = Result<T, SpeechError>>,
{
    let (mut retry, mut tries) = (FIRST_RETRY, 0);
    loop {
        match attempt().await {
            Ok(loaded) => return loaded,
            Err(error) => tracing::warn!(%error, ?retry, "{meanwhile}"),
        }
        tries += 1;
        on_failure(tries);
        sleep(retry).await;
        retry = LONGEST_RETRY.min(retry * 2);
    }
}
