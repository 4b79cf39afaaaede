//! A meeting's text, and the index that finds it.

mod search;
mod speech;

pub use search::{Candidate, Entry, EntryKind, Term};
