//! Meetings and their captures: finding, loading and saving them.

mod columns;
mod queries;

pub(super) use queries::visible_to;
