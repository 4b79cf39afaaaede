//! The engines that turn a window into text, behind one trait, [`Engine`].
//!
//! `whisper` runs in this process, `remote` calls an `ieum speech-server`, and `openai` calls any
//! service with OpenAI's transcription API.

mod attempts;
mod engine;
mod http;
mod openai;
mod remote;
mod vocabulary;
mod whisper;

pub use self::{
    engine::{Engine, Recognition, Request, Segment, Status, recognise},
    http::check_secret,
    openai::OpenAiEngine,
    remote::{RemoteEngine, service},
    vocabulary::check_vocabulary,
    whisper::{Whisper, WhisperModels},
};
