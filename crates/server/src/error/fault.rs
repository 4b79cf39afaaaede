//! What fails in a job, or in something that Ieum depends on.

use ieum_media::MediaError;
use ieum_minutes::MinutesError;
use ieum_search::SentenceError;
use ieum_speech::SpeechError;
use ieum_store::DbError;

/// It is no fault of a caller, so its message goes only to the log.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Database(#[from] DbError),
    #[error("object store: {0}")]
    Objects(#[from] std::io::Error),
    #[error("the stored audio {0} is missing or damaged")]
    DamagedAudio(String),
    #[error(transparent)]
    Media(#[from] MediaError),
    #[error(transparent)]
    Speech(#[from] SpeechError),
    #[error(transparent)]
    Chat(#[from] MinutesError),
    #[error(transparent)]
    Sentence(#[from] SentenceError),
    #[error("identity provider: {0}")]
    Provider(String),
    #[error("the meeting of a job does not exist")]
    MissingMeeting,
    #[error("the job has passed to another worker")]
    LateResult,
    #[error("{0}")]
    Internal(String),
}

impl Fault {
    /// Something that Ieum depends on is away or full; the same work will succeed once it is back.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Database(error) => error.is_outage(),
            Self::Objects(error) => ieum_store::is_store_outage(error),
            Self::Provider(_) | Self::Media(MediaError::NoFfmpeg(_)) => true,
            Self::Speech(error) => error.is_outage(),
            _ => false,
        }
    }
}

impl From<tokio::task::JoinError> for Fault {
    /// Without the panic's message, which may quote a transcript.
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Internal("a task panicked or was cancelled".into())
    }
}
