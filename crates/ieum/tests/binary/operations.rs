//! Backups, checks and HTTPS.

use std::{fs, path::Path};

use ieum_testkit::{eventually, process::free_port, sounds::run};
use reqwest::Method;
use serde_json::json;

use crate::{
    client::{CHUNK_BYTES, Recording, talk},
    commands::assert_fails,
    deployment::Deployment,
};

fn first_file(folder: &Path) -> std::path::PathBuf {
    let first = folder.read_dir().unwrap().next().unwrap().unwrap().path();
    if first.is_dir() { first_file(&first) } else { first }
}

#[tokio::test]
async fn a_backup_taken_during_uploads_restores_passes_the_check_and_its_meeting_finishes() {
    let deployment = Deployment::default();
    let server = deployment.listen("serve --workers off").await;
    let mut recording = Recording::start(&[&server.url], deployment.add_person()).await;
    let speech = talk(&["We decided to open the new office on Friday."]);
    recording.send_all(&speech).await;

    // Silence goes on arriving until the backup has ended.
    let (first, mut backup) =
        (speech.len().div_ceil(CHUNK_BYTES), deployment.start("backup saved"));
    let mut sent = 0;
    while !backup.has_ended() || sent == 0 {
        recording.send_at(first + sent, speech.len() / 2 + 160 * sent, &[0; 320]).await;
        sent += 1;
    }
    assert!(backup.log().contains("Backed up: 1 meeting and"), "{}", backup.log());
    assert_fails(deployment.run("backup saved", ""), "is not empty");
    assert_fails(deployment.run("restore saved", ""), "is not empty");
    let whole = recording.track().await;
    drop(server);

    run(&mut deployment.command("restore saved --data-dir restored"));
    run(&mut deployment.command("check --data-dir restored"));
    let server = deployment.listen("serve --data-dir restored").await;
    recording.servers = vec![server.url.clone()];
    let restored = recording.track().await;
    assert!(restored.starts_with(&speech) && whole.starts_with(&restored));
    recording.end().await;
    assert!(recording.finished().await[0]["text"].to_string().contains("Friday"));

    run(&mut deployment.command("backup finished --data-dir restored"));
    let voiceprints = async |folder: &str| {
        let file = deployment.folder.path().join(folder).join("ieum.db");
        ieum_testkit::count(&format!("sqlite:{}", file.display()), "voiceprints").await
    };
    assert!(voiceprints("restored").await > 0 && voiceprints("finished").await == 0);

    // A meeting that was finished before its backup waits for nothing after the restore.
    run(&mut deployment.command("restore finished --data-dir later"));
    let server = deployment.listen("serve --data-dir later").await;
    recording.servers = vec![server.url.clone()];
    assert_eq!(recording.get("").await["labelling"], "done");
    let regenerate = format!("{}/minutes/regenerate", recording.meeting);
    recording.json(Method::POST, &regenerate, json!({})).await;
    eventually("the minutes are written again", async || {
        (recording.get("/minutes").await["revision"] == 2).then_some(())
    })
    .await;

    let file = first_file(&deployment.folder.path().join("data/audio"));
    fs::write(&file, vec![1; file.metadata().unwrap().len() as usize]).unwrap();
    for line in ["check", "backup damaged"] {
        let output = deployment.run(line, "");
        let named = String::from_utf8_lossy(&output.stdout)
            .contains(file.file_name().unwrap().to_str().unwrap());
        assert!(named && !output.status.success(), "{output:?}");
    }
    assert_fails(deployment.run("check --data-dir mistyped", ""), "holds no data");
}

#[tokio::test]
async fn a_self_signed_certificate_serves_https_is_kept_and_works_as_an_operators_own() {
    let deployment = Deployment::default();
    let address = format!("127.0.0.1:{}", free_port());
    let mut server =
        deployment.start(&format!("serve --workers off --listen {address} --self-signed"));
    eventually("it prints its link", async || server.log().contains("/setup#").then_some(())).await;
    let file = first_file(&deployment.folder.path().join("data/tls"));
    let trusted = reqwest::Certificate::from_pem_bundle(&fs::read(&file).unwrap()).unwrap();
    let client = ieum_testkit::http_trusting(trusted);
    let answers = async || {
        let get = async || client.get(format!("https://{address}/healthz")).send().await.ok();
        assert_eq!(eventually("HTTPS is served", get).await.status(), 200);
    };
    // A connection that never says hello holds up no other.
    let _silent = std::net::TcpStream::connect(&address).unwrap();
    answers().await;
    assert!(
        server.log().contains(&format!("https://{address}/setup#")) && server.log().contains('█')
    );
    server.start_again();
    answers().await;

    drop(server);
    let own = format!("serve --workers off --listen {address} --tls-cert {}", file.display());
    assert_fails(deployment.run(&own, ""), "give both");
    let _server = deployment.start(&format!("{own} --tls-key {}", file.display()));
    answers().await;
}

#[test]
fn completions_know_the_commands_and_settings() {
    let script =
        String::from_utf8(run(&mut Deployment::default().command("completions bash"))).unwrap();
    assert!(script.contains("reset-password") && script.contains("--data-dir"));
}
