//! What live meetings cost a cluster, speech recognition aside: `MEETINGS` (100) recordings upload
//! and poll at the real rate for a minute, and each process's processor time is read before and
//! after. The audio is silent, so workers fetch it, listen and commit, but never run the model.

#![allow(dead_code, reason = "the tests' client and deployment have more than this needs")]

#[path = "../tests/binary/client.rs"]
mod client;
#[path = "../tests/binary/deployment.rs"]
mod deployment;

use std::time::Duration;

use client::Recording;
use deployment::Cluster;
use futures_util::future::join_all;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

const RUN: Duration = Duration::from_secs(60);
const CHUNK: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(1500);
const CHUNK_SAMPLES: usize = 80_000;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let meetings: u32 = std::env::var("MEETINGS").map_or(100, |count| count.parse().unwrap());
    let Some(cluster) = Cluster::start().await else { return };
    let server = cluster.deployment.listen("serve --workers off").await;
    let worker = cluster.deployment.start("worker --speech-jobs 8");
    let mut recordings = Vec::new();
    for _ in 0..meetings {
        recordings.push(Recording::start(&[&server.url], cluster.deployment.add_person()).await);
    }

    let processes = [
        ("ieum serve", &server.process),
        ("ieum worker", &worker),
        ("PostgreSQL", &cluster.postgres.process),
        ("MinIO", &cluster.minio.process),
    ];
    let (before, began) = (processes.map(|(_, process)| process.cpu_seconds()), Instant::now());
    let spread =
        (0..).zip(&recordings).map(|(number, it)| record(it, began + CHUNK * number / meetings));
    let mut waits = join_all(spread).await.concat();
    waits.sort();

    let [median, p99] = [50, 99].map(|percent| waits[waits.len() * percent / 100].as_millis());
    println!(
        "{meetings} meetings, {} chunks: acknowledged in {median} ms (median), {p99} ms (p99)",
        waits.len()
    );
    for ((name, process), before) in processes.into_iter().zip(before) {
        let cores = (process.cpu_seconds() - before) / RUN.as_secs_f64();
        println!(
            "{name}: {:.2} cores for each 1,000 meetings",
            cores * 1000.0 / f64::from(meetings)
        );
    }
    let last = recordings.last().unwrap().get("/timeline").await;
    println!("the worker is {} ms behind the last meeting", last["totals"]["untranscribed_ms"]);
}

/// Returns how long each chunk took from its reservation to its acknowledgement.
async fn record(recording: &Recording, start: Instant) -> Vec<Duration> {
    let every = |period: Duration| {
        (0..(RUN.div_duration_f64(period) as u32)).map(move |n| start + period * n)
    };
    let upload = async {
        let (audio, mut waits) = (vec![0; 2 * CHUNK_SAMPLES], Vec::new());
        for (seq, due) in every(CHUNK).enumerate() {
            sleep_until(due).await;
            recording.send_at(seq, seq * CHUNK_SAMPLES, &audio).await;
            waits.push(due.elapsed());
        }
        waits
    };
    let poll = async {
        let mut cursor = Value::Null;
        for due in every(POLL) {
            sleep_until(due).await;
            cursor = recording.poll(cursor).await;
        }
    };
    tokio::join!(upload, poll).0
}
