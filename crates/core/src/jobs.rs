//! Who holds a job, whose result counts, and when to try again.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{AttemptId, JobId, MeetingId, Millis, Task, Timestamp, WorkerId};

const MAX_ATTEMPTS: i32 = 8;
/// Of those, the ones that ask a language model. The rest make minutes without it.
const MODEL_ATTEMPTS: i32 = 5;

/// Queues are split by the resource that they use, so that one kind of work never stalls another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Queue {
    Speech,
    Minutes,
    Housekeeping,
    Imports,
    Webhooks,
}

impl Queue {
    pub const ALL: [Self; 5] =
        [Self::Speech, Self::Minutes, Self::Housekeeping, Self::Imports, Self::Webhooks];

    pub fn name(self) -> &'static str {
        match self {
            Self::Speech => "speech",
            Self::Minutes => "minutes",
            Self::Housekeeping => "housekeeping",
            Self::Imports => "imports",
            Self::Webhooks => "webhooks",
        }
    }
}

/// What a worker shows to prove that a job is still its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence {
    pub attempt: AttemptId,
    pub owner: WorkerId,
    /// Goes up with every claim.
    pub epoch: i64,
}

/// A job in a worker's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub job: JobId,
    pub meeting: MeetingId,
    pub task: Task,
    pub fence: Fence,
    /// This one included. Counted at the claim, so that a job which kills its process runs out.
    pub attempts: i32,
}

/// The database's side of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobLease {
    pub fence: Fence,
    pub expires_at: Timestamp,
}

impl JobLease {
    /// A worker that was frozen or cut off may come back with a result; it must not count.
    pub fn admits(&self, claim: &Claim, clock: Timestamp) -> bool {
        self.fence == claim.fence && clock < self.expires_at
    }
}

impl Claim {
    /// Whether every attempt has been used. Audio must go however long that takes, so its
    /// deletion never runs out.
    pub fn is_exhausted(&self) -> bool {
        self.attempts > MAX_ATTEMPTS && self.task != Task::DeleteAudio
    }

    pub fn may_ask_model(&self) -> bool {
        self.attempts <= MODEL_ATTEMPTS
    }

    /// How long to wait after this attempt fails: 1 s, doubling up to 8 s. Somebody else's server
    /// gets more time, over four hours in all, and so does a language model that may be loading.
    pub fn backoff(&self) -> Millis {
        let failures = (self.attempts - 1).max(0) as u32;
        Millis::seconds(match self.task {
            Task::Announce if self.attempts < MAX_ATTEMPTS => 3 * 4_i64.pow(failures),
            Task::WriteMinutes if self.may_ask_model() => 2 << failures,
            _ => 1 << failures.min(3),
        })
    }
}
