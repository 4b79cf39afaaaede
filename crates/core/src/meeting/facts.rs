//! What is stored about a meeting itself.

use serde::{Deserialize, Serialize};

use crate::Timestamp;

/// A number in the key of each of a meeting's objects. Deleting the audio raises it, and then
/// removes every object with a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Generation(pub i64);

/// When a meeting ended, and how far the steps that follow its transcript have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub at: Timestamp,
    /// The minutes and the deletion wait for announced chunks until then.
    pub wait_until: Timestamp,
    pub minutes: Step,
    pub deletion: Step,
    /// The audio is kept until then. The date is set once the transcript is complete.
    pub keep_until: Option<Timestamp>,
}

/// How far the minutes, or the deletion of the audio, have come.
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
