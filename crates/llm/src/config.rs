//! The settings that name a language model.

/// The smallest context that is of use: it holds instructions, a little text and a short reply.
pub const MIN_CONTEXT_TOKENS: usize = 1024;

/// Where a model is, and how much it takes. It has no `Debug`, since it holds a key.
#[derive(Clone)]
pub struct ChatConfig {
    /// The API's base, such as `http://host:11434/v1`.
    pub url: String,
    /// Without one, the API has to list just one, those for embeddings aside.
    pub model: Option<String>,
    pub key: Option<String>,
    /// How much the model takes in one request, its reply included. At least 1,024.
    pub context_tokens: usize,
}
