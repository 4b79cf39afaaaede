//! Who is waiting for an answer from this process. Each person waits for one at most.

use std::{collections::HashMap, sync::Mutex};

use ieum_core::UserId;
use tokio::sync::oneshot::{self, Receiver, Sender};

#[derive(Default)]
pub struct Answering(Mutex<HashMap<UserId, Sender<()>>>);

impl Answering {
    /// None if `most` others are waiting. The place is held until the receiver is dropped, and that
    /// resolves when the person's next question takes it.
    pub fn enter(&self, person: UserId, most: usize) -> Option<Receiver<()>> {
        let mut waiting = self.0.lock().unwrap();
        waiting.retain(|&other, place| other != person && !place.is_closed());
        (waiting.len() < most).then(|| {
            let (place, replaced) = oneshot::channel();
            waiting.insert(person, place);
            replaced
        })
    }
}
