//! Chunks that the store loses or changes after they were acknowledged.

use std::{fs, path::PathBuf};

use ieum_core::Checksum;
use ieum_testkit::sounds::{bytes, english};
use serde_json::json;

use crate::harness::*;

const CHUNK: usize = 80_000;

/// A sentence to a chunk.
fn chunks() -> [Vec<i16>; 3] {
    ["We open the office on Friday.", "The budget is too small.", "I will send the report."].map(
        |text| {
            let mut audio = english(text);
            audio.resize(CHUNK, 0);
            audio
        },
    )
}

async fn recorded(server: &Server, person: &Client) -> (Recording, [PathBuf; 3]) {
    let recording = person.record().await;
    person.upload(&recording.capture, &chunks().concat(), CHUNK).await;
    person.pause(&recording.capture).await;
    server.wait(30);
    let folder = server.scratch.folder.path().join("audio").join(id(&recording.meeting));
    let files = chunks().map(|chunk| {
        let sha256 = Checksum::of(&bytes(&chunk)).to_string();
        let mut files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        files.find(|file| file.to_string_lossy().contains(&sha256)).unwrap()
    });
    (recording, files)
}

#[tokio::test]
async fn a_lost_chunk_costs_only_its_own_time_and_comes_back_when_it_is_sent_again() {
    let server = Server::start().await;
    let person = server.person().await;
    let (Recording { meeting, capture }, files) = recorded(&server, &person).await;
    fs::remove_file(&files[1]).unwrap();
    let [first, second, third] = chunks();
    let download = person.get(&format!("{meeting}/audio")).await.bytes;
    assert!(download[44..] == bytes(&[first, vec![0; CHUNK], third].concat()));

    person.end(&meeting).await;
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    let rows = person.rows(&meeting).await;
    assert_eq!(
        [&rows[1]["cause"], &rows[1]["start_ms"], &rows[1]["end_ms"]],
        [&json!("damaged"), &json!(5000), &json!(10000)]
    );
    let text = person.text(&meeting).await;
    assert!(text.contains("friday") && text.contains("report"), "{text}");

    person.chunk(&capture, 1, CHUNK, &second).await.expect(200);
    server.settle().await;
    assert!(person.text(&meeting).await.contains("too small"));
    assert!(person.rows(&meeting).await.iter().all(|row| row["kind"] == "speech"));
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn a_chunk_that_is_sent_again_mends_damage_that_nobody_has_noticed() {
    let server = Server::start().await;
    let person = server.person().await;
    let (Recording { meeting, capture }, files) = recorded(&server, &person).await;
    fs::write(&files[0], vec![0; 2 * CHUNK]).unwrap();
    person.chunk(&capture, 0, 0, &chunks()[0]).await.expect(200);
    assert!(person.get(&format!("{meeting}/audio")).await.bytes[44..] == bytes(&chunks().concat()));
    assert_eq!(server.object_count(&meeting).await, 3);
}

#[tokio::test]
async fn a_store_that_seems_to_have_lost_everything_fails_the_meeting_until_it_is_back() {
    let server = Server::start().await;
    let person = server.person().await;
    let (Recording { meeting, .. }, files) = recorded(&server, &person).await;
    let (folder, away) = (files[0].parent().unwrap(), server.scratch.folder.path().join("away"));
    fs::rename(folder, &away).unwrap();
    person.end(&meeting).await;
    server.settle().await;
    assert_eq!(person.get(&meeting).await.json["failure"], "damaged");

    fs::rename(&away, folder).unwrap();
    person.post(&format!("{meeting}/retry"), json!({})).await.expect(200);
    server.settle().await;
    assert!(person.text(&meeting).await.contains("too small"));
}
