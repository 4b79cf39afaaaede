//! Telling viewers and workers what a commit has changed, so that they need not poll for it.
//!
//! A transaction collects notices, and its commit hands them to the subscribers in this process and,
//! on PostgreSQL, to every other. A notice only says where to look. It can be lost, as when a
//! process dies just after its commit, so whoever waits for one also looks now and then.

mod inbox;
mod notice;
mod publisher;
mod relay;
mod subscribers;

pub use notice::Notice;
pub(super) use publisher::Publisher;
pub use subscribers::Subscription;
