//! The timeline: the real time that captures cover, with the time between them taken out.
//!
//! Nothing here is stored. Text points at a capture and a sample, and its place is worked out on
//! every read, so late audio moves what follows it and the order of arrival does not matter.

mod changes;
mod coverage;
mod layout;
mod overlaps;
mod sound;
mod whole;

pub use changes::{Changes, Cursor};
pub use layout::Layout;
pub use sound::Source;
