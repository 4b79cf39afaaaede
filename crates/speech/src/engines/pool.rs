//! One-thread decoders side by side, which share one copy of a model and one queue.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use tokio::sync::oneshot;

use crate::SpeechError;

/// How many decoders a model gets, and what they give way to.
#[derive(Clone, Copy)]
pub struct Decoders {
    pub count: usize,
    pub priority: Priority,
}

#[derive(Clone, Copy)]
pub enum Priority {
    /// An acknowledgement must not wait for text.
    BehindRequests,
    /// Only cores that nothing else wants, live text included.
    Idle,
}

/// Turns questions into answers. Its threads end, and its model is freed, when it is dropped.
pub struct Pool<Q, A>(mpsc::Sender<Job<Q, A>>);

/// The queue's other end.
pub struct Jobs<Q, A>(Mutex<mpsc::Receiver<Job<Q, A>>>);

struct Job<Q, A> {
    question: Q,
    answer: oneshot::Sender<Result<A, SpeechError>>,
}

impl Decoders {
    pub fn behind_requests(count: usize) -> Self {
        Self { count, priority: Priority::BehindRequests }
    }
}

impl<Q: Send + 'static, A: Send + 'static> Pool<Q, A> {
    /// Each decoder's thread runs `work`, which is to call [`Jobs::serve`].
    pub fn start<M: Send + Sync + 'static>(
        name: &str,
        decoders: Decoders,
        model: M,
        work: fn(&M, &Jobs<Q, A>),
    ) -> Result<Self, SpeechError> {
        let (queue, jobs) = mpsc::channel();
        let shared = Arc::new((model, Jobs(Mutex::new(jobs))));
        for _ in 0..decoders.count.max(1) {
            let shared = shared.clone();
            let run = move || {
                lower_thread_priority(decoders.priority);
                work(&shared.0, &shared.1);
                drop(shared);
                return_free_memory();
            };
            (thread::Builder::new().name(name.into()).spawn(run))
                .map_err(|error| SpeechError::Failed(format!("cannot start a decoder: {error}")))?;
        }
        Ok(Self(queue))
    }

    /// The question is passed over if this is dropped before its turn.
    pub async fn ask(&self, question: Q) -> Result<A, SpeechError> {
        let (answer, answered) = oneshot::channel();
        let _ = self.0.send(Job { question, answer });
        answered.await.map_err(|_| SpeechError::Failed("the decoder stopped".into()))?
    }
}

impl<Q, A> Jobs<Q, A> {
    /// Has a `new` decoder `answer` question after question, for as long as the pool lives.
    pub fn serve<D>(
        &self,
        new: impl Fn() -> Result<D, SpeechError>,
        answer: impl Fn(&mut D, &Q) -> Result<A, SpeechError>,
    ) {
        let next = || self.0.lock().ok()?.iter().find(|job| !job.answer.is_closed());
        let mut idle = None;
        while let Some(job) = next() {
            // A decoder that fails is not put back, so the next question gets a fresh one.
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                let mut decoder = idle.take().map_or_else(&new, Ok)?;
                let answer = answer(&mut decoder, &job.question)?;
                idle = Some(decoder);
                Ok(answer)
            }));
            let panicked = |_| Err(SpeechError::Failed("the decoder panicked".into()));
            let _ = job.answer.send(outcome.unwrap_or_else(panicked));
        }
    }
}

/// If the system refuses, the thread just runs as it did.
#[cfg(target_os = "linux")]
pub fn lower_thread_priority(priority: Priority) {
    // SAFETY: the one pointer is to a live value. On Linux both calls act on this thread alone.
    unsafe {
        libc::nice(10);
        if let Priority::Idle = priority {
            libc::sched_setscheduler(0, libc::SCHED_IDLE, &std::mem::zeroed());
        }
    }
}

#[cfg(target_os = "macos")]
pub fn lower_thread_priority(priority: Priority) {
    // The background class would confine the thread to the efficiency cores.
    let offset = if let Priority::Idle = priority { -15 } else { 0 };
    // SAFETY: no memory is passed.
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, offset);
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn lower_thread_priority(_: Priority) {}

/// glibc would keep most of an unloaded model's memory for itself.
fn return_free_memory() {
    // SAFETY: no memory is passed.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}
