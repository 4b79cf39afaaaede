//! Minutes from a language model.
//!
//! The transcript is put to the model in parts that fit its context (`prompt`, `writer`). Code
//! verifies the citations, figures and names of each item (`check`), and keeps it in a `draft`. Only
//! key points go back to the model to be merged, so it cannot lose a decision. Then the model takes a
//! `second_look` at each decision, action and question. An item that either doubts is marked.

mod answer;
mod check;
mod draft;
mod error;
mod findings;
mod lines;
mod material;
mod point;
mod prompt;
mod repeats;
mod reply;
mod second_look;
mod speakers;
mod superseded;
mod writer;

pub use self::{
    answer::{Sentence, Source},
    draft::{Draft, Step},
    error::MinutesError,
    material::Material,
    writer::MinutesWriter,
};
