//! The embedded engine: one-thread Whisper decoders side by side, sharing one copy of the weights.

mod attempts;
mod cpu;
mod decoder;
mod invented;
mod network;
mod search;
mod sentences;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use async_trait::async_trait;
use ieum_core::AttemptId;
use tokio::sync::watch;

pub use self::cpu::check_cpu;
use self::{attempts::Attempts, decoder::Decoder, network::Weights};
use crate::{Engine, MAX_STEP, Request, SpeechError, Status};

const MAX_WAITING: usize = 512;
const STATUS_WAIT: Duration = Duration::from_secs(2);

pub struct Whisper {
    queue: mpsc::SyncSender<Job>,
    attempts: Mutex<Attempts>,
}

struct Job {
    request: Request,
    status: watch::Sender<Status>,
}

impl Whisper {
    /// Reads the weights, which blocks. A decoder takes its memory when it gets its first window.
    pub fn load(path: &Path, decoders: usize) -> Result<Self, SpeechError> {
        check_cpu()?;
        let weights = Arc::new(Weights::load(path)?);
        let (queue, jobs) = mpsc::sync_channel(MAX_WAITING);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..decoders.max(1) {
            let (weights, jobs) = (weights.clone(), jobs.clone());
            thread::Builder::new()
                .name("whisper".into())
                .spawn(move || work(&weights, &jobs))
                .map_err(|error| SpeechError::Failed(format!("cannot start a decoder: {error}")))?;
        }
        Ok(Self { queue, attempts: Mutex::default() })
    }
}

#[async_trait]
impl Engine for Whisper {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        if request.audio.len() > MAX_STEP.0 as usize {
            return Err(SpeechError::WindowTooLong);
        }
        let mut attempts = self.attempts.lock().expect("no holder panics");
        if attempts.get(attempt).is_some() {
            return Ok(());
        }
        let (status, watcher) = watch::channel(Status::Running);
        self.queue.try_send(Job { request, status }).map_err(|_| SpeechError::Busy)?;
        attempts.insert(attempt, watcher, Instant::now());
        Ok(())
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        let watcher = self.attempts.lock().expect("no holder panics").get(attempt);
        let Some(mut watcher) = watcher else { return Ok(Status::Unknown) };
        let settled = watcher.wait_for(|status| *status != Status::Running);
        let _ = tokio::time::timeout(STATUS_WAIT, settled).await;
        Ok(watcher.borrow().clone())
    }
}

/// A decoder's thread. It ends with the engine, which alone can close a waiting job's status.
fn work(weights: &Weights, jobs: &Mutex<mpsc::Receiver<Job>>) {
    cpu::lower_thread_priority();
    let next = || jobs.lock().ok()?.recv().ok().filter(|job| !job.status.is_closed());
    let mut idle = None;
    while let Some(job) = next() {
        // A decoder that fails is not put back, so the next window gets a fresh one.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut decoder = idle.take().map_or_else(|| Decoder::new(weights), Ok)?;
            let recognition = decoder.recognise(&job.request)?;
            idle = Some(decoder);
            Ok::<_, whisper_rs::WhisperError>(recognition)
        }));
        job.status.send_replace(match outcome {
            Ok(Ok(recognition)) => Status::Done(recognition),
            Ok(Err(error)) => Status::Failed(error.to_string()),
            Err(_) => Status::Failed("the decoder panicked".into()),
        });
    }
}
