//! Settings. Each is a flag, a variable and a key in a TOML file, in that order of precedence.

mod file;
mod values;

use std::{net::SocketAddr, num::NonZero, path::PathBuf, thread, time::Duration};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum, builder::RangedU64ValueParser, value_parser};
use ieum_core::{Durations, Millis, Queue};
use ieum_llm::{ChatConfig, ModelFile};
use ieum_minutes::MinutesWriter;
use ieum_search::SentenceLoader;
use ieum_server::{
    FeedFetcher, FeedOrigins, Guesser, LocalWriter, Options, Provider, StreamLimits,
};
use ieum_speech::{DiarizerLoader, FinalModel, Model};
use ipnet::IpNet;
use url::Url;

pub use self::file::with_file_defaults;
use self::values::{
    FinalChoice, LocalChoice, SentenceChoice, chunk_length, duration, final_model, local_choice,
    max_recording, network, origin, queue, sentence_choice, url_lifetime,
};
use crate::{engine, local_model};

const LONGEST_GUESS: Duration = Duration::from_millis(1500);
const SERVICE_CONTEXT_TOKENS: u32 = 8192;
/// Keeps a request short enough for two cores, and the model within a machine of 8 GB.
const LOCAL_CONTEXT_TOKENS: u32 = 4096;

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// A TOML file of settings, keyed as the flags are named
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The address to serve on
    #[arg(long, default_value = "127.0.0.1:7420", value_name = "ADDRESS")]
    pub listen: SocketAddr,
    /// Where people reach Ieum, for the links that it prints or posts, and for OpenID Connect
    #[arg(long, value_name = "URL", value_parser = origin)]
    pub public_url: Option<Url>,
    /// Serve HTTPS with this PEM certificate chain
    #[arg(long, value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,
    /// Its PEM key
    #[arg(long, value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
    /// Serve HTTPS with a certificate of Ieum's own making, for a local network
    #[arg(long, default_value = "off", num_args = 0..=1, default_missing_value = "on")]
    pub self_signed: Switch,
    /// Where the database and audio are kept [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A `postgres://` or `sqlite:` URL [default: SQLite in the data folder]
    #[arg(long, value_name = "URL", hide_env_values = true, hide_default_value = true)]
    pub database_url: Option<String>,
    /// `s3://BUCKET/PREFIX`, with the usual AWS_* variables [default: files in the data folder]
    #[arg(long, value_name = "URL")]
    pub store_url: Option<String>,
    /// Where browsers reach the bucket's server, if not at AWS_ENDPOINT_URL
    #[arg(long, value_name = "URL")]
    pub store_public_endpoint: Option<String>,
    /// The model for live text: tiny, base, small, large-v3-turbo, parakeet, a hub id, a folder or a ggml file [default: small]
    #[arg(long)]
    model: Option<Model>,
    /// The model of the transcript that is kept: auto, which picks by language, off, or a model [default: auto; off with --model or --speech-url]
    #[arg(long, value_name = "MODEL", value_parser = final_model)]
    final_model: Option<FinalChoice>,
    /// Whether a free core shows a guess at the sentence that is being spoken
    #[arg(long, default_value = "on")]
    provisional_words: Switch,
    /// Further models that a meeting may be transcribed again with, each loaded on first use
    #[arg(long, value_name = "MODELS", value_delimiter = ',')]
    pub other_models: Vec<Model>,
    /// pyannote's segmentation model as ONNX, which checks the text against the voice [default: it is downloaded]
    #[arg(long, value_name = "FILE")]
    pub segmentation_model: Option<PathBuf>,
    /// Whether to say who spoke; `off` labels nobody and stores no voiceprint
    #[arg(long, default_value = "on")]
    pub speakers: Switch,
    /// CAM++'s checkpoint, which tells voices apart [default: it is downloaded]
    #[arg(long, value_name = "FILE")]
    pub voice_model: Option<PathBuf>,
    /// The model that finds passages by meaning: auto, which downloads it, off, or a folder that has its files
    #[arg(long, default_value = "auto", value_name = "MODEL", value_parser = sentence_choice)]
    sentence_model: SentenceChoice,
    /// Whether the server also transcribes, writes minutes and deletes audio
    #[arg(long, default_value = "on")]
    pub workers: Switch,
    /// The queues that this process's workers take jobs from
    #[arg(long, default_value = "speech,minutes,housekeeping,imports,webhooks", value_delimiter = ',', value_parser = queue())]
    pub queues: Vec<Queue>,
    /// How many windows of speech to work on at once [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = value_parser!(u16).range(1..=256))]
    speech_jobs: Option<u16>,
    /// A service to send speech to [default: the model runs in this process]
    #[arg(long, value_name = "URL")]
    pub speech_url: Option<String>,
    /// What kind of service that is
    #[arg(long, default_value = "ieum", value_name = "API")]
    pub speech_api: SpeechApi,
    /// The speech server's shared secret, or the API's key
    #[arg(long, value_name = "SECRET", hide_env_values = true, hide_default_value = true)]
    pub speech_secret: Option<String>,
    /// The model to ask an OpenAI-compatible service for
    #[arg(long, default_value = "whisper-1", value_name = "NAME")]
    pub speech_model: String,
    /// A language model that Ieum runs for the minutes: auto, off, a GGUF file, or OWNER/REPOSITORY/FILE.gguf on the hub [default: auto; off with --llm-url]
    #[arg(long, value_name = "MODEL", value_parser = local_choice)]
    llm_local: Option<LocalChoice>,
    /// An OpenAI-compatible chat API that writes the minutes instead
    #[arg(long, value_name = "URL")]
    llm_url: Option<String>,
    /// The model to ask it for [default: the one that it lists, if it has no other]
    #[arg(long, value_name = "NAME")]
    llm_model: Option<String>,
    /// Its key
    #[arg(long, value_name = "SECRET", hide_env_values = true, hide_default_value = true)]
    llm_key: Option<String>,
    /// How many tokens the model takes in one request [default: 4096; 8192 with --llm-url]
    #[arg(long, value_name = "TOKENS", value_parser = value_parser!(u32).range(1024..=2_000_000))]
    llm_context: Option<u32>,
    /// An OpenID Connect provider that people may sign in with
    #[arg(long, value_name = "URL")]
    oidc_issuer: Option<String>,
    /// Ieum's client id there
    #[arg(long, value_name = "ID")]
    oidc_client_id: Option<String>,
    /// Its secret
    #[arg(long, value_name = "SECRET", hide_env_values = true, hide_default_value = true)]
    oidc_client_secret: Option<String>,
    /// What the login page calls the provider
    #[arg(long, default_value = "SSO", value_name = "NAME")]
    oidc_name: String,
    /// Whether anybody whom the provider knows gets an account, without an invitation
    #[arg(long, default_value = "off")]
    oidc_sign_up: Switch,
    /// The origins that workspaces may send webhooks to [default: none]
    #[arg(long, value_name = "URLS", value_delimiter = ',', value_parser = origin)]
    webhook_origins: Vec<Url>,
    /// The origins that calendar feeds may be fetched from, or off; `default` stands for Google's, Outlook's and iCloud's
    #[arg(long, default_value = "default", value_name = "URLS")]
    calendar_origins: FeedOrigins,
    /// The addresses or networks of proxies whose X-Forwarded-* headers are believed
    #[arg(long, value_name = "ADDRESSES", value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
    /// How many event streams this process keeps open; viewers beyond that poll
    #[arg(long, default_value_t = StreamLimits::default().per_node, value_name = "COUNT", value_parser = RangedU64ValueParser::<usize>::new().range(0..=10_000))]
    max_streams: usize,
    /// A private address for /metrics, /healthz and /readyz
    #[arg(long, value_name = "ADDRESS")]
    pub metrics_listen: Option<SocketAddr>,
    /// How to write the log on standard error
    #[arg(long, default_value = "text", value_name = "FORMAT")]
    pub log_format: LogFormat,
    /// Serve the app from this folder rather than the built-in one
    #[arg(long, value_name = "DIR")]
    pub app_dir: Option<PathBuf>,

    /// How much audio a recorder sends at a time, 250ms to 30s
    #[arg(long, default_value = "5s", value_name = "DURATION", value_parser = chunk_length)]
    chunk_length: Millis,
    /// How long a silent window keeps others from recording without a takeover
    #[arg(long, default_value = "30s", value_name = "DURATION", value_parser = duration)]
    capture_lease: Millis,
    /// How often the recording page asks for new text
    #[arg(long, default_value = "1500ms", value_name = "DURATION", value_parser = duration)]
    poll_every: Millis,
    /// How long a window may be silent before its meeting shows as interrupted
    #[arg(long, default_value = "10m", value_name = "DURATION", value_parser = duration)]
    interrupt_after: Millis,
    /// How often to look for silent windows and long-paused meetings
    #[arg(long, default_value = "5m", value_name = "DURATION", value_parser = duration)]
    pub sweep_every: Millis,
    /// How long a meeting may stay paused before it is ended
    #[arg(long, default_value = "7d", value_name = "DURATION", value_parser = duration)]
    paused_retention: Millis,
    /// The longest meeting, up to 24h
    #[arg(long, default_value = "4h", value_name = "DURATION", value_parser = max_recording)]
    max_recording: Millis,
    /// How long before that limit the page warns
    #[arg(long, default_value = "5m", value_name = "DURATION", value_parser = duration)]
    limit_warning: Millis,
    /// A longer gap in a microphone's audio counts as sleep
    #[arg(long, default_value = "30s", value_name = "DURATION", value_parser = duration)]
    sleep_after: Millis,
    /// How long audio may go unacknowledged before the page warns
    #[arg(long, default_value = "60s", value_name = "DURATION", value_parser = duration)]
    unsaved_warning: Millis,
    /// How long a microphone may give only zeros before the page warns
    #[arg(long, default_value = "10s", value_name = "DURATION", value_parser = duration)]
    silent_input: Millis,
    /// How long an ended meeting's minutes wait for audio that is on its way
    #[arg(long, default_value = "60s", value_name = "DURATION", value_parser = duration)]
    end_wait: Millis,
    /// How long an ended meeting waits for its final transcript before the live text stands
    #[arg(long, default_value = "30m", value_name = "DURATION", value_parser = duration)]
    pub final_wait: Millis,
    /// How long a job stays with a worker that has stopped answering
    #[arg(long, default_value = "30s", value_name = "DURATION", value_parser = duration)]
    pub job_lease: Millis,
    /// How long a URL for uploading to the bucket is valid, 1s to 1h
    #[arg(long, default_value = "5m", value_name = "DURATION", value_parser = url_lifetime)]
    pub upload_url_lifetime: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SpeechApi {
    /// `ieum speech-server`
    Ieum,
    /// An OpenAI-compatible /v1/audio/transcriptions
    Openai,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Settings {
    pub fn model(&self) -> Model {
        self.model.clone().unwrap_or_else(|| "small".parse().expect("it is one of Whisper's sizes"))
    }

    /// Whoever names a model or a service gets that one's text, unless they ask for more.
    pub fn final_model(&self) -> Option<FinalModel> {
        match &self.final_model {
            Some(FinalChoice(chosen)) => chosen.clone(),
            None => (self.model.is_none() && self.speech_url.is_none()).then_some(FinalModel::Auto),
        }
    }

    pub fn speech_jobs(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.speech_jobs.map_or_else(cores, usize::from)
    }

    pub fn data_dir(&self) -> anyhow::Result<PathBuf> {
        let default = || dirs::data_dir().map(|folder| folder.join("ieum"));
        self.data_dir.clone().or_else(default).context("there is no home folder; give --data-dir")
    }

    pub fn minutes_writer(&self) -> anyhow::Result<Option<MinutesWriter>> {
        let Some(url) = self.llm_url.clone() else { return Ok(None) };
        ensure!(self.local_model().is_none(), "give `llm-url` or `llm-local`, but not both");
        let (model, key) = (self.llm_model.clone(), self.llm_key.clone());
        let context_tokens = self.llm_context.unwrap_or(SERVICE_CONTEXT_TOKENS) as usize;
        Ok(Some(MinutesWriter::new(ChatConfig { url, model, key, context_tokens })?))
    }

    pub fn local_model(&self) -> Option<ModelFile> {
        match &self.llm_local {
            Some(LocalChoice(chosen)) => chosen.clone(),
            None => self.llm_url.is_none().then_some(ModelFile::Auto),
        }
    }

    pub fn local_writer(&self) -> Option<LocalWriter> {
        let context_tokens = self.llm_context.unwrap_or(LOCAL_CONTEXT_TOKENS) as usize;
        Some(local_model::writer(self.local_model()?, context_tokens))
    }

    /// None if it is off, and otherwise its folder, unless it is downloaded.
    pub fn sentence_model(&self) -> Option<Option<PathBuf>> {
        match &self.sentence_model {
            SentenceChoice::Auto => Some(None),
            SentenceChoice::Off => None,
            SentenceChoice::Folder(folder) => Some(Some(folder.clone())),
        }
    }

    pub fn options(&self) -> anyhow::Result<Options> {
        Ok(Options {
            chat: self.minutes_writer()?,
            local_writer: self.local_writer(),
            models: self.models(),
            final_engine: engine::final_engine(self),
            // A service's cores are not known, and its time may be paid for.
            guesser: (self.provisional_words == Switch::On && self.speech_url.is_none())
                .then(|| Guesser::within(LONGEST_GUESS)),
            diarizer: (self.speakers == Switch::On).then(|| {
                DiarizerLoader::new(self.segmentation_model.clone(), self.voice_model.clone())
            }),
            public_url: self.public_url.clone(),
            sentence_model: self.sentence_model().map(SentenceLoader::new),
            webhook_origins: self.webhook_origins.clone(),
            feeds: FeedFetcher::new(self.calendar_origins.clone()),
            trusted_proxies: self.trusted_proxies.clone(),
            provider: self.provider()?,
            https: self.serves_https(),
            stream_limits: StreamLimits { per_node: self.max_streams, ..StreamLimits::default() },
        })
    }

    pub fn serves_https(&self) -> bool {
        self.tls_cert.is_some() || self.self_signed == Switch::On
    }

    /// The one that writes the transcript that is kept comes first.
    fn models(&self) -> Vec<String> {
        let mut models = Vec::from_iter(self.final_model().as_ref().map(FinalModel::to_string));
        for name in [self.model()].iter().chain(&self.other_models).map(Model::to_string) {
            if !models.contains(&name) {
                models.push(name);
            }
        }
        models
    }

    fn provider(&self) -> anyhow::Result<Option<Provider>> {
        let Some(issuer) = self.oidc_issuer.clone() else { return Ok(None) };
        Ok(Some(Provider {
            name: self.oidc_name.clone(),
            issuer,
            client_id: self.oidc_client_id.clone().context("oidc-issuer needs oidc-client-id")?,
            client_secret: self.oidc_client_secret.clone(),
            public_url: self.public_url.clone().context("oidc-issuer needs public-url")?,
            sign_up: self.oidc_sign_up == Switch::On,
        }))
    }

    pub fn durations(&self) -> Durations {
        Durations {
            chunk_ms: self.chunk_length,
            lease_ms: self.capture_lease,
            poll_ms: self.poll_every,
            interrupt_after_ms: self.interrupt_after,
            max_recording_ms: self.max_recording,
            limit_warning_ms: self.limit_warning,
            sleep_after_ms: self.sleep_after,
            unsaved_warning_ms: self.unsaved_warning,
            silent_input_ms: self.silent_input,
            paused_retention_ms: self.paused_retention,
            end_wait_ms: self.end_wait,
        }
    }
}
