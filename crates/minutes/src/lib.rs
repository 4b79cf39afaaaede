//! Writes the minutes of a finished transcript. Every item cites the rows that it comes from.
//!
//! Only [`ChatModel`] does any I/O. The rest are pure, deterministic functions.

mod chat;
mod excerpts;
mod reversals;
mod text;

pub use chat::{ChatConfig, ChatError, ChatModel, Draft, Material, Step};
pub use excerpts::excerpts;
