//! Who holds a job, whose result counts, and when to try again.

use crate::{AttemptId, JobId, MeetingId, Millis, Task, Timestamp, WorkerId};

/// How many attempts at the minutes ask a language model. Later ones write excerpts.
const MODEL_ATTEMPTS: i32 = 5;
/// A language model that is away may be restarting or loading, so it is waited for this long.
const MODEL_PATIENCE: Millis = Millis::seconds(10 * 60);
/// A job that is claimed this long after it was due has met a server that was down or asleep.
const DOWNTIME: Millis = Millis::seconds(60);

/// Names one claim on a job. A worker's result counts only while the job still has this fence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence {
    pub attempt: AttemptId,
    pub owner: WorkerId,
    /// Goes up with every claim.
    pub epoch: i64,
}

/// A job that a worker has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub job: JobId,
    pub meeting: MeetingId,
    pub task: Task,
    pub fence: Fence,
    /// How many attempts were made, this one included. They are counted at the claim, so that a job
    /// which kills its process runs out of them.
    pub attempts: i32,
    /// The time since the job first came due.
    pub waited: Millis,
}

/// Who holds a job according to the database, and until when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobLease {
    pub fence: Fence,
    pub expires_at: Timestamp,
}

impl JobLease {
    /// Whether a claim still holds the job. A worker that was frozen or cut off may come back with
    /// a result, which must not count.
    pub fn admits(&self, claim: &Claim, clock: Timestamp) -> bool {
        self.fence == claim.fence && clock < self.expires_at
    }
}

impl Claim {
    /// Whether the work has to be given up if this attempt fails.
    pub fn is_last_attempt(&self) -> bool {
        self.attempts >= self.task.kind().attempts
    }

    /// Whether every attempt has been used, so that all that is left is to give the work up.
    pub fn is_exhausted(&self) -> bool {
        self.attempts > self.task.kind().attempts
    }

    /// Whether giving the work up has failed too, so that it must be done without any input.
    pub fn is_past_exhausted(&self) -> bool {
        self.attempts - 1 > self.task.kind().attempts
    }

    /// Whether this attempt at the minutes may ask a language model.
    pub fn may_ask_model(&self) -> bool {
        self.attempts <= MODEL_ATTEMPTS
    }

    /// Whether a language model that is away is still waited for.
    pub fn may_wait_for_model(&self) -> bool {
        self.waited < MODEL_PATIENCE
    }

    /// Whether no worker seems to have been running when the job came due.
    pub fn follows_downtime(&self) -> bool {
        self.waited >= DOWNTIME
    }

    /// How long to wait after this attempt fails.
    pub fn backoff(&self) -> Millis {
        self.task.kind().backoff(self.attempts)
    }
}
