//! Two servers and two workers on PostgreSQL and MinIO, with meetings under way, while each process
//! is killed and frozen, and the database and the store are crashed, in a random order.
//!
//! `IEUM_CHAOS_MEETINGS`, `IEUM_CHAOS_ROUNDS` and `IEUM_CHAOS_SEED` make it larger or different.

use std::{env, time::Duration};

use futures_util::future::join_all;
use ieum_testkit::{
    count, eventually,
    process::{Process, SIGCONT, SIGKILL, SIGSTOP},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tokio::{sync::watch, time::sleep};

use crate::{
    client::{CHUNK_BYTES, Recording, talk},
    deployment::Cluster,
};

const SETTINGS: &str = "--job-lease 3s --upload-url-lifetime 5s --sweep-every 2s --speech-jobs 1";

#[derive(Clone, Copy, Debug)]
enum Fault {
    Kill(usize),
    Freeze(usize),
    CrashPostgres,
    CrashMinio,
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

    // They start together, on a database that has no tables yet.
    let (deployment, serve) = (&cluster.deployment, format!("serve --workers off {SETTINGS}"));
    let workers = [(); 2].map(|()| deployment.start(&format!("worker {SETTINGS}")));
    let (one, other) = tokio::join!(deployment.listen(&serve), deployment.listen(&serve));
    let urls = [&*one.url, &*other.url];
    let mut nodes: Vec<_> = [one.process, other.process].into_iter().chain(workers).collect();

    let speech = talk(&["We decided to open the new office on Friday.", "I will send the report."]);
    let undisturbed = Recording::start(&urls, deployment.add_person()).await;
    undisturbed.send_all(&speech).await;
    undisturbed.end().await;
    let expected = undisturbed.finished().await;
    assert!(expected.iter().all(|row| row["speaker"] == "speaker-1"), "{expected:?}");

    let mut meetings = Vec::new();
    for number in 0..setting("MEETINGS", 8) {
        // The same words, with a length of silence of its own, so that no two tracks are alike.
        let audio = [&speech[..], &vec![0; 2 * (number + 1)]].concat();
        let first_fault = random.random_range(0..faults.len() - 3);
        meetings.push((Recording::start(&urls, deployment.add_person()).await, audio, first_fault));
    }

    // A meeting's uploads are spread over three faults, and its ending meets those that follow.
    let (progress, fault_number) = watch::channel(0);
    let record = meetings.iter().map(async |(recording, audio, first_fault)| {
        let (mut fault_number, chunks) = (fault_number.clone(), audio.chunks(CHUNK_BYTES));
        let chunk_count = chunks.len();
        for (seq, chunk) in chunks.enumerate() {
            fault_number.wait_for(|&now| now >= first_fault + 3 * seq / chunk_count).await.unwrap();
            recording.send(seq, chunk).await;
            sleep(Duration::from_millis(300)).await;
        }
        assert!(recording.track().await == *audio);
        recording.end().await;
        assert_eq!(recording.finished().await, expected);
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

    let waiting = "jobs WHERE task <> 'delete_voiceprints'";
    let idle = async || count(&cluster.database_url, waiting).await == 0;
    eventually("no job is left", async || idle().await.then_some(())).await;
    nodes.iter_mut().for_each(Process::assert_running);
    let url = &cluster.database_url;
    assert_eq!(count(url, "minutes").await, meetings.len() as i64 + 1);
    assert_eq!(count(url, "chunks WHERE object_key IS NOT NULL").await, 0);
    assert_eq!(
        cluster.bucket.entries().await.iter().filter(|key| key.ends_with(".pcm")).count(),
        0
    );
    let bytes: usize = meetings.iter().map(|(_, audio, _)| audio.len()).sum();
    println!("{} meetings, {} faults, {bytes} bytes read back whole", meetings.len(), faults.len());
}

async fn inflict(fault: Fault, nodes: &mut [Process], cluster: &mut Cluster) {
    // Longer than a job's lease.
    let (frozen, away) = (Duration::from_secs(4), Duration::from_secs(1));
    match fault {
        Fault::Kill(node) => {
            nodes[node].assert_running();
            nodes[node].stop(SIGKILL);
            sleep(away).await;
            nodes[node].start_again();
        }
        Fault::Freeze(node) => {
            nodes[node].signal(SIGSTOP);
            sleep(frozen).await;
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
