//! Minutes from a language model.
//!
//! The transcript is put to the model in parts that fit its context (`prompt`, `writer`). Code
//! holds each item of a reply against the rows that it cites (`check`), and keeps what passes in a
//! `draft`. Only key points go back to the model to be merged, so it cannot lose a decision.

mod check;
mod draft;
mod error;
mod lines;
mod material;
mod point;
mod prompt;
mod reply;
mod superseded;
mod writer;

pub use self::{
    draft::{Draft, Step},
    error::MinutesError,
    material::Material,
    writer::MinutesWriter,
};
