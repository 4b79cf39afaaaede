//! Why a request gave no reply.

/// A failure of the model or its service. No message quotes the request, the reply, the address or the key.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChatError {
    #[error("the language model's {0}")]
    BadSetting(&'static str),
    #[error("the language model did not answer: {0}")]
    NoAnswer(String),
    #[error("the language model is unavailable: it answered {0}")]
    Unavailable(u16),
    #[error("the language model's service answered {0}; check its address, model and key")]
    Rejected(u16),
    #[error("the language model's service lists no model; name one in the settings")]
    NoModel,
    #[error("the language model's reply was cut short")]
    CutShort,
    #[error("the language model's service did not answer as a chat API does")]
    Malformed,
    #[error("the language model refused to reply")]
    Refused,
}

impl ChatError {
    /// Whether the service is away, so that waiting may help. Otherwise it answered, and badly.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::NoAnswer(_) | Self::Unavailable(_))
    }
}
