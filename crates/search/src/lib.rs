//! Finding text, in two ways.
//!
//! A [`Query`] finds every row that has all of its words. A [`Question`] finds the [`Passage`]s that
//! are most likely to answer it: each meeting's [`Index`] is scanned for a [`Shortlist`], which is
//! then ranked word by word with the [`SentenceModel`]'s vectors. Without those, terms alone rank it.

mod exact;
mod index;
mod letters;
mod meaning;
mod passages;
mod question;
mod ranking;
mod recap;
mod shortlist;
mod words;

pub use exact::{Part, Query, Term, terms};
pub use index::Index;
pub use meaning::{
    Embedded, Gist, Meaning, ModelState, SentenceError, SentenceLoader, SentenceModel,
};
pub use passages::{Line, Passage, PassageKind, have_only_grown, passages};
pub use question::{Intent, Question};
pub use ranking::Pick;
pub use recap::{latest, overview};
pub use shortlist::{Filter, Shortlist};
