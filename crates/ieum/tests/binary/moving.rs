//! Backups and restores between SQLite with files and PostgreSQL with S3.

use std::{fs, path::Path};

use ieum_core::Checksum;
use ieum_testkit::{
    count, eventually, http,
    process::SIGKILL,
    released,
    services::{Host, HostedBucket},
    sounds::run,
};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    client::{Recording, talk},
    commands::assert_fails,
    deployment::{Cluster, Deployment},
};

/// Below each meeting's path.
const PARTS: [&str; 7] =
    ["", "/timeline", "/minutes", "/notes", "/audio", "/export?format=json", "/export?format=md"];
const LISTS: [&str; 4] = ["me", "actions", "meetings?tag=예산", "search?q=friday"];

/// What a server answers to these paths and tokens, where nothing works in the background.
async fn answers(deployment: &Deployment, asked: &[(String, String)]) -> Vec<(String, u16, Value)> {
    let server = deployment.listen("serve --workers off --sweep-every 1h").await;
    let mut answers = Vec::new();
    for (path, token) in asked {
        let answer = http().get(format!("{}{path}", server.url)).bearer_auth(token).send().await;
        let answer = answer.unwrap();
        let (status, body) = (answer.status().as_u16(), answer.bytes().await.unwrap());
        let mut body = serde_json::from_slice(&body).unwrap_or_else(|_| json!(Checksum::of(&body)));
        // A restore outdates these on purpose.
        if let Value::Object(fields) = &mut body {
            fields.remove("cursor");
        }
        answers.push((path.clone(), status, body));
    }
    answers
}

/// Adds what the last release did not have: speakers, tags, and audio that is kept as Opus.
async fn add_compressed_meeting(deployment: &Deployment) -> (String, String) {
    let server = deployment.listen("serve").await;
    let token = deployment.add_person();
    let recording = Recording::start(&[&server.url], token.clone()).await;
    let choices = json!({ "keep_audio_days": 30, "tags": ["예산"] });
    recording.json(Method::PATCH, &recording.meeting, choices).await;
    recording.send_all(&talk(&["We decided to open the new office on Friday."])).await;
    recording.end().await;
    let folder = deployment.folder.path().join(format!("data/audio/{}", recording.id));
    eventually("the audio is compressed", async || {
        let is_done = recording.get("").await["state"] == "done";
        (is_done && files(&folder).iter().all(|name| name.ends_with(".opus"))).then_some(())
    })
    .await;
    (recording.meeting, token)
}

