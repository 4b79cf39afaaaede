use std::{cell::Cell, time::Duration};

use ieum_testkit::{eventually, process::SIGKILL};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::time::sleep;

use crate::{
    client::{CHUNK_BYTES, Recording, talk},
    deployment::Deployment,
};

const SENTENCES: [&str; 8] = [
    "Good morning, and welcome to the weekly meeting of the team.",
    "We decided to open the new office on Friday.",
    "The price of the product will stay the same this year.",
    "Our customers would like to have a faster service.",
    "I will send the report to everyone in the evening.",
    "The next question is about the summer holiday.",
    "We need two more people for the support group.",
    "Thank you all for coming, and see you next week.",
];

#[tokio::test]
async fn a_server_killed_again_and_again_loses_no_acknowledged_byte_and_doubles_no_text() {
    let (deployment, audio) = (Deployment::default(), talk(&SENTENCES));
    let mut random = StdRng::seed_from_u64(1);
    // Kills that wait for text could hit one step of hearing until it has no attempts left.
    let mut server = deployment.listen("serve --job-lease 2s --speakers off").await;
    let recording = Recording::start(&[&server.url], deployment.add_person()).await;
    let chunks: Vec<_> = audio.chunks(CHUNK_BYTES).collect();

    // Each kill comes with an upload under way, and the check comes before that one is retried.
    let acknowledged = Cell::new(0);
    for _ in 0..10 {
        let from = acknowledged.get();
        let upload = async {
            for (seq, chunk) in chunks.iter().enumerate().skip(from) {
                recording.send(seq, chunk).await;
                acknowledged.set(seq + 1);
            }
        };
        let kill = async {
            while acknowledged.get() < from + 1 {
                sleep(Duration::from_millis(1)).await;
            }
            sleep(Duration::from_micros(random.random_range(0..8_000))).await;
            server.process.stop(SIGKILL);
        };
        tokio::select! {
            () = upload => break,
            () = kill => {}
        }
        server.process.start_again();
        let track = recording.track().await;
        let unacknowledged = track.len().div_ceil(CHUNK_BYTES).checked_sub(acknowledged.get());
        assert!(matches!(unacknowledged, Some(0 | 1)) && audio.starts_with(&track));
    }
    recording.send_all(&audio).await;
    assert!(recording.track().await == audio);
    recording.end().await;

    // A step starts as soon as the one before has committed its text, so these kills hit the model.
    let mut kills = 0;
    while recording.get("").await["state"] == "processing" {
        let before = recording.speech().await.len();
        eventually("there is more text", async || {
            let more = recording.speech().await.len() > before;
            (more || recording.get("").await["state"] != "processing").then_some(())
        })
        .await;
        server.process.start_again();
        kills += 1;
    }
    assert!(kills >= 2, "only {kills} kills came during transcription");
    let speech = recording.finished().await;
    assert_eq!(deployment.folder.path().join("data/audio").read_dir().unwrap().count(), 0);

    let undisturbed = Recording::start(&[&server.url], deployment.add_person()).await;
    undisturbed.send_all(&audio).await;
    undisturbed.end().await;
    assert_eq!(speech, undisturbed.finished().await);
    assert!(speech.len() >= SENTENCES.len());
    assert!(!server.process.log().contains("Friday"), "the log holds no transcript");
}
