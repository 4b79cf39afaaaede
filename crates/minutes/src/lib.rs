//! What a finished transcript becomes: cited minutes, and files for other programs.
//!
//! Everything here is a pure, deterministic function of the timeline.

mod excerpts;
mod export;

pub use excerpts::excerpts;
pub use export::{Format, export};
