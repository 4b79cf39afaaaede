//! What a commit can announce, and how that is written between processes.

use std::fmt;

use ieum_core::{MeetingId, Queue};

/// Something that a commit has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notice {
    /// A meeting, its captures or its transcript.
    Meeting(MeetingId),
    /// A meeting's minutes.
    Minutes(MeetingId),
    /// A meeting's notes.
    Notes(MeetingId),
    /// This queue has a job that is due.
    Work(Queue),
}

impl Notice {
    /// Every notice that there can be about one meeting.
    pub(super) fn all_about(id: MeetingId) -> [Self; 3] {
        [Self::Meeting(id), Self::Minutes(id), Self::Notes(id)]
    }

    /// Reads what `Display` wrote. A kind that only a later version knows gives none.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (kind, subject) = text.split_once(':')?;
        match kind {
            "meeting" => subject.parse().ok().map(Self::Meeting),
            "minutes" => subject.parse().ok().map(Self::Minutes),
            "notes" => subject.parse().ok().map(Self::Notes),
            "work" => Queue::ALL.into_iter().find(|queue| queue.name() == subject).map(Self::Work),
            _ => None,
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meeting(id) => write!(f, "meeting:{id}"),
            Self::Minutes(id) => write!(f, "minutes:{id}"),
            Self::Notes(id) => write!(f, "notes:{id}"),
            Self::Work(queue) => write!(f, "work:{}", queue.name()),
        }
    }
}
