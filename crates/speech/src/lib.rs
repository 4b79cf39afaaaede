//! From audio to text: voice detection, windows, model files and the engines.
//!
//! A track is transcribed in steps. A [`Listener`] cuts the next [`Passage`] at a pause, has an
//! [`Engine`] turn its speech into [`Segment`]s, and holds those against the voice that a [`Witness`]
//! hears. Nothing is carried from one step to the next but a position and the language, so any
//! worker can take any step.

mod attempts;
mod check;
mod engine;
mod error;
mod file;
mod http;
mod hum;
mod listener;
mod model;
mod models;
mod openai;
mod passage;
mod remote;
mod tones;
mod vocabulary;
mod voice;
mod whisper;
mod window;
mod witness;

pub use engine::{Engine, Recognition, Request, Segment, Status, recognise};
pub use error::SpeechError;
pub use file::{Transcript, transcribe_file};
pub use http::check_secret;
pub use ieum_media::Input;
pub use listener::{Heard, Listener};
pub use model::{Model, prepare};
pub use models::Models;
pub use openai::OpenAiEngine;
pub use passage::Passage;
pub use remote::{RemoteEngine, service};
pub use vocabulary::{MAX_TERM_CHARS, MAX_TERMS, check_vocabulary};
pub use whisper::Whisper;
pub use window::{MAX_STEP, Window, next_window};
pub use witness::{Segmenter, Turn, Witness};
