//! The embedded engine: one-thread Whisper decoders side by side, sharing one copy of the weights.

mod cpu;
pub mod decoder;
pub mod invented;
mod network;
pub mod search;
pub mod sentences;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Instant,
};

use async_trait::async_trait;
use ieum_core::AttemptId;
use tokio::sync::watch;

pub use self::cpu::check_cpu;
use self::{decoder::Decoder, network::Weights};
use crate::{Engine, Request, SpeechError, Status, attempts::Attempts};

const MAX_WAITING: usize = 512;

pub struct Whisper {
    queue: mpsc::SyncSender<Job>,
    attempts: Attempts,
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
        Ok(Self { queue, attempts: Attempts::default() })
    }
}

#[async_trait]
impl Engine for Whisper {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        request.check()?;
        if request.model.is_some() {
            return Err(SpeechError::ModelNotOffered);
        }
        let Some(status) = self.attempts.begin(attempt, Instant::now()) else { return Ok(()) };
        self.queue.try_send(Job { request, status }).map_err(|_| SpeechError::Busy)
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        Ok(self.attempts.status(attempt).await)
    }
}

/// A decoder's thread. It ends with the engine.
fn work(weights: &Weights, jobs: &Mutex<mpsc::Receiver<Job>>) {
    cpu::lower_thread_priority();
    // Windows that nobody can ask about any more are passed over.
    let next = || jobs.lock().ok()?.iter().find(|job| !job.status.is_closed());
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
