//! Whether a worker's speech engine is ready.

use ieum_speech::Listener;
use ieum_store::{SpeechState, SpeechStatus};

/// Speech jobs wait in their queue, with their attempts unspent, until this is ready.
#[derive(Clone)]
pub enum Recogniser {
    Unavailable,
    Preparing { percent: Option<u8> },
    Ready(Listener),
}

impl Recogniser {
    pub fn listener(&self) -> Option<Listener> {
        match self {
            Self::Ready(listener) => Some(listener.clone()),
            _ => None,
        }
    }

    pub(super) fn status(&self) -> SpeechStatus {
        match *self {
            Self::Unavailable => SpeechStatus { state: SpeechState::Unavailable, percent: None },
            Self::Preparing { percent } => SpeechStatus { state: SpeechState::Preparing, percent },
            Self::Ready(_) => SpeechStatus { state: SpeechState::Ready, percent: None },
        }
    }
}
