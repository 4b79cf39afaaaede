//! Workers and the speech server as processes of their own, on PostgreSQL and MinIO.

use std::sync::Arc;

use axum::{Json, Router, body::Bytes};
use futures_util::FutureExt;
use ieum_testkit::{
    count, eventually, http,
    process::{SIGCONT, SIGKILL, SIGSTOP, SIGTERM, free_port},
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, sync::Notify};
use tokio_util::sync::CancellationToken;

use crate::{
    client::{Recording, talk},
    deployment::{Cluster, Server},
};

const SENTENCE: &str = "We decided to open the new office on Friday.";

/// Stands in for a hosted speech service, and holds its answers back until it is told. So a worker is
/// caught in the middle of its job, however fast the machine is.
struct SlowService {
    settings: String,
    asked: Arc<Notify>,
    answering: CancellationToken,
}

impl SlowService {
    async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let settings =
            format!("--speech-api openai --speech-url http://{}", listener.local_addr().unwrap());
        let service = Self { settings, asked: Arc::default(), answering: CancellationToken::new() };
        let (asked, answering) = (service.asked.clone(), service.answering.clone());
        let answer = async move |_audio: Bytes| {
            asked.notify_one();
            answering.cancelled().await;
            Json(json!({ "text": SENTENCE }))
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        service
    }

    async fn until_asked(&self) {
        eventually("the service is asked", async || self.asked.notified().now_or_never()).await;
    }
}

async fn ended_meeting() -> Option<(Cluster, Server, Recording)> {
    let cluster = Cluster::start().await?;
    // So that the meeting has one job at a time.
    let server = cluster.deployment.listen("serve --workers off --speakers off").await;
    let recording = Recording::start(&[&server.url], cluster.deployment.add_person()).await;
    recording.send_all(&talk(&[SENTENCE])).await;
    recording.end().await;
    Some((cluster, server, recording))
}

async fn until_a_job(cluster: &Cluster, condition: &str) {
    let found = async || count(&cluster.database_url, &format!("jobs WHERE {condition}")).await > 0;
    eventually(condition, async || found().await.then_some(())).await;
}

fn assert_said_once(speech: &[Value]) {
    assert_eq!(Value::from(speech).to_string().matches("Friday").count(), 1, "{speech:?}");
}

#[tokio::test]
async fn a_frozen_worker_is_replaced_and_its_late_result_is_refused() {
    let Some((cluster, _server, recording)) = ended_meeting().await else { return };
    let metrics = format!("127.0.0.1:{}", free_port());
    let service = SlowService::start().await;
    let line = format!("worker --job-lease 6s --metrics-listen {metrics} {}", service.settings);
    let frozen = cluster.deployment.start(&line);
    service.until_asked().await;
    frozen.signal(SIGSTOP);

    let _replacement = cluster.deployment.start("worker --queues speech");
    until_a_job(&cluster, "queue = 'minutes'").await;
    frozen.signal(SIGCONT);
    service.answering.cancel();
    eventually("the late result is refused", async || {
        let text =
            http().get(format!("http://{metrics}/metrics")).send().await.ok()?.text().await.ok()?;
        text.contains("ieum_late_results_total 1\n").then_some(())
    })
    .await;
    assert_said_once(&recording.finished().await);
}

#[tokio::test]
async fn sigterm_hands_a_job_back_at_once_and_a_crash_before_the_minutes_does_not_lose_them() {
    let Some((cluster, _server, recording)) = ended_meeting().await else { return };
    let service = SlowService::start().await;
    let line =
        format!("worker --queues speech --job-lease 1h --log-format json {}", service.settings);
    let mut worker = cluster.deployment.start(&line);
    service.until_asked().await;
    assert!(worker.stop(SIGTERM).unwrap().success());
    assert_eq!(count(&cluster.database_url, "jobs WHERE owner IS NULL AND attempts = 0").await, 1);

    service.answering.cancel();
    worker.start_again();
    eventually("the transcript is whole", async || {
        (recording.get("/timeline").await["totals"]["untranscribed_ms"] == 0).then_some(())
    })
    .await;
    worker.stop(SIGKILL);
    assert_eq!(recording.get("/minutes").await["code"], "not_ready");
    assert!(
        worker.log().lines().all(|line| serde_json::from_str::<Value>(line).is_ok()),
        "{}",
        worker.log()
    );

    let _other = cluster.deployment.start("worker --queues minutes,housekeeping");
    assert_said_once(&recording.finished().await);
}

#[tokio::test]
async fn an_outage_of_the_speech_server_is_a_delay_that_uses_no_attempt() {
    let Some((cluster, _server, recording)) = ended_meeting().await else { return };
    let mut speech =
        cluster.deployment.listen("speech-server --speech-secret shared-secret-of-this-test").await;
    speech.process.stop(SIGKILL);
    let line =
        format!("worker --speech-secret shared-secret-of-this-test --speech-url {}", speech.url);
    let worker = cluster.deployment.start(&line);
    until_a_job(&cluster, "epoch >= 2 AND attempts = 0").await;
    let reported =
        async || count(&cluster.database_url, "workers WHERE speech_state = 'unavailable'").await;
    eventually("the delay is reported", async || (reported().await == 1).then_some(())).await;

    speech.process.start_again();
    assert_said_once(&recording.finished().await);
    assert!(!worker.log().contains("shared-secret") && !speech.process.log().contains("Friday"));
}
