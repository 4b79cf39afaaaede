//! Putting one name or term in the place of another, throughout a meeting's text.

mod endings;
mod suggestion;
mod swap;
mod throughout;

pub use suggestion::Suggestion;
pub use swap::{MAX_TERM_CHARS, Swap};
