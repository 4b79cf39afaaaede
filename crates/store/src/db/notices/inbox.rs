//! Notices that wait for one reader.

use std::{collections::HashSet, mem, sync::Mutex};

use tokio::sync::Notify;

use super::notice::Notice;

/// Equal notices merge, so a slow reader neither holds up a commit nor makes the inbox grow.
#[derive(Default)]
pub(super) struct Inbox {
    notices: Mutex<HashSet<Notice>>,
    filled: Notify,
}

impl Inbox {
    pub fn add(&self, notices: impl IntoIterator<Item = Notice>) {
        self.notices.lock().unwrap().extend(notices);
        self.filled.notify_one();
    }

    /// Waits until there are notices, and takes them all. Cancelling it loses none.
    pub async fn take(&self) -> HashSet<Notice> {
        loop {
            let notices = mem::take(&mut *self.notices.lock().unwrap());
            if !notices.is_empty() {
                return notices;
            }
            self.filled.notified().await;
        }
    }
}
