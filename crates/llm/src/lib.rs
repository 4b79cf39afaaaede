//! Asks a language model for JSON, through an OpenAI-compatible chat API.
//!
//! Services differ in the parameters that they take and in how they say that a request is too long.
//! [`ChatClient::ask`] turns all of that into one [`Outcome`]. It knows nothing of meetings.
//! A [`LocalModel`] starts such a service itself.

mod client;
mod config;
mod dialect;
mod error;
mod local;
mod model;
mod ollama;
mod outcome;
mod request;
mod schema;

pub use client::ChatClient;
pub use config::{ChatConfig, MIN_CONTEXT_TOKENS};
pub use dialect::Dialect;
pub use error::{ChatError, LocalError};
pub use local::{LocalModel, ModelFile};
pub use model::ChatModel;
pub use outcome::Outcome;
pub use request::ChatRequest;
pub use schema::Schema;
