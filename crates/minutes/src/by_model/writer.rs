//! Takes the minutes one request further.

use ieum_llm::{ChatClient, ChatConfig, ChatError, MIN_CONTEXT_TOKENS, Outcome};

use super::{
    draft::{Draft, Step},
    error::MinutesError,
    lines,
    material::Material,
    reply::Reply,
};

/// Models overlook the middle of a long text, so a larger context goes unused.
const MAX_CONTEXT_TOKENS: usize = 16_384;

/// Has a language model write minutes, in steps whose progress can be saved.
pub struct MinutesWriter {
    client: ChatClient,
}

impl MinutesWriter {
    /// Checks the settings, and sends nothing yet.
    pub fn new(config: ChatConfig) -> Result<Self, ChatError> {
        Ok(Self { client: ChatClient::new(config)? })
    }

    /// Makes at most one chat request. Begin with `Draft::default()`, and after an error pass the
    /// same draft again. A draft of other material is started over.
    pub async fn step(&self, material: &Material<'_>, draft: Draft) -> Result<Step, MinutesError> {
        let mut draft = draft.of(material);
        let set_tokens = self.client.context_tokens().min(MAX_CONTEXT_TOKENS);
        let context_tokens = draft.context_tokens.unwrap_or(usize::MAX).min(set_tokens);
        let lines = lines::of_transcript(material);
        if let Some(prompt) = draft.next_prompt(material, &lines, context_tokens) {
            match self.client.ask(&prompt.request(), draft.dialect).await? {
                Outcome::Reply(text) => {
                    let reply = Reply::parse(&text).ok_or(MinutesError::NotMinutes)?;
                    draft.take(&reply, &prompt, material, &lines);
                }
                Outcome::OtherDialect(dialect) => draft.dialect = dialect,
                Outcome::Outgrew(tokens)
                    if (MIN_CONTEXT_TOKENS..context_tokens).contains(&tokens) =>
                {
                    draft.context_tokens = Some(tokens);
                }
                Outcome::Overflow | Outcome::Outgrew(_) if context_tokens <= MIN_CONTEXT_TOKENS => {
                    return Err(MinutesError::ContextTooSmall);
                }
                Outcome::Overflow | Outcome::Outgrew(_) => {
                    draft.context_tokens = Some((context_tokens / 2).max(MIN_CONTEXT_TOKENS));
                }
            }
        }
        draft.into_step(material, &lines)
    }
}
