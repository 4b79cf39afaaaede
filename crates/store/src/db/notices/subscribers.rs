//! Those in this process who wait for notices.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use ieum_core::{MeetingId, Queue};
use tokio::sync::Notify;

use super::{inbox::Inbox, notice::Notice};

/// Collects the notices about one meeting, until it is dropped.
pub struct Subscription {
    meeting: MeetingId,
    inbox: Arc<Inbox>,
    subscribers: Arc<Subscribers>,
}

#[derive(Default)]
pub(in crate::db) struct Subscribers {
    meetings: Mutex<HashMap<MeetingId, Vec<Arc<Inbox>>>>,
    queues: [Notify; Queue::ALL.len()],
}

impl Subscription {
    /// Waits for notices, and returns all that came since the last call. Cancelling it loses none.
    pub async fn next(&self) -> HashSet<Notice> {
        self.inbox.take().await
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut meetings = self.subscribers.meetings.lock().unwrap();
        let inboxes = meetings.entry(self.meeting).or_default();
        inboxes.retain(|inbox| !Arc::ptr_eq(inbox, &self.inbox));
        if inboxes.is_empty() {
            meetings.remove(&self.meeting);
        }
    }
}

impl Subscribers {
    pub fn subscribe(self: &Arc<Self>, meeting: MeetingId) -> Subscription {
        let inbox = Arc::<Inbox>::default();
        self.meetings.lock().unwrap().entry(meeting).or_default().push(inbox.clone());
        Subscription { meeting, inbox, subscribers: self.clone() }
    }

    pub async fn work_queued(&self, queue: Queue) {
        self.queues[queue as usize].notified().await;
    }

    pub(super) fn deliver(&self, notice: Notice) {
        match notice {
            Notice::Work(queue) => self.queues[queue as usize].notify_one(),
            Notice::Meeting(id) | Notice::Minutes(id) | Notice::Notes(id) => {
                for inbox in self.meetings.lock().unwrap().get(&id).into_iter().flatten() {
                    inbox.add([notice]);
                }
            }
        }
    }

    /// For when notices may have been missed: has everybody look.
    pub(super) fn deliver_everything(&self) {
        self.queues.iter().for_each(Notify::notify_one);
        for (&id, inboxes) in self.meetings.lock().unwrap().iter() {
            inboxes.iter().for_each(|inbox| inbox.add(Notice::all_about(id)));
        }
    }
}
