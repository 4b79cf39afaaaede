//! What every use case needs.

use std::sync::Arc;

use ieum_core::{Durations, Queue};
use ieum_store::{Database, ObjectStore};
use tokio::sync::Notify;

/// Cheap to clone. It holds nothing that must outlive the process.
#[derive(Clone)]
pub struct App {
    pub(crate) db: Database,
    pub(crate) objects: Arc<dyn ObjectStore>,
    pub(crate) durations: Durations,
    bells: Arc<[Notify; 3]>,
}

impl App {
    pub fn new(db: Database, objects: Arc<dyn ObjectStore>, durations: Durations) -> Self {
        Self { db, objects, durations, bells: Arc::default() }
    }

    /// Rung when this process queues a job, so that its own workers need not wait for their next
    /// look at the database.
    pub(crate) fn bell(&self, queue: Queue) -> &Notify {
        &self.bells[queue as usize]
    }
}
