//! The embedded engine, which runs Whisper in this process.
//!
//! `engine` hands each window to a `decoder` on a thread of its own. That settles the window's
//! `languages`, has a `search` follow some drafts through the `network`, drops text that is
//! `invented`, and cuts the rest into `sentences`.

pub mod decoder;
mod draft;
mod engine;
pub mod invented;
pub mod languages;
mod network;
pub mod reading;
mod search;
pub mod sentences;
pub mod tokens;

pub use self::engine::{Loaded, Whisper};
