//! What every use case needs.

use std::sync::Arc;

use ieum_core::Durations;
use ieum_minutes::MinutesWriter;
use ieum_search::SentenceLoader;
use ieum_speech::DiarizerLoader;
use ieum_store::{Database, ObjectStore};
use ipnet::IpNet;
use reqwest::Url;
use tokio::sync::Mutex;

use crate::{
    ask::{answering::Answering, indexes::IndexCache},
    calendar::fetch::FeedFetcher,
    events::streams::{StreamLimits, Streams},
    metrics::Metrics,
    minutes::local_model::LocalWriter,
    sign_in::provider::Provider,
    transcript::{final_job::FinalEngine, guesser::Guesser},
};

/// Cheap to clone. It holds nothing that must outlive the process.
#[derive(Clone)]
pub struct App {
    pub(crate) db: Database,
    pub(crate) objects: Arc<dyn ObjectStore>,
    pub(crate) durations: Durations,
    pub(crate) options: Arc<Options>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) streams: Arc<Streams>,
    pub(crate) indexes: Arc<IndexCache>,
    pub(crate) answering: Arc<Answering>,
    /// Held while a voice that was read aloud is heard, so that such requests take one core at most.
    pub(crate) reading: Arc<Mutex<()>>,
}

/// What the operator has allowed or connected. By default, nothing.
#[derive(Default)]
pub struct Options {
    /// Writes the minutes. Without one they are excerpts.
    pub chat: Option<MinutesWriter>,
    /// Without `chat`, writes minutes that follow the excerpts.
    pub local_writer: Option<LocalWriter>,
    /// The speech models that a meeting may be transcribed with; the first is the default.
    pub models: Vec<String>,
    /// Writes the transcript that is kept. Without one, the live text is.
    pub final_engine: Option<FinalEngine>,
    /// Spends a free core on the sentence that is being spoken.
    pub guesser: Option<Guesser>,
    /// Tells speakers apart. Without one, nobody is labelled and no voiceprint is made.
    pub diarizer: Option<DiarizerLoader>,
    /// Finds passages by meaning. Without one, words alone serve.
    pub sentence_model: Option<SentenceLoader>,
    /// Signs people in, beside passwords.
    pub provider: Option<Provider>,
    /// Where people reach Ieum, for the link in a chat message.
    pub public_url: Option<Url>,
    /// Webhooks may go to these origins, and nowhere else.
    pub webhook_origins: Vec<Url>,
    /// Fetches people's calendars, from the origins that it allows.
    pub feeds: FeedFetcher,
    /// Whose `X-Forwarded-*` headers are believed.
    pub trusted_proxies: Vec<IpNet>,
    /// This process serves HTTPS itself.
    pub https: bool,
    /// How many event streams may be open.
    pub stream_limits: StreamLimits,
}

impl App {
    pub fn new(db: Database, objects: Arc<dyn ObjectStore>, durations: Durations) -> Self {
        let (options, metrics, streams, indexes, answering, reading) = Default::default();
        Self { db, objects, durations, options, metrics, streams, indexes, answering, reading }
    }

    /// For a server's start: clears the database's files of what was deleted before.
    pub async fn finish_erasing(&self) {
        self.db.finish_erasing().await;
    }

    pub fn with_options(self, options: Options) -> Self {
        Self { options: Arc::new(options), ..self }
    }

    /// For a worker's start: fetches the models that tell speakers apart, before a meeting needs them.
    pub fn prepare_voice_models(&self) {
        self.options.diarizer.as_ref().map(DiarizerLoader::now);
    }

    /// Where a page uploads audio to, if not to the server.
    pub fn upload_origin(&self) -> Option<String> {
        self.objects.direct().map(|direct| direct.origin())
    }

    /// For a server that shuts down: ends every event stream, since none would finish by itself.
    pub fn end_streams(&self) {
        self.streams.shutdown.cancel();
    }
}
