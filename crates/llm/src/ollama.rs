//! Ollama answers as usual when a request outgrows its context. It cuts the start off a prompt that
//! is too long, and does the same while it writes a reply for which there is no room.

use serde_json::Value;

/// Its smallest default, which is assumed of an Ollama that does not name its own.
pub const DEFAULT_CONTEXT_TOKENS: usize = 4096;

pub fn wrote(answer: &Value) -> bool {
    answer["system_fingerprint"] == "fp_ollama"
}

/// The model's context, from the answer to `GET /api/ps`.
pub fn context_tokens(running: &Value, model: &str) -> Option<usize> {
    let untagged = |name: &str| name.trim_end_matches(":latest").to_lowercase();
    let is_it = |entry: &&Value| entry["name"].as_str().map(untagged) == Some(untagged(model));
    let tokens = running["models"].as_array()?.iter().find(is_it)?["context_length"].as_u64()?;
    usize::try_from(tokens).ok().filter(|&tokens| tokens > 0)
}

/// Whether a prompt of this many tokens looks cut, which is all that shows through a gateway.
///
/// What is left of one is the context, a token less, or half of it and the few tokens that are kept.
pub fn is_size_of_cut(prompt_tokens: usize) -> bool {
    (10..=14).map(|power| 1 << power).any(|size| (size - 1..=size + 3).contains(&prompt_tokens))
}
