//! People's calendar feeds, and the meetings that were recorded for their events.

mod feeds;
mod recorded;

pub use feeds::Feed;
