//! Why a language model gave no minutes, or no answer.

use ieum_llm::ChatError;

/// A failed step. No message quotes the transcript or the reply.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MinutesError {
    #[error(transparent)]
    Chat(#[from] ChatError),
    #[error("the language model's context cannot hold even a few rows")]
    ContextTooSmall,
    #[error("the language model's reply is not minutes in the form asked for")]
    NotMinutes,
    #[error("the language model's reply is not an answer in the form asked for")]
    NotAnswer,
    #[error("nothing that the language model wrote cites a row of the transcript")]
    Unsupported,
}

impl MinutesError {
    /// Whether the model's service is away, so that waiting may help.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Chat(error) if error.is_outage())
    }
}
