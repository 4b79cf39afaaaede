//! Background work: what a meeting calls for, the kinds of job, and who holds one.

mod download;
mod due;
mod jobs;
mod kinds;
mod steps;

pub use download::ModelDownload;
pub use due::Work;
pub use jobs::{Claim, Fence, JobLease};
pub use kinds::{JobKind, Queue, Task, UnknownTask};
pub use steps::{Failure, MeetingState};
