//! Parakeet, for speech that is known to be in one of its `languages`.
//!
//! The `reader` turns it into `words`, puts the workspace's terms in by `boosting`, and makes
//! `sentences`.

mod boosting;
mod languages;
mod reader;
mod sentences;
mod words;

pub use self::{
    languages::knows,
    reader::{Readers, readers},
};
