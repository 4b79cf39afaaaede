//! Where a commit hands in its notices.

use std::{collections::HashSet, sync::Arc};

use super::{notice::Notice, relay::Relay, subscribers::Subscribers};

/// The default reaches only this process, which is all that SQLite or a pooler allows.
#[derive(Default)]
pub(in crate::db) struct Publisher {
    pub subscribers: Arc<Subscribers>,
    relay: Option<Relay>,
}

impl Publisher {
    /// Also reaches the other processes that use this PostgreSQL database.
    pub async fn with_relay(url: &str) -> Self {
        let subscribers = Arc::<Subscribers>::default();
        Self { relay: Some(Relay::start(url, subscribers.clone()).await), subscribers }
    }

    /// Waits for nobody.
    pub fn publish(&self, notices: HashSet<Notice>) {
        if notices.is_empty() {
            return;
        }
        notices.iter().for_each(|&notice| self.subscribers.deliver(notice));
        if let Some(relay) = &self.relay {
            relay.send(notices);
        }
    }
}
