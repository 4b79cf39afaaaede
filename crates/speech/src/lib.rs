//! From audio to text: voice detection, windows, model files and the engines.
//!
//! A track is transcribed in steps. [`next_window`] says which audio comes next and whether anyone
//! speaks in it, and an [`Engine`] turns that speech into [`Segment`]s. Nothing is carried from one
//! step to the next but a position and the language, so any worker can take any step.

mod attempts;
mod engine;
mod error;
mod file;
mod http;
mod media;
mod model;
mod models;
mod openai;
mod pcm;
mod remote;
mod voice;
mod whisper;
mod window;

pub use engine::{
    Engine, MAX_TERM_CHARS, MAX_TERMS, Recognition, Request, Segment, Status, check_vocabulary,
    recognise,
};
pub use error::SpeechError;
pub use file::{Transcript, transcribe_file};
pub use http::{check_secret, install_cryptography};
pub use media::{MAX_FILE_LENGTH, MediaFile};
pub use model::{Model, prepare};
pub use models::Models;
pub use openai::OpenAiEngine;
pub use pcm::wav_header;
pub use remote::{RemoteEngine, service};
pub use whisper::{Whisper, check_cpu};
pub use window::{Input, MAX_STEP, Window, next_window};
