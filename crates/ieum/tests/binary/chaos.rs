//! Two servers and two workers on PostgreSQL and MinIO, with meetings under way, while each process
//! is killed and frozen, and the database and the store are crashed, in a random order.
//! Each meeting has speakers, a final pass and an index, and every other one has its audio compressed.
//!
//! `IEUM_CHAOS_MEETINGS`, `IEUM_CHAOS_ROUNDS` and `IEUM_CHAOS_SEED` make it larger or different.
//! `IEUM_CHAOS_LONG=1` adds the sentence model, and faults that are aimed at each of those steps.

use std::{cell::Cell, env, time::Duration};

use futures_util::future::join_all;
use ieum_media::opus::is_faithful;
use ieum_testkit::{
    count, eventually,
    process::{Process, SIGCONT, SIGKILL, SIGSTOP},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{sync::watch, time::sleep};

use crate::{
    client::{CHUNK_BYTES, Recording, talk},
    deployment::Cluster,
};

const SETTINGS: &str =
    "--job-lease 3s --upload-url-lifetime 5s --sweep-every 2s --speech-jobs 1 --final-model tiny";
/// Most of these are over so soon that a random fault seldom meets one.
const AIMED_AT: [&str; 5] =
    ["hear_voices", "label_speakers", "final_pass", "index_passages", "compress_audio"];
/// Longer than a job's lease.
const FROZEN: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill(usize),
    Freeze(usize),
    CrashPostgres,
    CrashMinio,
}

struct Meeting {
    recording: Recording,
    audio: Vec<u8>,
    keeps_audio: bool,
}

fn setting(name: &str, default: usize) -> usize {
    env::var(format!("IEUM_CHAOS_{name}")).map_or(default, |value| value.parse().unwrap())
}

#[tokio::test]
async fn every_acknowledged_byte_is_kept_and_every_meeting_finishes_once() {
    let Some(mut cluster) = Cluster::start().await else { return };
    let mut random = StdRng::seed_from_u64(setting("SEED", 1) as u64);
    let faults = (0..setting("ROUNDS", 1)).flat_map(|_| {
        let each = (0..4).flat_map(|node| [Fault::Kill(node), Fault::Freeze(node)]);
        each.chain([Fault::CrashPostgres, Fault::CrashMinio])
    });
    let mut faults: Vec<_> = faults.collect();
    faults.shuffle(&mut random);

    let is_long = setting("LONG", 0) > 0;
    let settings = format!("{SETTINGS} --sentence-model {}", if is_long { "auto" } else { "off" });

    // They start together, on a database that has no tables yet.
    let (deployment, serve) = (&cluster.deployment, format!("serve --workers off {settings}"));
    let workers = [(); 2].map(|()| deployment.start(&format!("worker {settings}")));
    let (one, other) = tokio::join!(deployment.listen(&serve), deployment.listen(&serve));
    let urls = [&*one.url, &*other.url];
    let mut nodes: Vec<_> = [one.process, other.process].into_iter().chain(workers).collect();

    let speech = talk(&["We decided to open the new office on Friday.", "I will send the report."]);
    let undisturbed = Recording::start(&urls, deployment.add_person()).await;
    undisturbed.send_all(&speech).await;
    undisturbed.end().await;
    let expected = outcome(&undisturbed).await;
    assert!(
        undisturbed.speech().await.iter().all(|row| row["speaker"] == "speaker-1"),
        "{expected}"
    );

    let start = async |number: usize, token, keeps_audio| {
        let recording = Recording::start(&urls, token).await;
        if keeps_audio {
            recording.keep_audio().await;
        }
        // The same words, with a length of silence of its own, so that no two tracks are alike.
        let audio = [&speech[..], &vec![0; 2 * (number + 1)]].concat();
        Meeting { recording, audio, keeps_audio }
    };
    let (mut meetings, mut first_faults) = (Vec::new(), Vec::new());
    for number in 0..setting("MEETINGS", 8) {
        meetings.push(start(number, deployment.add_person(), number % 2 == 1).await);
        first_faults.push(random.random_range(0..faults.len() - 3));
    }

    // A meeting's uploads are spread over three faults, and its ending meets those that follow.
    let (progress, fault_number) = watch::channel(0);
    let record = meetings.iter().zip(first_faults).map(async |(meeting, first_fault)| {
        let Meeting { recording, audio, .. } = meeting;
        let (mut fault_number, chunks) = (fault_number.clone(), audio.chunks(CHUNK_BYTES));
        let chunk_count = chunks.len();
        for (seq, chunk) in chunks.enumerate() {
            fault_number.wait_for(|&now| now >= first_fault + 3 * seq / chunk_count).await.unwrap();
            recording.send(seq, chunk).await;
            sleep(Duration::from_millis(300)).await;
        }
        assert!(recording.track().await == *audio);
        recording.end().await;
    });
    let disturb = async {
        for (number, &fault) in faults.iter().enumerate() {
            progress.send_replace(number);
            sleep(Duration::from_millis(random.random_range(50..900))).await;
            println!("{fault:?}");
            inflict(fault, &mut nodes, &mut cluster).await;
        }
    };
    tokio::join!(join_all(record), disturb);
    let url = &cluster.database_url;
    for meeting in &meetings {
        meeting.recording.done().await;
    }
    settle(url).await;

    let aims = AIMED_AT.iter().filter(|_| is_long).flat_map(|task| [(task, true), (task, false)]);
    for (task, kills) in aims {
        let mut is_hit = false;
        while !is_hit {
            let meeting = start(meetings.len(), cluster.deployment.add_person(), true).await;
            let is_over = Cell::new(false);
            let record = async {
                meeting.recording.send_all(&meeting.audio).await;
                meeting.recording.end().await;
                meeting.recording.done().await;
                settle(url).await;
                is_over.set(true);
            };
            let aim = async {
                while !is_hit && !is_over.get() {
                    is_hit = interrupt(task, kills, &mut nodes[2..], url).await;
                }
            };
            tokio::join!(record, aim);
            meetings.push(meeting);
        }
        println!("{} in {task}", if kills { "Kill" } else { "Freeze" });
    }

    // Audio that is kept has become Opus, and its originals are gone.
    let stored = async |form| {
        cluster.bucket.entries().await.iter().filter(|key| key.ends_with(form)).count()
    };
    assert_eq!(count(url, "chunks WHERE object_key NOT LIKE '%.opus'").await, 0);
    assert_eq!(stored(".pcm").await, 0);
    for Meeting { recording, audio, keeps_audio } in &meetings {
        if *keeps_audio {
            assert!(is_faithful(audio, &recording.track().await));
            recording
                .json(Method::DELETE, &format!("{}/audio", recording.meeting), json!({}))
                .await;
        }
    }
    for meeting in &meetings {
        assert_eq!(outcome(&meeting.recording).await, expected);
    }
    settle(url).await;
    nodes.iter_mut().for_each(Process::assert_running);
    assert_steps_are_whole(url, meetings.len() as i64 + 1, is_long).await;
    assert_eq!(count(url, "chunks WHERE object_key IS NOT NULL").await, 0);
    assert_eq!(stored(".opus").await, 0);
    let bytes: usize = meetings.iter().map(|meeting| meeting.audio.len()).sum();
    println!("{} meetings, {} random faults, {bytes} bytes of audio", meetings.len(), faults.len());
}

