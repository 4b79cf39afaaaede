//! The embedded engine that runs Parakeet, with Whisper for what Parakeet cannot read.
//!
//! Parakeet cannot be told a language, nor say which it hears, and it garbles those that it does not
//! know. So in `engine` a small Whisper judges each window's `languages` first. The `reader` turns
//! Parakeet's share into `words`, puts the workspace's terms in by `boosting`, and makes `sentences`.

mod boosting;
mod engine;
mod languages;
mod reader;
mod sentences;
mod words;

pub use self::engine::{Files, Parakeet};
