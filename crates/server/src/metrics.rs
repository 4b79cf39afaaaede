//! What this process has done, and how long the queues are, for Prometheus.

use ieum_core::{Chunk, Millis, Queue};
use ieum_store::Database;
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use crate::error::Result;

type Labelled<M> = Family<[(&'static str, &'static str); 1], M>;

pub struct Metrics {
    pub late_results: Counter,
    chunks: Labelled<Counter>,
    chunk_bytes: Labelled<Counter>,
    failed_jobs: Labelled<Counter>,
    transcript_lag: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        Self {
            late_results: Counter::default(),
            chunks: Family::default(),
            chunk_bytes: Family::default(),
            failed_jobs: Family::default(),
            transcript_lag: Histogram::new(exponential_buckets(1.0, 2.0, 12)),
        }
    }
}

impl Metrics {
    pub fn chunk_stored(&self, upload: &'static str, chunk: &Chunk) {
        self.chunks.get_or_create(&[("upload", upload)]).inc();
        self.chunk_bytes.get_or_create(&[("upload", upload)]).inc_by(chunk.bytes() as u64);
    }

    pub fn job_failed(&self, queue: Queue) {
        self.failed_jobs.get_or_create(&[("queue", queue.name())]).inc();
    }

    pub fn text_committed(&self, lag: Millis) {
        self.transcript_lag.observe(lag.duration().as_secs_f64());
    }

    /// In the OpenMetrics text format.
    pub async fn render(&self, db: &Database) -> String {
        let Metrics { late_results, chunks, chunk_bytes, failed_jobs, transcript_lag } = self;
        let mut registry = Registry::with_prefix("ieum");
        registry.register("chunks", "Chunks stored", chunks.clone());
        registry.register("chunk_bytes", "Audio stored", chunk_bytes.clone());
        registry.register("failed_jobs", "Job runs that ended in an error", failed_jobs.clone());
        registry.register(
            "late_results",
            "Results of jobs that had passed on",
            late_results.clone(),
        );
        registry.register(
            "transcript_lag_seconds",
            "From speech to its text",
            transcript_lag.clone(),
        );
        // The process's own figures matter most while the database is away.
        if let Err(error) = measure_queues(db, &mut registry).await {
            tracing::warn!(%error, "cannot measure the queues");
        }
        let mut text = String::new();
        encode(&mut text, &registry).expect("writing to a string does not fail");
        text
    }
}

async fn measure_queues(db: &Database, registry: &mut Registry) -> Result<()> {
    let (depth, age) = (Labelled::<Gauge>::default(), Labelled::<Gauge>::default());
    let tx = db.read().await?;
    for queue in Queue::ALL {
        let (load, label) = (tx.queue_load(queue).await?, [("queue", queue.name())]);
        depth.get_or_create(&label).set(load.depth);
        age.get_or_create(&label).set(load.age.0 / 1000);
    }
    registry.register("queue_depth", "Jobs that are due, running or being retried", depth);
    registry.register("queue_age_seconds", "Since the oldest of those came due", age);
    Ok(())
}
