//! What every use case needs.

use std::sync::Arc;

use ieum_core::{Durations, Queue};
use ieum_store::{Database, ObjectStore};
use tokio::sync::Notify;

use crate::metrics::Metrics;

/// Cheap to clone. It holds nothing that must outlive the process.
#[derive(Clone)]
pub struct App {
    pub(crate) db: Database,
    pub(crate) objects: Arc<dyn ObjectStore>,
    pub(crate) durations: Durations,
    pub(crate) metrics: Arc<Metrics>,
    bells: Arc<[Notify; Queue::ALL.len()]>,
}

impl App {
    pub fn new(db: Database, objects: Arc<dyn ObjectStore>, durations: Durations) -> Self {
        Self { db, objects, durations, metrics: Arc::default(), bells: Arc::default() }
    }

    /// Where a page uploads audio to, if not to the server.
    pub fn upload_origin(&self) -> Option<String> {
        self.objects.direct().map(|direct| direct.origin())
    }

    /// Rung when this process queues a job, so that its own workers need not wait for their next
    /// look at the database.
    pub(crate) fn bell(&self, queue: Queue) -> &Notify {
        &self.bells[queue as usize]
    }
}
