//! What is stored about a meeting itself.

use serde::{Deserialize, Serialize};

use crate::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generation(pub i64);

/// An ended meeting's time, and the state of the steps that follow its transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Timestamp,
    /// The minutes and the deletion wait for announced chunks until then.
    pub wait_until: Timestamp,
    pub minutes: Step,
    pub deletion: Step,
    /// Deletion waits until then. It is settled once the transcript is complete.
    pub keep_until: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// To be done, once the steps that it depends on are.
    Due,
    /// Begun, and it cannot be called off.
    Running,
    Failed,
    Done,
}
