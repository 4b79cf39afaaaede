//! Asks a language model for JSON, through an OpenAI-compatible chat API.
//!
//! Services differ in the parameters that they take and in how they say that a request is too long.
//! [`ChatClient::ask`] turns all of that into one [`Outcome`]. It knows nothing of meetings.

mod client;
mod config;
mod error;
mod ollama;
mod outcome;
mod request;
mod schema;

pub use client::ChatClient;
pub use config::{ChatConfig, MIN_CONTEXT_TOKENS};
pub use error::ChatError;
pub use outcome::Outcome;
pub use request::{ChatRequest, Dialect};
pub use schema::Schema;
