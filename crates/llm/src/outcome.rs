//! What a service's answer means: a reply, or a reason to ask in another way.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::{
    config::MIN_CONTEXT_TOKENS,
    error::ChatError,
    ollama,
    request::{ChatRequest, Dialect},
};

/// Each service has its own words for a request that is too long.
static OVERFLOW: LazyLock<Regex> = LazyLock::new(|| {
    let words = "context[ _](size|length|window)|(prompt|input) is too long|too many tokens|\
                 maximum number of tokens|maximum model length|max_(completion_)?tokens.? is too large";
    Regex::new(&format!("(?i){words}")).expect("the pattern is fixed, and the tests compile it")
});

/// What came of a request that did not fail.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The model's whole reply, as it wrote it.
    Reply(String),
    /// The request did not fit the model's context. Ask again with less.
    Overflow,
    /// The same, where the service says that its context is this many tokens.
    Outgrew(usize),
    /// The service refused a parameter. Ask again in this dialect.
    OtherDialect(Dialect),
}

/// Whether the body of a refusal says that the request was too long.
pub(crate) fn names_overflow(refusal: &str) -> bool {
    OVERFLOW.is_match(refusal)
}

/// The tokens that the service says it read and wrote.
pub(crate) fn counts(answer: &Value) -> [usize; 2] {
    ["prompt_tokens", "completion_tokens"]
        .map(|name| answer["usage"][name].as_u64().unwrap_or_default() as usize)
}

/// Reads an answer whose status was 200.
pub(crate) fn of_answer(answer: &Value, request: &ChatRequest) -> Result<Outcome, ChatError> {
    let choice = &answer["choices"][0];
    let [read, written] = counts(answer);
    // Some services count nothing, and report a figure all the same.
    let is_counted = read + written >= MIN_CONTEXT_TOKENS;
    // A prompt that was cut without an error shows only in its count.
    if is_counted && (read < request.fewest_tokens || ollama::is_size_of_cut(read)) {
        return Ok(Outcome::Overflow);
    }
    if choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) {
        return Err(ChatError::Refused);
    }
    match choice["finish_reason"].as_str() {
        None | Some("stop" | "eos" | "eos_token" | "end_turn") => {}
        // It stopped before the reply's own limit, so the context was full.
        Some("length") if is_counted && written < request.reply_tokens => {
            return Ok(Outcome::Overflow);
        }
        Some("content_filter") => return Err(ChatError::Refused),
        Some(_) => return Err(ChatError::CutShort),
    }
    let content = choice["message"]["content"].as_str();
    content.map(|text| Outcome::Reply(text.to_owned())).ok_or(ChatError::Malformed)
}
