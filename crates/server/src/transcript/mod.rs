//! The transcript: writing it, checking it against the voice, correcting it and replacing it.

pub mod check_words;
mod replacement;
pub mod routes;
mod rows;
mod stretch;
pub mod transcribe;
