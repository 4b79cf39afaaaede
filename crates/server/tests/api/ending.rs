use ieum_testkit::sounds::{english, silence};
use serde_json::json;

use crate::harness::*;

#[tokio::test]
async fn text_comes_during_the_meeting_then_cited_minutes_and_then_the_audio_goes() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let (first, last) = ("We decided to open the new office on Friday.", "I will send the report");
    let audio = [english(first), silence(2), english(last)].concat();
    person.upload(&capture, &audio, 16_000).await;
    server.work().await;

    let live = person.post(&format!("{capture}/poll"), json!({})).await.expect(200).to_string();
    assert!(live.contains("Friday") && !live.contains("report"), "{live}");
    person.get(&format!("{meeting}/minutes")).await.refused(404, "not_ready");

    person.end(&meeting).await;
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    let rows = person.rows(&meeting).await;
    for (section, word) in [("decisions", "Friday"), ("actions", "report")] {
        let cited = rows.iter().find(|row| row["id"] == minutes[section][0]["rows"][0]);
        assert!(cited.is_some_and(|row| row["text"].to_string().contains(word)), "{minutes}");
    }

    person.get(&format!("{capture}/audio")).await.refused(410, "audio_deleted");
    let retried = person.chunk(&capture, 0, 0, &audio[..16_000]).await.expect(200);
    assert_eq!(
        (&retried["stop"], server.object_count(&meeting).await),
        (&json!("meeting_ended"), 0)
    );
}

#[tokio::test]
async fn the_text_is_the_same_however_the_chunks_were_cut() {
    let server = Server::start().await;
    let audio = [
        english("We decided to open the new office on Friday."),
        silence(2),
        english("Thank you all."),
    ]
    .concat();
    let mut transcripts = Vec::new();
    for size in [7_001, 80_000] {
        let person = server.person().await;
        let Recording { meeting, capture } = person.record().await;
        for (seq, chunk) in audio.chunks(size).enumerate() {
            person.chunk(&capture, seq, seq * size, chunk).await.expect(200);
            server.work().await;
        }
        person.end(&meeting).await;
        server.settle().await;
        assert!(person.text(&meeting).await.contains("friday"));
        transcripts.push(person.rows(&meeting).await);
    }
    assert_eq!(transcripts[0], transcripts[1]);
}

#[tokio::test]
async fn a_silent_meeting_says_that_nothing_was_heard_and_what_was_not_recorded() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    person.upload(&capture, &silence(10), 80_000).await;
    server.wait(70);
    let slept = json!({ "reason": "sleep", "end": 70 * 16_000, "chunks": 2 });
    person.post(&format!("{capture}/close"), slept).await.expect(200);
    person.end(&meeting).await;
    server.work().await;

    assert_eq!(person.state(&meeting).await, ["done", "deleted"], "nothing waits for slept time");
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!((&minutes["nothing_heard"], &minutes["summary"]), (&json!(true), &json!([])));
    assert_eq!(minutes["unrecorded"], json!(person.rows(&meeting).await));
    assert_eq!(minutes["unrecorded"][0]["cause"], "sleep");
}

#[tokio::test]
async fn audio_that_comes_after_the_minutes_gets_text_a_new_revision_and_is_deleted_too() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let late = english("We decided to open the new office on Friday.");
    server.wait(10);
    let announced = json!({ "reason": "paused", "end": late.len(), "chunks": 1 });
    person.post(&format!("{capture}/close"), announced).await.expect(200);
    person.end(&meeting).await;
    server.work().await;
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
    server.wait(60);
    server.work().await;
    let first = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!(first["unrecorded"][0]["cause"], "not_uploaded");
    assert_eq!(first["nothing_heard"], false, "it may have been in what is missing");

    person.chunk(&capture, 0, 0, &late).await.expect(200);
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
    server.work().await;
    let second = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!((&second["revision"], &second["unrecorded"]), (&json!(2), &json!([])));
    assert!(second["decisions"].to_string().contains("Friday"), "{second}");
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn a_deleted_meeting_leaves_no_text_or_audio_and_a_retry_cannot_bring_it_back() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    person
        .upload(&capture, &[english("This is a secret plan."), silence(2)].concat(), 80_000)
        .await;
    server.work().await;
    assert!(!person.text(&meeting).await.is_empty());

    person.delete(&meeting).await.expect(204);
    server.settle().await;
    person.put(&meeting, json!({})).await.refused(404, "not_found");
    assert_eq!(person.get("/api/v1/meetings").await.json["meetings"], json!([]));
    assert_eq!(server.object_count(&meeting).await, 0);
    let speech = server.db.read().await.unwrap().speech(id(&meeting).parse().unwrap(), 0).await;
    assert_eq!(speech.unwrap(), []);
    person.put(&new_meeting(), json!({})).await.expect(201);
}
