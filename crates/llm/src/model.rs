//! A language model, wherever it runs.

use crate::{
    client::ChatClient, dialect::Dialect, error::ChatError, local::LocalModel, outcome::Outcome,
    request::ChatRequest,
};

/// Whoever asks need not know which of the two it is.
pub enum ChatModel {
    Service(ChatClient),
    Local(LocalModel),
}

impl ChatModel {
    /// See [`ChatClient::context_tokens`].
    pub fn context_tokens(&self) -> usize {
        match self {
            Self::Service(client) => client.context_tokens(),
            Self::Local(model) => model.context_tokens(),
        }
    }

    /// Makes one chat request. A local model is first downloaded and started, if need be.
    pub async fn ask(
        &self,
        request: &ChatRequest<'_>,
        dialect: Dialect,
    ) -> Result<Outcome, ChatError> {
        match self {
            Self::Service(client) => client.ask(request, dialect).await,
            Self::Local(model) => model.ask(request, dialect).await,
        }
    }
}
