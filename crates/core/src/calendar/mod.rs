//! A person's calendar, and what a meeting takes from the event that it is recorded for.

mod feed;
mod invitees;

pub use feed::{Calendar, CalendarEvent, FeedFailure, Timing};
pub use invitees::MAX_INVITEES;
