//! The embedded engine: one-thread Whisper decoders side by side, sharing one copy of the weights.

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

use super::{decoder::Decoder, network::Weights, tokens::Tokens};
use crate::{
    Engine, Request, SpeechError, Status, engines::attempts::Attempts, models::ggml::ModelFile,
};

const MAX_WAITING: usize = 512;

/// The engine that runs Whisper in this process.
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
        let file = ModelFile::open(path)?;
        let model = Arc::new((Weights::load(&file)?, Tokens::of(&file)?));
        let (queue, jobs) = mpsc::sync_channel(MAX_WAITING);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..decoders.max(1) {
            let (model, jobs) = (model.clone(), jobs.clone());
            thread::Builder::new()
                .name("whisper".into())
                .spawn(move || work(&model.0, &model.1, &jobs))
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
fn work(weights: &Weights, tokens: &Tokens, jobs: &Mutex<mpsc::Receiver<Job>>) {
    lower_thread_priority();
    // Windows that nobody can ask about any more are passed over.
    let next = || jobs.lock().ok()?.iter().find(|job| !job.status.is_closed());
    let mut idle = None;
    while let Some(job) = next() {
        // A decoder that fails is not put back, so the next window gets a fresh one.
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut decoder = idle.take().map_or_else(|| Decoder::new(weights, tokens), Ok)?;
            let recognition = decoder.recognise(&job.request)?;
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
