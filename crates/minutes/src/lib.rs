//! What a finished transcript becomes: cited minutes, files for other programs, and search terms.
//!
//! Only [`ChatModel`] does any I/O. The rest are pure, deterministic functions.

mod chat;
mod excerpts;
mod export;
mod read;
mod reversals;
pub mod search;
mod text;

pub use chat::{ChatConfig, ChatError, ChatModel, Draft, Material, Step};
pub use excerpts::excerpts;
pub use export::{Document, Format, export, heading_language};
pub use read::{MAX_TRANSCRIPT_BYTES, ReadError, read_transcript};
