//! From the end of a sentence to the poll that brings its text, with real speech at the real rate.

use std::{fs, path::PathBuf, time::Duration};

use futures_util::future::join_all;
use ieum_testkit::{eventually, sounds};
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::{Backstage, CHUNK, POLL, Times, ask, client::Recording, deployment::Deployment};

const BYTES_PER_SECOND: usize = 32_000;

pub async fn at_once() {
    let loads =
        [("--model base", 10), ("--model small", 5), ("--model small --final-model auto", 5)];
    for (models, meetings) in loads {
        let [early, late] = run(models, meetings, Beside::Import).await.map(Times);
        println!(
            "{models}, {meetings} meetings and an import\n  first half: {early}\n  second half: {late}"
        );
    }
}

pub async fn while_indexing() {
    for (what, beside) in [("alone", Beside::Nothing), ("beside indexing", Beside::Indexing)] {
        let delays = run("--model small --sentence-model auto", 3, beside).await.concat();
        println!("3 meetings, {what}: {}", Times(delays));
    }
}

/// What else the server is given to do.
#[derive(Clone, Copy, PartialEq)]
enum Beside {
    Nothing,
    Import,
    /// More hours of text than it can index during the run.
    Indexing,
}

/// The clips in `$SAMPLES/en`, with a pause after each.
pub fn talk() -> Vec<u8> {
    let folder =
        PathBuf::from(std::env::var_os("SAMPLES").expect("SAMPLES names a folder")).join("en");
    let mut clips =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    clips.retain(|path| path.extension().is_some_and(|it| it == "flac"));
    clips.sort();
    let decode = |clip| {
        sounds::run(
            sounds::ffmpeg().arg("-i").arg(clip).args("-ac 1 -ar 16000 -f s16le -".split(' ')),
        )
    };
    Vec::from_iter(clips.iter().map(decode)).join(&vec![0; BYTES_PER_SECOND * 7 / 10][..])
}

/// Returns the delays of the sentences in each half of the run.
async fn run(models: &str, meetings: usize, beside: Beside) -> [Vec<Duration>; 2] {
    const RUN: Duration = Duration::from_secs(75);
    let (deployment, talk) = (Deployment::default(), talk());
    let server = deployment.listen(&format!("serve {models}")).await;
    eventually("the model is ready", async || {
        server.process.log().contains("is ready").then_some(())
    })
    .await;
    let backstage = Backstage::of(&deployment, None).await;
    let recordings = backstage.recordings(&server.url, meetings).await;
    match beside {
        Beside::Nothing => {}
        Beside::Import => drop(recordings[0].import(&talk.repeat(4)).await),
        Beside::Indexing => ask::import_hours(&recordings[0], 120).await,
    }
    let (began, length) = (Instant::now(), RUN.as_secs() as usize * BYTES_PER_SECOND);
    let speakers = recordings.iter().enumerate().map(|(n, recording)| {
        let from = (talk.len() - length) / 2 / meetings * n * 2;
        speak(recording, &talk[from..from + length], began + CHUNK * n as u32 / meetings as u32)
    });
    let cpu_before = server.process.cpu_seconds();
    let mut halves = [Vec::new(), Vec::new()];
    for (said, delay) in join_all(speakers).await.concat() {
        halves[usize::from(said > RUN / 2)].push(delay);
    }
    println!("the server used {:.0} core seconds", server.process.cpu_seconds() - cpu_before);
    if beside == Beside::Indexing {
        println!("{} hours were still to be indexed", ask::unindexed(&recordings[0]).await);
    }
    halves
}

/// Returns when each sentence ended, and how much later it came. It waits for all of them.
async fn speak(recording: &Recording, audio: &[u8], start: Instant) -> Vec<(Duration, Duration)> {
    let size = CHUNK.as_secs() as usize * BYTES_PER_SECOND;
    let upload = async {
        for (seq, bytes) in audio.chunks(size).enumerate() {
            sleep_until(start + CHUNK * (seq as u32 + 1)).await;
            recording.send_at(seq, seq * size / 2, bytes).await;
        }
        // The meeting goes on in silence, which closes its last window.
        sleep_until(start + CHUNK * (audio.len() / size + 1) as u32).await;
        recording.send_at(audio.len() / size, audio.len() / 2, &[0; 10 * BYTES_PER_SECOND]).await;
    };
    let poll = async {
        let (mut cursor, mut delays, mut waiting_from) = (Value::Null, Vec::new(), 0);
        for due in (0..).map(|n| start + POLL * n) {
            sleep_until(due).await;
            let mut changes = recording.poll(cursor).await;
            for row in changes["rows"].as_array().unwrap() {
                let said = Duration::from_millis(row["end_ms"].as_u64().unwrap());
                match row["kind"].as_str() {
                    Some("speech") => delays.push((said, start.elapsed().saturating_sub(said))),
                    _ => waiting_from = row["start_ms"].as_u64().unwrap() as usize,
                }
            }
            let all_in = changes["duration_ms"].as_u64().unwrap() as usize * 32 > audio.len();
            if all_in && (waiting_from * 32 >= audio.len() || changes["removed"][0].is_string()) {
                break;
            }
            cursor = changes["cursor"].take();
        }
        delays
    };
    tokio::join!(upload, poll).1
}
