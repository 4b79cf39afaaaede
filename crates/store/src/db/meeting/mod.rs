//! Meetings and their captures: finding, loading and saving them.

mod columns;
mod facets;
mod listing;
mod ownership;
mod queries;
mod saved_captures;

pub(super) use listing::held_on;
pub use listing::{DayBound, Days, MeetingFilter};
pub use ownership::Owned;
pub(super) use queries::visible_to;
pub(super) use saved_captures::SavedCaptures;
