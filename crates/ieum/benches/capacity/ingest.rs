//! How fast chunks become durable.

use std::{fs::File, io::Write, thread, time::Duration};

use futures_util::future::join_all;
use ieum_core::{Checksum, Generation, MeetingId};
use ieum_store::{ObjectKey, ObjectStore};
use ieum_testkit::{
    eventually,
    process::Folder,
    services::{S3Kind, S3Server},
};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use crate::{Backstage, CHUNK_SAMPLES, Times, client::Recording, deployment::Deployment, live};

const CONNECTIONS: usize = 64;
const RUN: Duration = Duration::from_secs(8);

pub async fn beside_minio_and_bare() {
    let audio = Vec::from_iter((0..2 * CHUNK_SAMPLES).map(|_| rand::random::<u8>()));
    let (ieum, bare) = (through_ieum(&audio).await, bare(&audio));
    println!(
        "Ieum {ieum:.0} chunks a second; bare hash, write and sync {bare:.0} ({:.0}%)",
        100.0 * ieum / bare
    );

    let Some(server) = S3Server::start(S3Kind::Minio).await else { return };
    let (store, meeting) = (server.create_bucket(false).await.store(), MeetingId(Uuid::new_v4()));
    let minio = per_second(async |_, _| {
        let key = ObjectKey::new(meeting, Generation(0), Checksum([0; 32]));
        store.put(&key, audio.clone().into()).await.unwrap();
    });
    let minio = minio.await;
    println!("MinIO {minio:.0} PUTs a second; Ieum is {:.2} times that", ieum / minio);
}

pub async fn while_recognising() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --model base").await;
    eventually("the model is ready", async || {
        server.process.log().contains("is ready").then_some(())
    })
    .await;
    let mut recordings = Backstage::of(&deployment, None).await.recordings(&server.url, 10).await;
    let [idle, busy] = [(); 2].map(|()| recordings.pop().unwrap());
    println!("idle: {}", acknowledgements(&idle).await);

    let talk = live::talk();
    for recording in &recordings {
        for (seq, chunk) in talk.chunks(2 * CHUNK_SAMPLES).enumerate() {
            recording.send_at(seq, seq * CHUNK_SAMPLES, chunk).await;
        }
    }
    let (before, began) = (server.process.cpu_seconds(), Instant::now());
    let times = acknowledgements(&busy).await;
    let cores = (server.process.cpu_seconds() - before) / began.elapsed().as_secs_f64();
    println!("with recognition on {cores:.1} cores: {times}");
}

async fn acknowledgements(recording: &Recording) -> Times {
    let (audio, mut times) = (vec![0; 2 * CHUNK_SAMPLES], Vec::new());
    for seq in 0..300 {
        let began = Instant::now();
        recording.send_at(seq, seq * CHUNK_SAMPLES, &audio).await;
        times.push(began.elapsed());
        sleep(Duration::from_millis(30)).await;
    }
    Times(times)
}

async fn through_ieum(audio: &[u8]) -> f64 {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off").await;
    let recordings =
        Backstage::of(&deployment, None).await.recordings(&server.url, CONNECTIONS).await;
    per_second(async |connection, seq| {
        recordings[connection].send_at(seq, seq * CHUNK_SAMPLES, audio).await
    })
    .await
}

async fn per_second(send: impl AsyncFn(usize, usize)) -> f64 {
    let began = Instant::now();
    let connections = (0..CONNECTIONS).map(async |connection| {
        let mut sent = 0;
        while began.elapsed() < RUN {
            send(connection, sent).await;
            sent += 1;
        }
        sent
    });
    join_all(connections).await.iter().sum::<usize>() as f64 / began.elapsed().as_secs_f64()
}

fn bare(audio: &[u8]) -> f64 {
    let (folder, began) = (Folder::default(), Instant::now());
    let write = |writer: usize| {
        let in_time = (0..).take_while(|_| began.elapsed() < RUN);
        let written = in_time.inspect(|seq: &usize| {
            let name = format!("{writer}-{seq}-{}", Checksum::of(audio));
            let mut file = File::create_new(folder.path().join(name)).unwrap();
            file.write_all(audio).and_then(|()| file.sync_all()).unwrap();
        });
        written.count()
    };
    let written: usize = thread::scope(|scope| {
        let writers =
            Vec::from_iter((0..CONNECTIONS).map(|writer| scope.spawn(move || write(writer))));
        writers.into_iter().map(|writer| writer.join().unwrap()).sum()
    });
    written as f64 / began.elapsed().as_secs_f64()
}
