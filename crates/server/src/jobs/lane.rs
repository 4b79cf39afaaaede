//! A lane runs one job at a time. A worker has one for each queue, two more for minutes, and for
//! speech two for each core.

use std::{
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use ieum_core::{JobKind, Queue};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// All of a queue's jobs but those below.
    Of(Queue),
    /// Its steps take many seconds, which live text must not wait for.
    FinalPass,
    /// Its steps take minutes, which other meetings' excerpts must not wait for.
    LocalModel,
    /// Its steps wait for an idle core, which no other job must wait for.
    Index,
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
        let spare = queues.iter().flat_map(|queue| match queue {
            Queue::Speech => vec![Self::FinalPass],
            Queue::Minutes => vec![Self::LocalModel, Self::Index],
            _ => Vec::new(),
        });
        queues.iter().copied().map(Self::Of).chain(spare)
    }

    pub fn queue(self) -> Queue {
        match self {
            Self::Of(queue) => queue,
            Self::FinalPass => Queue::Speech,
            Self::LocalModel | Self::Index => Queue::Minutes,
        }
    }

    /// The kinds of job in its queue that it leaves to other lanes.
    pub fn leaves(self) -> Vec<&'static JobKind> {
        JobKind::of(self.queue()).filter(|kind| Self::for_kind(kind) != self).collect()
    }

    fn for_kind(kind: &JobKind) -> Self {
        match kind.name {
            name if name == JobKind::FINAL_PASS.name => Self::FinalPass,
            name if name == JobKind::ASK_LOCAL_MODEL.name => Self::LocalModel,
            name if name == JobKind::INDEX_PASSAGES.name => Self::Index,
            _ => Self::Of(kind.queue),
        }
    }

    /// Far above any of its jobs on a slow machine. Without it, a hung job would renew its lease for ever.
    pub fn time_limit(self) -> Duration {
        // A local model's request may take an hour, after its download and its start.
        Duration::from_secs(60 * if self == Self::LocalModel { 120 } else { 20 })
    }
}

impl SpeechLoad {
    pub fn count(&self, lane: Lane) -> Option<Running<'_>> {
        let count = match lane {
            Lane::SPEECH => &self.live,
            Lane::FinalPass => &self.final_pass,
            Lane::Of(_) | Lane::LocalModel | Lane::Index => return None,
        };
        count.fetch_add(1, Ordering::Relaxed);
        Some(Running(count))
    }

    /// The jobs that keep a guess from being made.
    pub fn live(&self) -> usize {
        self.live.load(Ordering::Relaxed)
    }

    /// Whether speech takes too many of its `cores` for this lane to start a job.
    pub fn holds_back(&self, lane: Lane, cores: usize) -> bool {
        let busy = self.live() + self.final_pass.load(Ordering::Relaxed);
        match lane {
            Lane::Of(_) => false,
            Lane::FinalPass => busy >= cores,
            Lane::Index => self.live() >= cores.max(1),
            // The model spreads over every core, at the same priority as the final pass.
            Lane::LocalModel => 2 * busy >= cores.max(1),
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
