//! The engine's memory of what it was asked, so that a question can be repeated.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use ieum_core::AttemptId;
use tokio::sync::watch;

use crate::Status;

/// Far longer than a caller goes on asking about an attempt whose answer it lost.
const KEEP_RESULT: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub struct Attempts(HashMap<AttemptId, Attempt>);

struct Attempt {
    status: watch::Receiver<Status>,
    /// When it was first seen to be settled.
    settled_at: Option<Instant>,
}

impl Attempts {
    pub fn get(&self, id: AttemptId) -> Option<watch::Receiver<Status>> {
        self.0.get(&id).map(|attempt| attempt.status.clone())
    }

    /// Also forgets old results.
    pub fn insert(&mut self, id: AttemptId, status: watch::Receiver<Status>, now: Instant) {
        self.0.retain(|_, attempt| {
            *attempt.status.borrow() == Status::Running
                || now - *attempt.settled_at.get_or_insert(now) < KEEP_RESULT
        });
        self.0.insert(id, Attempt { status, settled_at: None });
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;
    use crate::Recognition;

    #[test]
    fn a_result_is_forgotten_in_time_and_a_running_attempt_never() {
        let mut attempts = Attempts::default();
        let start = Instant::now();
        let add = |attempts: &mut Attempts, status, now| {
            let id = AttemptId(Uuid::new_v4());
            attempts.insert(id, watch::channel(status).1, now);
            id
        };
        let done = add(&mut attempts, Status::Done(Recognition::default()), start);
        let running = add(&mut attempts, Status::Running, start);

        add(&mut attempts, Status::Running, start + KEEP_RESULT / 2);
        assert!(attempts.get(done).is_some());
        add(&mut attempts, Status::Running, start + KEEP_RESULT);
        assert!(attempts.get(done).is_none());
        assert!(attempts.get(running).is_some());
    }
}
