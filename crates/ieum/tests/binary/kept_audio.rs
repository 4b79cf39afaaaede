//! Compressed audio on a machine without ffmpeg, and in a backup that is made meanwhile.

use std::{env, fs, os::unix::fs::symlink, path::PathBuf, process::Command};

use ieum_testkit::{count, eventually, http, process::SIGTERM, sounds::run};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    client::{Recording, talk},
    deployment::{Deployment, Server},
};

async fn finished(server: &Server, token: String) -> Recording {
    let recording = Recording::start(&[&server.url], token).await;
    recording.keep_audio().await;
    recording.send_all(&talk(&["We decided to open the new office on Friday."])).await;
    recording.end().await;
    recording.done().await;
    recording
}

fn files(deployment: &Deployment, folder: &str, recording: &Recording) -> Vec<PathBuf> {
    let folder = deployment.folder.path().join(format!("{folder}/audio/{}", recording.id));
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

async fn compressed(deployment: &Deployment, folder: &str, recording: &Recording) {
    eventually("one pack is all of its audio", async || {
        let files = files(deployment, folder, recording);
        matches!(&files[..], [pack] if pack.extension()? == "opus").then_some(())
    })
    .await;
}

#[tokio::test]
async fn without_ffmpeg_playback_is_refused_and_a_new_transcript_waits_for_it() {
    let mut deployment = Deployment::default();
    let (mut server, token) = (deployment.listen("serve").await, deployment.add_person());
    let mut recording = finished(&server, token.clone()).await;
    compressed(&deployment, "data", &recording).await;
    let before = recording.speech().await;
    server.process.stop(SIGTERM);

    let folder = deployment.folder.path().to_owned();
    deployment.variables.push(("PATH", folder.display().to_string()));
    let server = deployment.listen("serve").await;
    recording.servers = vec![server.url.clone()];
    let audio = http().get(format!("{}{}/audio", server.url, recording.meeting));
    let refusal = audio.bearer_auth(token).send().await.unwrap();
    assert_eq!(refusal.status(), 503);
    let refusal: Value = serde_json::from_slice(&refusal.bytes().await.unwrap()).unwrap();
    assert_eq!(refusal["code"], "no_ffmpeg");

    let again = format!("{}/transcribe", recording.meeting);
    recording.json(Method::POST, &again, json!({ "language": "en" })).await;
    let failures = || server.process.log().matches("install ffmpeg").count();
    eventually("it has been tried twice", async || (failures() >= 2).then_some(())).await;
    let database = format!("sqlite:{}", folder.join("data/ieum.db").display());
    assert_eq!(count(&database, "jobs WHERE attempts > 1").await, 0);

    let path = env::var("PATH").unwrap();
    let ffmpeg = env::split_paths(&path).map(|it| it.join("ffmpeg")).find(|it| it.exists());
    symlink(ffmpeg.unwrap(), folder.join("ffmpeg")).unwrap();
    eventually("the new transcript stands", async || {
        (recording.speech().await[0]["id"] != before[0]["id"]).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_backup_is_whole_though_the_originals_go_while_it_copies_them() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --queues speech,minutes,housekeeping").await;
    let recording = finished(&server, deployment.add_person()).await;

    // Reading a pipe holds the backup up, with a snapshot that names the originals.
    let original = files(&deployment, "data", &recording).remove(0);
    let kept = deployment.folder.path().join("kept");
    fs::rename(&original, &kept).unwrap();
    run(Command::new("mkfifo").arg(&original));
    let mut backup = deployment.command("backup saved").spawn().unwrap();
    let reached = tokio::fs::OpenOptions::new().write(true).open(&original).await.unwrap();
    fs::rename(&kept, &original).unwrap();
    let _worker = deployment.start("worker --queues imports");
    compressed(&deployment, "data", &recording).await;
    drop(reached);

    assert!(backup.wait().unwrap().success());
    compressed(&deployment, "saved", &recording).await;
    run(&mut deployment.command("check --data-dir saved"));
}
