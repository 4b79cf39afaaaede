//! Minutes from a language model behind an OpenAI-compatible chat API.
//!
//! The transcript is put to the model in parts that fit its context (`prompt`, `client`). Code
//! holds each item of a reply against the rows that it cites (`check`), and keeps what passes in a
//! `draft`. Only key points go back to the model to be merged, so it cannot lose a decision.

mod check;
mod client;
mod draft;
mod error;
mod lines;
mod ollama;
mod prompt;
mod reply;
mod superseded;

use std::time::Duration;

use ieum_core::{Language, Minutes, Note, Row, Template};

use self::client::{Client, Outcome};
pub use self::{draft::Draft, error::ChatError};

/// Holds the instructions, a few rows and a short reply.
const MIN_CONTEXT_TOKENS: usize = 1024;
/// Models overlook the middle of a long text, so a larger context goes unused.
const MAX_CONTEXT_TOKENS: usize = 16_384;

/// Has no `Debug`, since it holds a key.
#[derive(Clone)]
pub struct ChatConfig {
    /// The API's base, such as `http://host:11434/v1`.
    pub url: String,
    /// Without one, the first that the API lists is used.
    pub model: Option<String>,
    pub key: Option<String>,
    /// How much the model takes in one request, its reply included. At least 1,024.
    pub context_tokens: usize,
}

pub struct ChatModel {
    client: Client,
    context_tokens: usize,
}

/// What minutes are written from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    /// In order of start, as in a timeline.
    pub rows: &'a [Row],
    pub notes: &'a [Note],
    pub language: Language,
    pub template: &'a Template,
}

#[derive(Debug)]
pub enum Step {
    /// Save this, and pass it to the next step.
    More(Draft),
    Done(Minutes),
}

impl ChatModel {
    /// Sends nothing yet.
    pub fn new(config: ChatConfig) -> Result<Self, ChatError> {
        if config.context_tokens < MIN_CONTEXT_TOKENS {
            return Err(ChatError::BadSetting("context has to be at least 1024 tokens"));
        }
        let context_tokens = config.context_tokens.min(MAX_CONTEXT_TOKENS);
        Ok(Self { client: Client::new(config)?, context_tokens })
    }

    /// How long one request may take, in place of ten minutes.
    pub fn with_time_limit(mut self, time_limit: Duration) -> Self {
        self.client.time_limit = time_limit;
        self
    }

    /// Makes at most one chat request. Begin with `Draft::default()`, and after an error pass the
    /// same draft again. A draft of other material is started over.
    pub async fn step(&self, material: &Material<'_>, draft: Draft) -> Result<Step, ChatError> {
        let mut draft = draft.of(material);
        let context_tokens = draft.context_tokens.unwrap_or(usize::MAX).min(self.context_tokens);
        let lines = lines::of_transcript(material);
        if let Some(prompt) = draft.next_prompt(material, &lines, context_tokens) {
            match self.client.ask(&prompt, draft.dialect).await? {
                Outcome::Reply(reply) => draft.take(&reply, &prompt, material, &lines),
                Outcome::OtherDialect(dialect) => draft.dialect = dialect,
                Outcome::Outgrew(tokens)
                    if (MIN_CONTEXT_TOKENS..context_tokens).contains(&tokens) =>
                {
                    draft.context_tokens = Some(tokens);
                }
                Outcome::Overflow | Outcome::Outgrew(_) if context_tokens <= MIN_CONTEXT_TOKENS => {
                    return Err(ChatError::ContextTooSmall);
                }
                Outcome::Overflow | Outcome::Outgrew(_) => {
                    draft.context_tokens = Some((context_tokens / 2).max(MIN_CONTEXT_TOKENS));
                }
            }
        }
        draft.into_step(material, &lines)
    }
}
