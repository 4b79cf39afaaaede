//! One-thread decoders side by side, which share one copy of a model and one queue of windows.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Instant,
};

use ieum_core::AttemptId;
use tokio::sync::watch;

use super::attempts::Attempts;
use crate::{Recognition, Request, SpeechError, Status};

const MAX_WAITING: usize = 512;

/// Its threads end when it is dropped.
pub struct Pool {
    queue: mpsc::SyncSender<Job>,
    attempts: Attempts,
}

/// The queue's other end.
pub struct Jobs(Mutex<mpsc::Receiver<Job>>);

struct Job {
    request: Request,
    status: watch::Sender<Status>,
}

impl Pool {
    /// Each of so many threads runs `work`, which is to call [`Jobs::serve`].
    pub fn start<M: Send + Sync + 'static>(
        name: &str,
        decoders: usize,
        model: M,
        work: fn(&M, &Jobs),
    ) -> Result<Self, SpeechError> {
        let (queue, jobs) = mpsc::sync_channel(MAX_WAITING);
        let shared = Arc::new((model, Jobs(Mutex::new(jobs))));
        for _ in 0..decoders.max(1) {
            let shared = shared.clone();
            thread::Builder::new()
                .name(name.into())
                .spawn(move || work(&shared.0, &shared.1))
                .map_err(|error| SpeechError::Failed(format!("cannot start a decoder: {error}")))?;
        }
        Ok(Self { queue, attempts: Attempts::default() })
    }

    pub fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        request.check()?;
        if request.model.is_some() {
            return Err(SpeechError::ModelNotOffered);
        }
        let Some(status) = self.attempts.begin(attempt, Instant::now()) else { return Ok(()) };
        self.queue.try_send(Job { request, status }).map_err(|_| SpeechError::Busy)
    }

    pub async fn status(&self, attempt: AttemptId) -> Status {
        self.attempts.status(attempt).await
    }
}

impl Jobs {
    /// Has a `new` decoder `recognise` window after window, for as long as the pool lives.
    pub fn serve<D>(
        &self,
        new: impl Fn() -> Result<D, SpeechError>,
        recognise: impl Fn(&mut D, &Request) -> Result<Recognition, SpeechError>,
    ) {
        lower_thread_priority();
        // Windows that nobody can ask about any more are passed over.
        let next = || self.0.lock().ok()?.iter().find(|job| !job.status.is_closed());
        let mut idle = None;
        while let Some(job) = next() {
            // A decoder that fails is not put back, so the next window gets a fresh one.
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                let mut decoder = idle.take().map_or_else(&new, Ok)?;
                let recognition = recognise(&mut decoder, &job.request)?;
                idle = Some(decoder);
                Ok::<_, SpeechError>(recognition)
            }));
            job.status.send_replace(match outcome {
                Ok(Ok(recognition)) => Status::Done(recognition),
                Ok(Err(SpeechError::Failed(reason))) => Status::Failed(reason),
                Ok(Err(error)) => Status::Failed(error.to_string()),
                Err(_) => Status::Failed("the decoder panicked".into()),
            });
        }
    }
}

/// Lets requests go before the calling thread: an acknowledgement must not wait for text.
/// If the system refuses, the thread just runs as it did.
fn lower_thread_priority() {
    // SAFETY: no memory is passed. On Linux each thread has its own nice value.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10);
    }
    // SAFETY: no memory is passed.
    #[cfg(target_os = "macos")]
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, 0);
    }
}