fn files(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

fn succeed(deployment: &Deployment, line: &str) -> String {
    String::from_utf8(run(&mut deployment.command(line))).unwrap()
}

#[tokio::test]
async fn an_installation_moves_to_postgres_and_s3_and_back_and_gives_the_same_answers() {
    let Some(cluster) = Cluster::start().await else { return };
    let (first, last) = (Deployment::default(), Deployment::default());
    // Meetings in every state, with their work left undone, and then one of today's.
    let facts = released::write_backup(&first.folder.path().join("released"));
    succeed(&first, "restore released");
    let database = format!("sqlite:{}", first.folder.path().join("data/ieum.db").display());
    ieum_testkit::execute(&database, "UPDATE jobs SET due_at = 9000000000000").await;
    let (meeting, token) = add_compressed_meeting(&first).await;

    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let old = facts["answers"].as_array().unwrap().iter();
    let old = old.map(|it| (text(&it["path"]), text(&facts["tokens"][text(&it["person"])])));
    let new = PARTS.map(|part| format!("{meeting}{part}"));
    let new = new.into_iter().chain(LISTS.map(|list| format!("/api/v1/{list}")));
    let asked = Vec::from_iter(old.chain(new.map(|path| (path, token.clone()))));
    let expected = answers(&first, &asked).await;
    assert!(expected.iter().rev().take(PARTS.len() + LISTS.len()).all(|answer| answer.1 == 200));
    let checked = succeed(&first, "check");

    for (from, to) in [(&first, &cluster.deployment), (&cluster.deployment, &last)] {
        succeed(from, "backup saved");
        let restore = format!("restore {}", from.folder.path().join("saved").display());
        succeed(to, &restore);
        assert_eq!(succeed(to, "check"), checked);
        for (answer, expected) in answers(to, &asked).await.iter().zip(&expected) {
            assert_eq!(answer, expected);
        }
        assert_fails(to.run(&restore, ""), "is not empty");
    }
    assert_eq!(files(&cluster.deployment.folder.path().join("data")), [""; 0]);

    // A second installation in the same bucket would delete the first one's audio.
    let other = cluster.postgres.create_database().await;
    let restore = format!("restore saved --database-url {other}");
    assert_fails(cluster.deployment.run(&restore, ""), "Give another prefix");
    assert_eq!(count(&other, "pg_tables WHERE schemaname = 'public'").await, 0);
    assert_fails(
        cluster.deployment.run(&format!("backup none --database-url {other}"), ""),
        "no data",
    );

    // Chunks that go straight to the bucket have versions, which another bucket does not know.
    let server = cluster.deployment.listen("serve --workers off").await;
    let recording = Recording::start(&[&server.url], token).await;
    recording.send(0, &[1; 320]).await;
    assert_eq!(count(&cluster.database_url, "chunks WHERE object_version IS NOT NULL").await, 1);
    succeed(&cluster.deployment, "backup later");
    let elsewhere =
        format!("--database-url {other} --store-url s3://{}/other", cluster.bucket.name);
    succeed(&cluster.deployment, &format!("restore later {elsewhere}"));
    succeed(&cluster.deployment, &format!("check {elsewhere}"));
}

#[tokio::test]
async fn a_restore_that_is_killed_cannot_be_served_and_can_be_run_again() {
    let Some(cluster) = Cluster::start().await else { return };
    let embedded = Deployment::default();
    for deployment in [&embedded, &cluster.deployment] {
        let saved = deployment.folder.path().join("saved");
        let facts = released::write_backup(&saved);
        released::write_backup(&deployment.folder.path().join("another"));
        // Reading a pipe that nobody writes to holds the restore up, part of the way through.
        let meeting = facts["meetings"]["edited"].as_str().unwrap();
        let meeting = meeting.replace("/api/v1/meetings", "audio");
        let names = files(&saved.join(&meeting));
        let (pipe, kept) = (saved.join(&meeting).join(&names[0]), saved.join("kept"));
        fs::rename(&pipe, &kept).unwrap();
        run(std::process::Command::new("mkfifo").arg(&pipe));

        let mut restore = deployment.start("restore saved");
        let reached = tokio::fs::OpenOptions::new().write(true).open(&pipe).await.unwrap();
        assert_fails(deployment.run("restore saved", ""), "another restore is running");
        restore.stop(SIGKILL);
        drop(reached);
        fs::rename(&kept, &pipe).unwrap();
        if deployment.variables.is_empty() {
            let half_written = deployment.folder.path().join("data").join(&meeting);
            fs::create_dir_all(&half_written).unwrap();
            fs::write(half_written.join(&names[0]), "half").unwrap();
        }

        for line in ["serve", "worker", "check", "backup copy", "restore another"] {
            assert_fails(deployment.run(line, ""), "has not finished");
        }
        succeed(deployment, "restore saved");
        assert!(succeed(deployment, "check").contains("8 meetings and 11 pieces of audio"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bucket_in_another_region_stops_the_start_and_its_region_is_named() {
    let config = HostedBucket::start(Host::AwsElsewhere).await.config;
    let variables = vec![
        ("IEUM_STORE_URL", config.url),
        ("AWS_ENDPOINT_URL", config.endpoint.unwrap()),
        ("AWS_REGION", config.region),
        ("AWS_ACCESS_KEY_ID", config.access_key),
        ("AWS_SECRET_ACCESS_KEY", config.secret_key),
    ];
    let deployment = Deployment { variables, ..Deployment::default() };
    let mut server = deployment.start("serve --workers off --listen 127.0.0.1:0");
    eventually("it ends", async || server.has_ended().then_some(())).await;
    assert!(server.log().contains("set AWS_REGION=ap-northeast-2"), "{}", server.log());
}
