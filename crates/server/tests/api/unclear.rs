//! Voice that the engine has no words for. The model and the witness are real, and the engine's
//! answers lose a sentence on their way.

use ieum_testkit::sounds::{bytes, english, silence};
use serde_json::{Value, json};

use crate::{harness::*, kept_audio::DAY};

fn talk() -> Vec<i16> {
    [
        "We decided to open the new office on Friday morning.",
        "The budget is too small for that.",
        "I will send the report to everyone today.",
    ]
    .map(english)
    .join(&silence(2)[..])
}

pub async fn ended(server: &Server, person: &Client, skipped: &'static str) -> String {
    let Recording { meeting, capture } = person.record().await;
    person.upload(&capture, &talk(), 80_000).await;
    person.pause(&capture).await;
    server.wait(30);
    person.end(&meeting).await;
    server.wait(5);
    server.engine.skip(Some(skipped));
    meeting
}

/// The row, and its path.
pub async fn the_unclear_row(person: &Client, meeting: &str) -> (Value, String) {
    let rows = person.rows(meeting).await;
    let unclear = Vec::from_iter(rows.iter().filter(|row| row["cause"] == "unclear"));
    let [row] = unclear[..] else { panic!("{rows:?}") };
    (row.clone(), format!("{meeting}/rows/{}", row["id"].as_str().unwrap()))
}

#[tokio::test]
async fn a_skipped_sentence_is_shown_and_its_audio_alone_stays_until_the_date() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended(&server, &person, "small").await;
    server.work().await;
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);
    let (row, path) = the_unclear_row(&person, &meeting).await;
    assert_eq!(person.get(&format!("{meeting}/minutes")).await.json["untranscribed"], json!([row]));
    let export = person.get(&format!("{meeting}/export?format=md")).await.bytes;
    assert!(String::from_utf8_lossy(&export).contains("Unclear"));

    // The row's times are rounded down to a millisecond, which is 32 bytes.
    let [start, end] = ["start_ms", "end_ms"].map(|at| 32 * row[at].as_u64().unwrap() as usize);
    let (said, kept) =
        (bytes(&talk()), person.get(&format!("{meeting}/audio")).await.bytes.slice(44..));
    assert!(kept[start + 32..end] == said[start + 32..end]);
    assert!(kept[..start].iter().chain(&kept[end + 32..]).all(|&byte| byte == 0));
    let played = person.get(&format!("{path}/audio")).await.bytes.slice(44..);
    assert!((start..start + 32).any(|at| said[at..].starts_with(&played)) && played.len() > 32_000);
    assert_eq!(ieum_server::check(&server.app).await.unwrap().problems, [""; 0]);
    person
        .post(&format!("{meeting}/transcribe"), json!({ "language": "en" }))
        .await
        .refused(410, "audio_deleted");

    server.wait(7 * DAY - 1);
    server.work().await;
    person.get(&format!("{path}/audio")).await.expect(200);
    server.wait(1);
    server.work().await;
    person.get(&format!("{path}/audio")).await.refused(410, "audio_deleted");
    assert_eq!(the_unclear_row(&person, &meeting).await.0["audio"], "deleted");
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn the_owner_types_a_stretch_in_or_dismisses_it_and_then_its_audio_goes() {
    let server = Server::start().await;
    let person = server.person().await;
    for typed in ["We agreed to double the budget.", ""] {
        let meeting = ended(&server, &person, "small").await;
        server.work().await;
        let (_, path) = the_unclear_row(&person, &meeting).await;
        person.patch(&path, json!({ "text": typed })).await.expect(204);
        server.work().await;

        assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
        assert_eq!(server.object_count(&meeting).await, 0);
        assert_eq!(person.rows(&meeting).await.len(), if typed.is_empty() { 2 } else { 3 });
        let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
        assert_eq!(minutes["untranscribed"], json!([]));
        assert_eq!(minutes.to_string().contains("double"), !typed.is_empty());
    }
    assert!(person.search("double").await.iter().any(|hit| hit["kind"] == "speech"));
}

#[tokio::test]
async fn an_engine_that_answers_with_nothing_fails_the_meeting_and_a_retry_mends_it() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended(&server, &person, "").await;
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["failed", "kept"]);
    assert_eq!(person.get(&meeting).await.json["failure"], "no_words");

    server.engine.skip(None);
    person.post(&format!("{meeting}/retry"), json!({})).await.expect(200);
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert_eq!(person.rows(&meeting).await.len(), 3);
}

#[tokio::test]
async fn without_the_witness_text_flows_and_the_audio_waits_for_a_check_that_finds_the_rest() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended(&server, &person, "small").await;
    server.work_with(None).await;
    server.wait(30 * DAY);
    server.work_with(None).await;
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);
    assert_eq!(person.get(&meeting).await.json["unchecked"], true);
    assert_eq!(person.rows(&meeting).await.len(), 2);
    person.patch(&format!("{meeting}/rows/speech-1"), json!({ "text": "Mine." })).await.expect(204);

    server.engine.skip(None);
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    let text = person.text(&meeting).await;
    assert!(
        text.starts_with("mine.") && text.contains("too small") && !text.contains("friday"),
        "{text}"
    );
    assert_eq!(person.rows(&meeting).await.len(), 3);
}
