//! A lane runs one job at a time. A worker has one for each queue, and for speech two for each core.

use std::sync::atomic::{AtomicUsize, Ordering};

use ieum_core::{JobKind, Queue};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// All of a queue's jobs but the final pass.
    Of(Queue),
    /// Its steps take many seconds, which live text must not wait for.
    FinalPass,
}

/// How many of a worker's speech jobs are running. Low priority alone does not keep the final pass
/// off busy cores, since a container's quota counts every thread alike.
#[derive(Default)]
pub struct SpeechLoad {
    live: AtomicUsize,
    final_pass: AtomicUsize,
}

/// Counts a job until it is dropped.
pub struct Running<'a>(&'a AtomicUsize);

impl Lane {
    pub const SPEECH: Self = Self::Of(Queue::Speech);

    /// `queues` names a queue once for each job of it that may run at a time.
    pub fn all(queues: &[Queue]) -> impl Iterator<Item = Self> {
        let spare = queues.iter().filter(|&&queue| queue == Queue::Speech).map(|_| Self::FinalPass);
        queues.iter().copied().map(Self::Of).chain(spare)
    }

    pub fn queue(self) -> Queue {
        match self {
            Self::Of(queue) => queue,
            Self::FinalPass => Queue::Speech,
        }
    }

    /// The kinds of job in its queue that it leaves to other lanes.
    pub fn leaves(self) -> Vec<&'static JobKind> {
        let is_final = |kind: &JobKind| kind.name == JobKind::FINAL_PASS.name;
        JobKind::of(self.queue())
            .filter(|kind| is_final(kind) != (self == Self::FinalPass))
            .collect()
    }
}

impl SpeechLoad {
    pub fn count(&self, lane: Lane) -> Option<Running<'_>> {
        let count = match lane {
            Lane::SPEECH => &self.live,
            Lane::FinalPass => &self.final_pass,
            Lane::Of(_) => return None,
        };
        count.fetch_add(1, Ordering::Relaxed);
        Some(Running(count))
    }

    /// The jobs that keep a guess from being made.
    pub fn live(&self) -> usize {
        self.live.load(Ordering::Relaxed)
    }

    /// The jobs that keep a step of the final pass from starting.
    pub fn all(&self) -> usize {
        self.live() + self.final_pass.load(Ordering::Relaxed)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