/// What a finished meeting's readers get. Ids are left out, since they count the live rows too.
async fn outcome(recording: &Recording) -> Value {
    let mut rows = recording.finished().await;
    rows.iter_mut().for_each(|row| row["id"] = Value::Null);
    let question = json!({ "question": "When does the new office open?" });
    let asked = eventually("it is indexed", async || {
        let asked = recording.json(Method::POST, "/api/v1/ask", question.clone()).await;
        (asked["indexing"] == 0).then_some(asked)
    });
    let asked = asked.await;
    let is_found = |passage: &Value| passage["text"].as_str().unwrap().contains("office");
    assert!(asked["passages"].as_array().unwrap().iter().any(is_found), "{asked}");
    let meeting = recording.get("").await;
    json!([rows, meeting["labelling"], meeting["final_pass"], meeting["models"]])
}

/// Waits until only what is due much later is left: deletions, and the final pass's deadline.
async fn settle(url: &str) {
    let soon = "jobs WHERE due_at < 1000 * extract(epoch FROM now() + interval '10 minutes')";
    eventually("no job is left", async || (count(url, soon).await == 0).then_some(())).await;
}

async fn assert_steps_are_whole(url: &str, meetings: i64, has_vectors: bool) {
    assert_eq!(count(url, "minutes").await, meetings);
    // A final pass is left with only new audio once its text has replaced the live text.
    assert_eq!(count(url, "meetings WHERE final_pass LIKE '%new_audio%'").await, meetings);
    assert_eq!(count(url, "next_speech").await, 0);
    if has_vectors {
        let lacking = "meetings WHERE lacks_vectors OR index_due_since IS NOT NULL";
        eventually("all have vectors", async || (count(url, lacking).await == 0).then_some(()))
            .await;
        let vectors = count(url, "passage_vectors").await;
        assert!(vectors >= meetings && vectors % meetings == 0, "{vectors}");
    }
    let current = "passage_indexes AS it JOIN meetings ON id = meeting_id
        WHERE it.revision = text_revision
        AND embedded = (SELECT count(*) FROM passage_vectors WHERE meeting_id = it.meeting_id)";
    assert_eq!(count(url, current).await, meetings);
}

/// Kills or freezes the workers if one of them holds a job of this task, and says whether it did.
async fn interrupt(task: &str, kills: bool, workers: &mut [Process], url: &str) -> bool {
    let held = format!("jobs WHERE task LIKE '{task}%' AND owner IS NOT NULL");
    if count(url, &held).await == 0 {
        return false;
    }
    workers.iter().for_each(|worker| worker.signal(SIGSTOP));
    let is_hit = count(url, &held).await > 0;
    if is_hit && !kills {
        sleep(FROZEN).await;
    }
    for worker in workers {
        if is_hit && kills {
            worker.stop(SIGKILL);
            worker.start_again();
        } else {
            worker.signal(SIGCONT);
        }
    }
    is_hit
}

async fn inflict(fault: Fault, nodes: &mut [Process], cluster: &mut Cluster) {
    let away = Duration::from_secs(1);
    match fault {
        Fault::Kill(node) => {
            nodes[node].assert_running();
            nodes[node].stop(SIGKILL);
            sleep(away).await;
            nodes[node].start_again();
        }
        Fault::Freeze(node) => {
            nodes[node].signal(SIGSTOP);
            sleep(FROZEN).await;
            nodes[node].signal(SIGCONT);
        }
        Fault::CrashPostgres => {
            cluster.postgres.crash();
            sleep(away).await;
            cluster.postgres.start_again().await;
        }
        Fault::CrashMinio => {
            cluster.minio.crash();
            sleep(away).await;
            cluster.minio.start_again().await;
        }
    }
}
