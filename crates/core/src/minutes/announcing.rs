//! The step that tells a workspace's webhook of new minutes.

use crate::Meeting;

impl Meeting {
    /// Has the webhook told of this revision of the minutes.
    pub fn announce(&mut self, revision: i32) {
        self.facts.unannounced = Some(revision);
    }

    /// A chat is sent a meeting's first minutes by itself, and later ones only by hand.
    pub fn set_awaits_chat(&mut self, awaits: bool) {
        self.facts.awaits_chat = awaits;
    }

    /// Whether its first minutes have yet to be posted to the chat.
    pub fn awaits_chat(&self) -> bool {
        self.facts.awaits_chat
    }

    /// The revision that the webhook has not been told of yet.
    pub fn unannounced(&self) -> Option<i32> {
        self.facts.unannounced
    }

    /// Records that `revision` has been announced, or given up. A newer one that was written
    /// meanwhile stays due.
    pub fn announced(&mut self, revision: i32) {
        self.facts.unannounced.take_if(|due| *due == revision);
    }
}
