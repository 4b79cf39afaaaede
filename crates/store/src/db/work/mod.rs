//! The job queue, and the workers that serve it.

mod jobs;
mod workers;

pub use jobs::{LateJob, QueueLoad};
pub use workers::{LocalModelStatus, SpeechState, SpeechStatus};
