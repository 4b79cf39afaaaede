//! Whether a meeting of many captures costs in proportion to their number.

use ieum_core::Checksum;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::Instant;
use uuid::Uuid;

use crate::{Backstage, CHUNK_SAMPLES, Times, deployment::Deployment};

const COUNTS: [usize; 2] = [100, 953];

pub async fn run() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off").await;
    let recordings = Backstage::of(&deployment, None).await.recordings(&server.url, 2).await;
    let audio = vec![0; 2 * CHUNK_SAMPLES];
    let chunk = format!("chunks/0?start=0&sha256={}", Checksum::of(&audio));

    for (recording, count) in recordings.iter().zip(COUNTS) {
        let began = Instant::now();
        for left in (1..=count).rev() {
            let capture = format!("{}/captures/{}", recording.meeting, Uuid::new_v4());
            let open = json!({"device": "test", "started_ms_ago": left * 10_000, "backlog": true});
            recording.json(Method::PUT, &capture, open).await;
            let answer =
                recording.request(Method::PUT, &format!("{capture}/{chunk}"), &audio).await;
            assert_eq!(serde_json::from_slice::<Value>(&answer).unwrap()["seq"], 0);
            let close = json!({"reason": "paused", "chunks": 1});
            recording.json(Method::POST, &format!("{capture}/close"), close).await;
        }
        let (writing, mut readings) = (began.elapsed().as_secs_f64(), Times(Vec::new()));
        for _ in 0..20 {
            let began = Instant::now();
            recording.get("/changes").await;
            readings.0.push(began.elapsed());
        }
        println!("{count} captures: sent in {writing:.2} s; the timeline is read in {readings}");
    }
}
