//! An engine's memory of what it was asked, so that a question can be repeated.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use ieum_core::AttemptId;
use tokio::{sync::watch, time::timeout};

use crate::{Recognition, SpeechError, Status};

/// Far longer than a caller goes on asking about an attempt whose answer it lost.
const KEEP_RESULT: Duration = Duration::from_secs(10 * 60);
const STATUS_WAIT: Duration = Duration::from_secs(2);
const MAX_RUNNING: usize = 512;

#[derive(Default)]
pub struct Attempts(Mutex<HashMap<AttemptId, Attempt>>);

struct Attempt {
    status: watch::Receiver<Status>,
    /// When it was first seen to be settled.
    settled_at: Option<Instant>,
}

impl Attempts {
    /// Gives the means to settle the attempt, unless it is known already. If that is dropped
    /// unused, the attempt is unknown again. Also forgets old results.
    pub fn begin(&self, id: AttemptId, now: Instant) -> Option<watch::Sender<Status>> {
        let mut attempts = self.0.lock().expect("no holder panics");
        attempts.retain(|_, attempt| {
            if *attempt.status.borrow() == Status::Running {
                return !is_abandoned(&attempt.status);
            }
            now - *attempt.settled_at.get_or_insert(now) < KEEP_RESULT
        });
        if attempts.contains_key(&id) {
            return None;
        }
        let (sender, status) = watch::channel(Status::Running);
        attempts.insert(id, Attempt { status, settled_at: None });
        Some(sender)
    }

    /// Has `work` settle the attempt in the background, unless it is known already.
    pub fn run(
        &self,
        id: AttemptId,
        work: impl Future<Output = Result<Recognition, SpeechError>> + Send + 'static,
    ) -> Result<(), SpeechError> {
        let Some(status) = self.begin(id, Instant::now()) else { return Ok(()) };
        if self.running() > MAX_RUNNING {
            return Err(SpeechError::Busy);
        }
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = work => outcome,
                () = status.closed() => return,
            };
            status.send_replace(match outcome {
                Ok(recognition) => Status::Done(recognition),
                Err(SpeechError::ModelUnusable) => Status::NoModel,
                Err(SpeechError::Failed(reason)) => Status::Failed(reason),
                Err(error) => Status::Failed(error.to_string()),
            });
        });
        Ok(())
    }

    fn running(&self) -> usize {
        let attempts = self.0.lock().expect("no holder panics");
        attempts.values().filter(|attempt| attempt.settled_at.is_none()).count()
    }

    /// Waits a little for a running attempt.
    pub async fn status(&self, id: AttemptId) -> Status {
        let status = self.0.lock().expect("no holder panics").get(&id).map(|it| it.status.clone());
        let Some(mut status) = status else { return Status::Unknown };
        let _ = timeout(STATUS_WAIT, status.wait_for(|status| *status != Status::Running)).await;
        if is_abandoned(&status) { Status::Unknown } else { status.borrow().clone() }
    }
}

/// In this order, since a sender sends before it is dropped.
fn is_abandoned(status: &watch::Receiver<Status>) -> bool {
    status.has_changed().is_err() && *status.borrow() == Status::Running
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_result_is_forgotten_in_time_and_a_running_attempt_never() {
        let (attempts, start) = (Attempts::default(), Instant::now());
        let [done, running] = [(); 2].map(|()| AttemptId(Uuid::new_v4()));
        attempts.begin(done, start).unwrap().send_replace(Status::Done(Recognition::default()));
        let _at_work = attempts.begin(running, start).unwrap();

        assert!(attempts.begin(done, start + KEEP_RESULT / 2).is_none());
        assert!(attempts.begin(done, start + KEEP_RESULT).is_some());
        assert!(attempts.begin(running, start + 9 * KEEP_RESULT).is_none());
    }

    #[tokio::test]
    async fn an_abandoned_attempt_is_unknown_and_can_begin_again() {
        let (attempts, id) = (Attempts::default(), AttemptId(Uuid::new_v4()));
        drop(attempts.begin(id, Instant::now()));
        assert_eq!(attempts.status(id).await, Status::Unknown);
        assert!(attempts.begin(id, Instant::now()).is_some());
    }
}
