//! Writes the minutes of a finished transcript. Every item cites the rows that it comes from.
//!
//! There are two ways. [`excerpts()`] picks sentences by rules, as a pure function. A
//! [`MinutesWriter`] asks a language model, and checks what it writes. Both mark the decisions that
//! a later one took back (`reversals`). The writer also answers questions, under the same checks.

mod by_model;
mod dates;
mod excerpts;
mod members;
mod people;
mod reversals;
mod text;

pub use by_model::{Draft, Material, MinutesError, MinutesWriter, Sentence, Source, Step};
pub use dates::{date_actions, due_date};
pub use excerpts::excerpts;
pub use members::Members;
pub use people::speaker_named;
pub use text::lexicon::is_everyday_word;
