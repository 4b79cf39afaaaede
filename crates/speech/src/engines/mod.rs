//! The engines that turn a window into text, behind one trait, [`Engine`].
//!
//! A `team` runs `whisper` and `parakeet` in this process, `remote` calls an `ieum speech-server`, and
//! `openai` calls any service with OpenAI's transcription API.

mod attempts;
mod choice;
mod embedded;
mod engine;
mod http;
mod on_demand;
mod openai;
mod parakeet;
mod pool;
mod remote;
mod team;
mod vocabulary;
mod whisper;

pub use self::{
    choice::EmbeddedModels,
    embedded::{FinalModel, load},
    engine::{Context, Engine, Recognition, Request, Segment, Status, recognise},
    http::check_secret,
    openai::OpenAiEngine,
    pool::{Decoders, Priority, lower_thread_priority},
    remote::{RemoteEngine, service},
    vocabulary::check_vocabulary,
};
