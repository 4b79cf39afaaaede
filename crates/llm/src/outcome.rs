//! What a service's answer means: a reply, or a reason to ask in another way.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::{
    config::MIN_CONTEXT_TOKENS,
    dialect::{Dialect, Effort},
    error::ChatError,
    ollama,
    request::ChatRequest,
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
    /// The service refused a parameter, or the model had no room to think. Ask again in this dialect.
    OtherDialect(Dialect),
}

/// Reads an answer whose status was not 200. None if asking in another way will not help.
pub(crate) fn of_refusal(status: u16, refusal: &str, dialect: Dialect) -> Option<Outcome> {
    let is_about_request = matches!(status, 400 | 422);
    let is_too_long =
        status == 413 || ((is_about_request || status == 500) && OVERFLOW.is_match(refusal));
    if is_too_long {
        return Some(
            dialect.without_raised_limit().map_or(Outcome::Overflow, Outcome::OtherDialect),
        );
    }
    let named = Some(dialect.after_refusal(refusal)).filter(|other| *other != dialect);
    let other = named.or(dialect.without_raised_limit());
    other.filter(|_| is_about_request).map(Outcome::OtherDialect)
}

/// The tokens that the service says it read and wrote. Gemini counts its thinking in the total alone.
pub(crate) fn counts(answer: &Value) -> [usize; 2] {
    let read = count(answer, "/prompt_tokens");
    let written = count(answer, "/total_tokens").saturating_sub(read);
    [read, written.max(count(answer, "/completion_tokens"))]
}

/// Reads an answer whose status was 200.
pub(crate) fn of_answer(
    answer: &Value,
    request: &ChatRequest,
    dialect: Dialect,
) -> Result<Outcome, ChatError> {
    let choice = &answer["choices"][0];
    let [read, written] = counts(answer);
    let limit = dialect.limit(request.reply_tokens).unwrap_or(usize::MAX);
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
        // The count of a model that thinks may fall a little short of its limit.
        Some("length") if has_thought(answer) && (!is_counted || written >= limit - limit / 10) => {
            // To most of Ollama's models every effort is the same, and its context has no more room.
            let least = if ollama::wrote(answer) { Effort::Off } else { Effort::Low };
            return dialect
                .after_thinking(least)
                .map(Outcome::OtherDialect)
                .ok_or(ChatError::CutShort);
        }
        // It stopped before the reply's own limit, so the context was full.
        Some("length") if is_counted && written < limit => return Ok(Outcome::Overflow),
        Some("content_filter") => return Err(ChatError::Refused),
        Some(_) => return Err(ChatError::CutShort),
    }
    let content = choice["message"]["content"].as_str();
    content.map(|text| Outcome::Reply(text.to_owned())).ok_or(ChatError::Malformed)
}

/// Services show thinking in a count, beside the reply, at its start, or by nothing but its absence.
fn has_thought(answer: &Value) -> bool {
    let message = &answer["choices"][0]["message"];
    let text = |name: &str| message[name].as_str().unwrap_or_default().trim();
    count(answer, "/completion_tokens_details/reasoning_tokens") > 0
        || counts(answer)[1] > count(answer, "/completion_tokens")
        || !text("reasoning").is_empty()
        || !text("reasoning_content").is_empty()
        || text("content").starts_with("<think>")
        || text("content").is_empty()
}

fn count(answer: &Value, pointer: &str) -> usize {
    answer["usage"].pointer(pointer).and_then(Value::as_u64).unwrap_or_default() as usize
}
