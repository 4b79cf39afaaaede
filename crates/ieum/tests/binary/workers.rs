//! Workers and the speech server as processes of their own, on PostgreSQL and MinIO.

use std::time::Duration;

use ieum_testkit::{
    count, eventually, http,
    process::{SIGCONT, SIGKILL, SIGSTOP, SIGTERM, free_port},
};
use serde_json::Value;

use crate::{
    client::{Recording, talk},
    deployment::{Cluster, Server},
};

/// One window, which takes the model long enough to be caught at it.
const LONG: &str = "We decided to open the new office on Friday and after that we will talk with all of \
    our customers about the price of the product and about the service that they would like to have \
    from us in the summer when most of the people in the support group are on holiday";

async fn ended_meeting() -> Option<(Cluster, Server, Recording)> {
    let cluster = Cluster::start().await?;
    // So that the meeting has one job at a time.
    let server = cluster.deployment.listen("serve --workers off --speakers off").await;
    let recording = Recording::start(&[&server.url], cluster.deployment.add_person()).await;
    recording.send_all(&talk(&[LONG])).await;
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
    let frozen =
        cluster.deployment.start(&format!("worker --job-lease 6s --metrics-listen {metrics}"));
    until_a_job(&cluster, "owner IS NOT NULL").await;
    // Past its reads, and into the model.
    tokio::time::sleep(Duration::from_millis(200)).await;
    frozen.signal(SIGSTOP);

    let _replacement = cluster.deployment.start("worker --queues speech");
    until_a_job(&cluster, "queue = 'minutes'").await;
    frozen.signal(SIGCONT);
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
    let mut worker =
        cluster.deployment.start("worker --queues speech --job-lease 1h --log-format json");
    until_a_job(&cluster, "owner IS NOT NULL").await;
    assert!(worker.stop(SIGTERM).unwrap().success());
    assert_eq!(count(&cluster.database_url, "jobs WHERE owner IS NULL AND attempts = 0").await, 1);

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
