//! From audio to text: voice detection, windows, model files and the engines.
//!
//! A track is transcribed in steps. A [`Listener`] cuts the next [`Clip`] at a pause, has an
//! [`Engine`] turn its speech into [`Segment`]s, and holds those against the voice that a [`Witness`]
//! hears. Nothing is carried from one step to the next but a position and the language, so any
//! worker can take any step.
//!
//! Who spoke is worked out beside the text, and needs none of it: see [`Diarizer`].

mod check;
mod engines;
mod error;
mod limits;
mod models;
mod speakers;
mod time;
mod transcribe;
mod voice;
mod windows;

pub use engines::{
    Context, Decoders, EmbeddedModels, Engine, FinalModel, OpenAiEngine, Priority, Recognition,
    RemoteEngine, Request, Segment, Status, check_secret, check_vocabulary, load,
    lower_thread_priority, recognise, service,
};
pub use error::SpeechError;
pub use ieum_media::Input;
pub use limits::{MAX_STEP, MAX_TERM_CHARS, MAX_TERMS};
pub use models::{Model, prepare};
pub use speakers::{
    Diarizer, DiarizerLoader, Labels, SpeakerTurn, Utterances, VoiceModel, attribute, hear_file,
    label_meeting, turns, who_spoke, without_model,
};
pub use transcribe::{Heard, Listener, Transcript, transcribe_file};
pub use voice::{Segmenter, Turn, Witness};
pub use windows::{Clip, Window, next_window};
