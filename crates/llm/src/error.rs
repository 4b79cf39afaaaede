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
    #[error("the language model's service lists several models; name one in `llm-model`")]
    SeveralModels,
    #[error("the language model's reply was cut short")]
    CutShort,
    #[error("the language model's service did not answer as a chat API does")]
    Malformed,
    #[error("the language model refused to reply")]
    Refused,
    #[error(transparent)]
    Local(#[from] LocalError),
}

/// Why a local model does not run.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LocalError {
    #[error("`llama-server` is not on the PATH")]
    NoProgram,
    #[error("the default language model needs 8 GB of memory")]
    Memory,
    #[error("the language model's file cannot be had: {0}")]
    NoModel(String),
    #[error("`llama-server` did not start: {0}")]
    NotStarted(String),
}

impl ChatError {
    /// Whether the service is away, so that waiting may help. Otherwise it answered, and badly.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::NoAnswer(_) | Self::Unavailable(_) | Self::Local(_))
    }
}
