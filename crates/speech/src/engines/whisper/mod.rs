//! Whisper, as it runs in this process.
//!
//! `pools` hand each window to a `decoder` on a thread of its own. That settles the window's
//! `languages`, has a `search` follow some drafts through the `network`, drops text that is
//! `invented`, and cuts the rest into `sentences`.

pub mod decoder;
mod draft;
pub mod invented;
pub mod languages;
mod network;
mod pools;
pub mod reading;
mod search;
pub mod sentences;
pub mod tokens;

pub use self::pools::{Judges, Readers, judges, readers};
