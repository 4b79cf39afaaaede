//! Takes the minutes one request further.

use ieum_llm::{
    ChatClient, ChatConfig, ChatError, ChatModel, LocalModel, MIN_CONTEXT_TOKENS, Outcome,
};

use super::{
    answer::{self, Sentence, Source},
    draft::{Draft, Step},
    error::MinutesError,
    lines,
    material::Material,
    reply,
};

/// Models overlook the middle of a long text, so a larger context goes unused.
const MAX_CONTEXT_TOKENS: usize = 16_384;

/// Has a language model write minutes, in steps whose progress can be saved.
pub struct MinutesWriter {
    model: ChatModel,
}

impl MinutesWriter {
    /// Checks the settings, and sends nothing yet.
    pub fn new(config: ChatConfig) -> Result<Self, ChatError> {
        Ok(Self { model: ChatModel::Service(ChatClient::new(config)?) })
    }

    /// With a model that this process runs.
    pub fn local(model: LocalModel) -> Self {
        Self { model: ChatModel::Local(model) }
    }

    /// Answers a question from `sources`, which come best first. With no sentence, they do not answer it.
    pub async fn answer(
        &self,
        question: &str,
        sources: &[Source],
    ) -> Result<Vec<Sentence>, MinutesError> {
        answer::answer(&self.model, question, sources).await
    }

    /// Makes at most one chat request. Begin with `Draft::default()`, and after an error pass the
    /// same draft again. A draft of other material is started over.
    pub async fn step(&self, material: &Material<'_>, draft: Draft) -> Result<Step, MinutesError> {
        let mut draft = draft.of(material);
        let set_tokens = self.model.context_tokens().min(MAX_CONTEXT_TOKENS);
        let context_tokens = draft.context_tokens.unwrap_or(usize::MAX).min(set_tokens);
        let lines = lines::of_transcript(material);
        if let Some(reading) = draft.next_reading(material, &lines, context_tokens) {
            match self.model.ask(&reading.prompt.request(), draft.dialect).await? {
                Outcome::Reply(text) => {
                    let reply = reply::parse(&text).ok_or(MinutesError::NotMinutes)?;
                    draft.take(&reply, &reading, material, &lines);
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
        } else if let Some(look) = draft.next_look(material, &lines, context_tokens) {
            match self.model.ask(&look.prompt.request(), draft.dialect).await {
                Ok(Outcome::Reply(text)) => draft.take_look(Some(&text), &look, material),
                Ok(Outcome::OtherDialect(dialect)) => draft.dialect = dialect,
                Err(error) if error.is_outage() => return Err(error.into()),
                // The minutes are written, and must not fail for the sake of one item.
                Ok(Outcome::Overflow | Outcome::Outgrew(_)) | Err(_) => {
                    draft.take_look(None, &look, material);
                }
            }
        }
        draft.into_step(material, &lines)
    }
}
