//! A lane runs one job at a time. A worker has one for each queue, and for speech two for each core.

use ieum_core::{JobKind, Queue};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// All of a queue's jobs but the final pass.
    Of(Queue),
    /// Its steps take many seconds, which live text must not wait for.
    FinalPass,
}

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
    pub fn leaves(self) -> &'static [&'static JobKind] {
        match self {
            Self::SPEECH => &[&JobKind::FINAL_PASS],
            Self::Of(_) => &[],
            Self::FinalPass => &[
                &JobKind::TRANSCRIBE,
                &JobKind::TRANSCRIBE_AGAIN,
                &JobKind::CHECK_WORDS,
                &JobKind::HEAR_VOICES,
            ],
        }
    }
}
