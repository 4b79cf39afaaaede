//! The streams that are open on this node, and the limits on them.

use std::{collections::HashMap, sync::Mutex};

use ieum_core::{CredentialId, MeetingId, UserId};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use crate::error::Rejection;

/// A viewer who has this many events unread loses the stream.
const MAX_UNREAD: usize = 16;

/// How many event streams one node keeps open.
#[derive(Clone, Copy)]
pub struct StreamLimits {
    pub per_user: usize,
    pub per_node: usize,
}

/// The data of one event.
#[derive(Clone, Serialize, ToSchema)]
pub struct MeetingEvent {
    /// What to fetch again. Later versions may add names.
    pub changed: Vec<MeetingPart>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MeetingPart {
    Rows,
    Meeting,
    Minutes,
    Notes,
}

/// The sending end of one stream, which ends when every copy of this is dropped.
#[derive(Clone)]
pub struct Viewer {
    pub user: UserId,
    pub credential: CredentialId,
    events: mpsc::Sender<MeetingEvent>,
}

pub struct Opened {
    pub events: mpsc::Receiver<MeetingEvent>,
    /// The meeting has no announcer on this node, so the caller has to start one.
    pub is_first: bool,
}

#[derive(Default)]
pub struct Streams {
    /// A meeting is in here for as long as its announcer runs.
    viewers: Mutex<HashMap<MeetingId, Vec<Viewer>>>,
    pub shutdown: CancellationToken,
}

impl Default for StreamLimits {
    /// Streams leave half of the usual 1,024 open files to everything else.
    fn default() -> Self {
        Self { per_user: 20, per_node: 500 }
    }
}

impl MeetingPart {
    pub const ALL: [Self; 4] = [Self::Rows, Self::Meeting, Self::Minutes, Self::Notes];
}

impl Viewer {
    /// Returns false if the viewer has left, or does not keep up.
    pub fn send(&self, event: MeetingEvent) -> bool {
        self.events.try_send(event).is_ok()
    }

    fn is_connected(&self) -> bool {
        !self.events.is_closed()
    }
}

impl Streams {
    /// Opens a stream whose first event names every part.
    pub fn open(
        &self,
        meeting: MeetingId,
        user: UserId,
        credential: CredentialId,
        limits: StreamLimits,
    ) -> Result<Opened, Rejection> {
        let mut viewers = self.viewers.lock().unwrap();
        let open = || viewers.values().flatten().filter(|viewer| viewer.is_connected());
        if open().count() >= limits.per_node
            || open().filter(|viewer| viewer.user == user).count() >= limits.per_user
        {
            return Err(Rejection::TooManyStreams);
        }
        let (sender, events) = mpsc::channel(MAX_UNREAD);
        let viewer = Viewer { user, credential, events: sender };
        viewer.send(MeetingEvent { changed: MeetingPart::ALL.into() });

        let is_first = !viewers.contains_key(&meeting);
        let of_meeting = viewers.entry(meeting).or_default();
        of_meeting.retain(Viewer::is_connected);
        of_meeting.push(viewer);
        Ok(Opened { events, is_first })
    }

    /// Who is still connected. With nobody, the meeting is forgotten and its announcer has to end.
    pub fn viewers_or_forget(&self, meeting: MeetingId) -> Option<Vec<Viewer>> {
        let mut viewers = self.viewers.lock().unwrap();
        let of_meeting = viewers.get_mut(&meeting)?;
        of_meeting.retain(Viewer::is_connected);
        if of_meeting.is_empty() {
            viewers.remove(&meeting);
        }
        viewers.get(&meeting).cloned()
    }

    pub fn close(&self, meeting: MeetingId, viewer: &Viewer) {
        if let Some(viewers) = self.viewers.lock().unwrap().get_mut(&meeting) {
            viewers.retain(|other| !other.events.same_channel(&viewer.events));
        }
    }

    /// Closes all of a meeting's streams. Its announcer has to end.
    pub fn forget(&self, meeting: MeetingId) {
        self.viewers.lock().unwrap().remove(&meeting);
    }
}
