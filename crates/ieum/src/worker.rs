//! `ieum worker`, and the same background work inside `ieum serve`.

use std::time::Duration;

use ieum_core::Queue;
use ieum_server::{App, Recogniser, Worker};
use tokio::{net::TcpListener, sync::watch};
use tokio_util::sync::CancellationToken;

use crate::{engine, lifecycle, settings::Settings, storage};

pub async fn run(settings: &Settings) -> anyhow::Result<()> {
    let app = storage::open(settings).await?;
    let background = Background::new(&app, settings, &settings.queues).await?;
    lifecycle::until_signal(async |stop| {
        tracing::info!(queues = ?settings.queues, "working");
        background.run(stop).await
    })
    .await
}

/// Jobs, the sweep and the metrics.
pub struct Background {
    app: App,
    worker: Worker,
    lanes: Vec<Queue>,
    sweep_every: Duration,
    monitoring: Option<TcpListener>,
}

impl Background {
    pub async fn new(app: &App, settings: &Settings, queues: &[Queue]) -> anyhow::Result<Self> {
        let recogniser = if queues.contains(&Queue::Speech) {
            app.prepare_voice_models();
            engine::start(settings)?
        } else {
            watch::channel(Recogniser::Unavailable).1
        };
        let lanes =
            |&queue| vec![queue; if queue == Queue::Speech { settings.speech_jobs() } else { 1 }];
        let monitoring = match settings.metrics_listen {
            Some(address) => Some(lifecycle::listen(address).await?),
            None => None,
        };
        Ok(Self {
            app: app.clone(),
            worker: Worker::new(app.clone(), settings.job_lease, recogniser),
            lanes: queues.iter().flat_map(lanes).collect(),
            sweep_every: settings.sweep_every.duration(),
            monitoring,
        })
    }

    pub async fn run(self, stop: &CancellationToken) -> anyhow::Result<()> {
        let monitoring = async {
            let Some(listener) = self.monitoring else { return Ok(()) };
            lifecycle::serve(listener, ieum_server::monitoring_router(self.app.clone()), stop).await
        };
        let sweep = stop.run_until_cancelled(ieum_server::sweep_every(&self.app, self.sweep_every));
        tokio::join!(monitoring, sweep, self.worker.run(&self.lanes, stop)).0
    }
}
