//! The engines that turn a window into text, behind one trait, [`Engine`].
//!
//! `whisper` and `parakeet` run in this process, `remote` calls an `ieum speech-server`, and `openai`
//! calls any service with OpenAI's transcription API.

mod attempts;
mod choice;
mod embedded;
mod engine;
mod http;
mod openai;
mod parakeet;
mod pool;
mod remote;
mod vocabulary;
mod whisper;

pub use self::{
    choice::EmbeddedModels,
    embedded::{load, load_parakeet},
    engine::{Engine, Recognition, Request, Segment, Status, recognise},
    http::check_secret,
    openai::OpenAiEngine,
    remote::{RemoteEngine, service},
    vocabulary::check_vocabulary,
    whisper::Whisper,
};
