//! The captures that this process last saved, of meetings that have many. Reading a thousand rows
//! for each request would cost several times what the request does.
//!
//! Each save puts a new random stamp in the meeting's row, and captures are taken from here only
//! under the stamp that the transaction reads. So neither a rollback nor another process's write
//! can leave stale ones in use.

use std::sync::{Arc, Mutex};

use hashlink::LruCache;
use ieum_core::{Capture, Meeting, MeetingId};
use uuid::Uuid;

/// Fewer are as quickly read, and their meeting's row is not written for each poll.
const MANY_CAPTURES: usize = 32;
/// With the 1,000 captures that a meeting may have, each takes about half a megabyte.
const MEETINGS_KEPT: usize = 64;

#[derive(Clone)]
pub(in crate::db) struct SavedCaptures(Arc<Mutex<LruCache<MeetingId, Saved>>>);

struct Saved {
    stamp: Uuid,
    captures: Vec<Capture>,
}

impl Default for SavedCaptures {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(LruCache::new(MEETINGS_KEPT))))
    }
}

impl SavedCaptures {
    /// Keeps the meeting's captures if they are many, and returns the stamp for its row.
    pub(super) fn keep(&self, meeting: &Meeting) -> Option<Uuid> {
        if meeting.captures().len() < MANY_CAPTURES {
            // It may have been deleted.
            self.0.lock().unwrap().remove(&meeting.id());
            return None;
        }
        let (stamp, captures) = (Uuid::new_v4(), meeting.captures().to_vec());
        self.0.lock().unwrap().insert(meeting.id(), Saved { stamp, captures });
        Some(stamp)
    }

    pub(super) fn get(&self, meeting: MeetingId, stamp: Uuid) -> Option<Vec<Capture>> {
        let mut kept = self.0.lock().unwrap();
        kept.get(&meeting).filter(|saved| saved.stamp == stamp).map(|saved| saved.captures.clone())
    }
}
