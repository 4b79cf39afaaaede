//! Many recordings that upload and poll at the real rate. Their audio is silent, so a worker
//! fetches it, listens and commits, but never runs the model.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::{
    Backstage, CHUNK, CHUNK_SAMPLES, POLL, Times,
    client::Recording,
    deployment::{Cluster, Deployment},
};

const RUN: Duration = Duration::from_secs(45);

pub async fn on_one_server() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off").await;
    let recordings = Backstage::of(&deployment, None).await.recordings(&server.url, 1_000).await;
    let before = server.process.cpu_seconds();
    println!("1,000 recordings, acknowledged: {}", record_all(&recordings).await);
    let cores = (server.process.cpu_seconds() - before) / RUN.as_secs_f64();
    println!("{cores:.2} cores, and at most {} MB", server.process.peak_megabytes());
}

pub async fn on_a_cluster() {
    const MEETINGS: usize = 100;
    let Some(cluster) = Cluster::start().await else { return };
    let server = cluster.deployment.listen("serve --workers off").await;
    let worker = cluster.deployment.start("worker --speech-jobs 8");
    let backstage = Backstage::of(&cluster.deployment, Some(&cluster.database_url)).await;
    let recordings = backstage.recordings(&server.url, MEETINGS).await;

    let processes = [
        ("ieum serve", &server.process),
        ("ieum worker", &worker),
        ("PostgreSQL", &cluster.postgres.process),
        ("MinIO", &cluster.minio.process),
    ];
    let before = processes.map(|(_, process)| process.cpu_seconds());
    println!("{MEETINGS} meetings, acknowledged: {}", record_all(&recordings).await);
    for ((name, process), before) in processes.into_iter().zip(before) {
        let cores = (process.cpu_seconds() - before) / RUN.as_secs_f64();
        println!("{name}: {:.2} cores for each 1,000 meetings", cores * 1000.0 / MEETINGS as f64);
    }
    let last = recordings[MEETINGS - 1].get("/timeline").await;
    println!("the worker is {} ms behind the last meeting", last["totals"]["untranscribed_ms"]);
}

async fn record_all(recordings: &[Recording]) -> Times {
    let (began, count, audio) =
        (Instant::now(), recordings.len() as u32, vec![0; 2 * CHUNK_SAMPLES]);
    let spread = (0..).zip(recordings).map(|(n, it)| record(it, &audio, began + CHUNK * n / count));
    Times(join_all(spread).await.concat())
}

/// Returns how long after it was due each chunk was acknowledged.
async fn record(recording: &Recording, audio: &[u8], start: Instant) -> Vec<Duration> {
    let every = |period: Duration| {
        (0..(RUN.div_duration_f64(period) as u32)).map(move |n| start + period * n)
    };
    let upload = async {
        let mut waits = Vec::new();
        for (seq, due) in every(CHUNK).enumerate() {
            sleep_until(due).await;
            recording.send_at(seq, seq * CHUNK_SAMPLES, audio).await;
            waits.push(due.elapsed());
        }
        waits
    };
    let poll = async {
        let mut cursor = Value::Null;
        for due in every(POLL) {
            sleep_until(due).await;
            cursor = recording.poll(cursor).await["cursor"].take();
        }
    };
    tokio::join!(upload, poll).0
}
