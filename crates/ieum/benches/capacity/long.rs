//! Whether the fourth hour of a meeting costs what the first does.

use std::sync::Arc;

use ieum_core::{Findings, Millis, Pass, Samples};
use ieum_server::{Recogniser, Worker};
use ieum_speech::{Listener, Segmenter};
use serde_json::Value;
use tokio::{sync::watch, time::Instant};

use crate::{Backstage, CHUNK_SAMPLES, Times, client::Recording, deployment::Deployment};

const TRIES: usize = 60;

pub async fn run() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off --max-recording 5h").await;
    let backstage = Backstage::of(&deployment, None).await;
    let engine = ieum_speech::load(&"tiny".parse().unwrap(), 1, |_| ()).await.unwrap();
    let witness = Arc::new(Segmenter::prepare(None).await.unwrap());
    let (_, recogniser) =
        watch::channel(Recogniser::Ready(Listener { engine, witness: Some(witness) }));
    let worker = Worker::new(backstage.app.clone(), Millis::seconds(30), recogniser);

    let mut medians = Vec::new();
    for (recording, minutes) in backstage.recordings(&server.url, 2).await.iter().zip([24, 240]) {
        let (audio, chunks) = (vec![0; 2 * CHUNK_SAMPLES], minutes * 12);
        for seq in 0..chunks {
            recording.send_at(seq, seq * CHUNK_SAMPLES, &audio).await;
        }
        give_text(&backstage, recording, chunks * CHUNK_SAMPLES, chunks).await;
        let mut cursor = recording.poll(Value::Null).await["cursor"].take();
        let mut times = [(); 3].map(|()| Times(Vec::new()));
        for seq in chunks..chunks + TRIES {
            let began = Instant::now();
            recording.send_at(seq, seq * CHUNK_SAMPLES, &audio).await;
            let sent = Instant::now();
            worker.drain().await.unwrap();
            let stepped = Instant::now();
            cursor = recording.poll(cursor).await["cursor"].take();
            for (times, took) in
                times.iter_mut().zip([sent - began, stepped - sent, stepped.elapsed()])
            {
                times.0.push(took);
            }
        }
        medians.push(times.map(|times| times.percentile_ms(50)));
    }
    for (index, what) in ["a chunk", "a step, less the model", "a poll"].iter().enumerate() {
        let (short, long) = (medians[0][index], medians[1][index]);
        println!("{what}: {short:.2} ms at 24 min, {long:.2} ms at 4 h: {:.2} times", long / short);
    }
}

/// Spreads rows evenly over the audio, as if the model had written them.
pub async fn give_text(backstage: &Backstage, recording: &Recording, samples: usize, rows: usize) {
    let tx = backstage.db.write().await.unwrap();
    let before = tx.lock_meeting(recording.id).await.unwrap().unwrap();
    let (mut meeting, at) = (before.clone(), |row| Samples((row * samples / rows) as i64));
    let spoken = (0..rows).map(|row| (at(row)..at(row + 1), "word ".repeat(12)));
    let (id, all) = (before.captures()[0].id, at(0)..at(rows));
    let speech = meeting.transcribed(Pass::First, id, all.clone(), spoken).unwrap();
    meeting.checked(Pass::First, id, all, Findings::default()).unwrap();
    tx.save_speech(meeting.id(), &speech).await.unwrap();
    tx.save_meeting(&before, &meeting).await.unwrap();
    tx.commit().await.unwrap();
}
