//! A fault that will pass is waited out. One that will not uses up a job's attempts.

use std::fs;

use ieum_testkit::sounds::english;
use serde_json::json;

use crate::harness::*;

async fn ended_with_speech(person: &Client) -> Recording {
    let recording = person.record().await;
    person.upload(&recording.capture, &english("We will meet again on Friday."), 80_000).await;
    person.end(&recording.meeting).await;
    recording
}

#[tokio::test]
async fn an_audio_folder_that_is_away_is_waited_for_however_long() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended_with_speech(&person).await.meeting;
    let [audio, away] = ["audio", "away"].map(|name| server.scratch.folder.path().join(name));
    fs::rename(&audio, &away).unwrap();
    for _ in 0..20 {
        server.wait(20);
        server.work().await;
    }
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
    person.chunk(&person.record().await.capture, 0, 0, &[0; 160]).await.refused(503, "unavailable");

    fs::rename(&away, &audio).unwrap();
    server.settle().await;
    assert_eq!(person.state(&meeting).await[0], "done");
    assert!(person.text(&meeting).await.contains("friday"));
}

#[tokio::test]
async fn text_that_the_database_will_never_take_fails_the_meeting_and_keeps_its_audio() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended_with_speech(&person).await.meeting;
    // The title's entry takes the one place that this leaves a meeting.
    person.patch(&meeting, json!({ "title": "Weekly" })).await.expect(200);
    server.scratch.execute("CREATE UNIQUE INDEX obstacle ON search_entries (meeting_id)").await;
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["failed", "kept"]);

    server.scratch.execute("DROP INDEX obstacle").await;
    person.post(&format!("{meeting}/retry"), json!({})).await.expect(200);
    server.settle().await;
    assert!(person.text(&meeting).await.contains("friday"));
}

/// A recorder keeps its chunk and tries again on any 5xx.
#[tokio::test]
async fn a_chunk_that_the_database_refuses_gets_a_server_error_and_may_be_sent_again() {
    let server = Server::start().await;
    let person = server.person().await;
    let capture = person.record().await.capture;
    person.chunk(&capture, 0, 0, &[0; 160]).await.expect(200);
    server.scratch.execute("CREATE UNIQUE INDEX obstacle ON chunks (meeting_id)").await;
    person.chunk(&capture, 1, 160, &[0; 160]).await.refused(500, "internal");
    server.scratch.execute("DROP INDEX obstacle").await;
    person.chunk(&capture, 1, 160, &[0; 160]).await.expect(200);
}
