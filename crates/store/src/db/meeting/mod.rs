//! Meetings and their captures: finding, loading and saving them.

mod columns;
mod ownership;
mod queries;

pub use ownership::Owned;
pub(super) use queries::visible_to;
