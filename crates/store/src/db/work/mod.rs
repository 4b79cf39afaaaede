//! The job queue, and the workers that serve it.

mod jobs;
mod workers;

pub use jobs::{Backlog, LateJob};
pub use workers::{SpeechState, SpeechStatus};
