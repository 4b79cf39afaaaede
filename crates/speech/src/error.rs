//! Why audio got no text.

use std::{io, path::PathBuf};

use ieum_media::MediaError;

use crate::{MAX_STEP, MAX_TERM_CHARS, MAX_TERMS};

/// Each message is whole, cause included, and holds nothing that was said.
#[derive(Debug, thiserror::Error)]
pub enum SpeechError {
    #[error(
        "unknown model `{0}`; give tiny, base, small, large-v3-turbo, parakeet, a hub id such as \
         openai/whisper-medium, or the path of a model folder or a ggml file"
    )]
    UnknownModel(String),
    #[error(transparent)]
    Model(#[from] ieum_models::ModelError),
    #[error("{} is not a usable speech model: {reason}", path.display())]
    BadModel { path: PathBuf, reason: String },
    #[error("{} is not pyannote's segmentation model as ONNX: {error}", path.display())]
    BadSegmentationModel { path: PathBuf, error: ieum_networks::NetworkError },
    #[error("the voiceprint model cannot be loaded: {0}")]
    BadVoiceModel(ieum_networks::NetworkError),
    #[error("{}: {reason}", path.display())]
    Io { path: PathBuf, reason: io::Error },

    #[error("a window holds at most {} s of audio", MAX_STEP.millis().0 / 1000)]
    WindowTooLong,
    #[error(
        "a vocabulary holds at most {MAX_TERMS} terms, each one line of 1 to {MAX_TERM_CHARS} \
         characters"
    )]
    BadVocabulary,
    #[error("the speech engine does not offer that model; see `other-models`")]
    ModelNotOffered,
    #[error("the speech model is not loaded yet")]
    ModelNotReady,
    #[error("that speech model cannot be fetched or loaded; the speech engine's log says why")]
    ModelUnusable,
    #[error("the speech engine has too many windows waiting")]
    Busy,
    #[error("the speech engine does not know an attempt that it accepted")]
    UnknownAttempt,
    /// The request may or may not have arrived.
    #[error("no answer from the speech service: {0}")]
    NoAnswer(String),
    #[error("the speech service is not available: {0}")]
    Unavailable(String),
    #[error("the speech service's {0}")]
    BadSetting(&'static str),
    #[error("speech recognition failed: {0}")]
    Failed(String),

    #[error(transparent)]
    Media(#[from] MediaError),
}

impl SpeechError {
    /// Nothing is wrong with the window: it will succeed once the engine is back, has room, or has
    /// been set up rightly.
    pub fn is_outage(&self) -> bool {
        matches!(
            self,
            Self::Busy
                | Self::ModelNotReady
                | Self::UnknownAttempt
                | Self::NoAnswer(_)
                | Self::Unavailable(_)
        )
    }

    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { path: path.into(), reason }
    }
}
