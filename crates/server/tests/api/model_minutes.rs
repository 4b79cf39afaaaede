//! The server's part in a language model's minutes. The model is scripted, to make it fail.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
};

use axum::{Json, Router, http::StatusCode, routing::post};
use ieum_core::{CaptureId, Samples, Speech};
use ieum_llm::ChatConfig;
use ieum_minutes::MinutesWriter;
use ieum_server::Options;
use ieum_testkit::sounds::english;
use serde_json::{Value, json};

use crate::harness::*;

#[derive(Default)]
struct Counts {
    /// It goes away once it has given this many answers.
    allowed: AtomicUsize,
    answered: AtomicUsize,
    finds_decision: AtomicBool,
    last_request: Mutex<String>,
}

/// The model quotes the first line that it is shown.
async fn with_model(allowed: usize) -> (Server, Arc<Counts>) {
    let counts = Arc::new(Counts { allowed: allowed.into(), ..Counts::default() });
    let seen = counts.clone();
    let chat = async move |Json(request): Json<Value>| {
        if seen.answered.load(SeqCst) >= seen.allowed.load(SeqCst) {
            return Err(StatusCode::SERVICE_UNAVAILABLE);
        }
        seen.answered.fetch_add(1, SeqCst);
        *seen.last_request.lock().unwrap() = request.to_string();
        let line = request["messages"][1]["content"].as_str().unwrap().lines().next().unwrap();
        let (number, text) = line.split_once(' ').unwrap();
        let item =
            json!({ "text": text.trim_matches('"'), "rows": [number.parse::<u32>().unwrap()] });
        let decisions = Vec::from_iter(seen.finds_decision.load(SeqCst).then_some(&item));
        let reply =
            json!({ "title": "The new office", "summary": [&item], "decisions": decisions })
                .to_string();
        Ok(Json(
            json!({ "choices": [{ "message": { "content": reply }, "finish_reason": "stop" }] }),
        ))
    };
    let url = listen(Router::new().route("/chat/completions", post(chat))).await;
    let config = ChatConfig { url, model: Some("any".into()), key: None, context_tokens: 2048 };
    let options = Options { chat: Some(MinutesWriter::new(config).unwrap()), ..Options::default() };
    (Server::start_as(Setup { options, ..Setup::default() }).await, counts)
}

#[tokio::test]
async fn a_model_that_stays_away_leaves_labelled_excerpts_until_they_are_regenerated() {
    let (server, counts) = with_model(0).await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    server.wait(5);
    server.work().await;
    assert_eq!(person.state(&meeting).await, ["processing", "deleted"]);
    server.settle().await;
    let source = async || person.get(&format!("{meeting}/minutes")).await.json["source"].clone();
    assert_eq!(
        (source().await, person.state(&meeting).await),
        (json!("fallback"), ["done".into(), "deleted".into()])
    );

    // The second time it is away again, and its earlier minutes stay.
    counts.allowed.store(1, SeqCst);
    for _ in 0..2 {
        person.post(&format!("{meeting}/minutes/regenerate"), json!({})).await.expect(200);
        server.settle().await;
        assert_eq!(source().await, "model");
    }
    assert_eq!(person.get(&meeting).await.json["title"], "The new office");
}

#[tokio::test]
async fn a_model_that_goes_before_its_second_look_leaves_its_minutes_unverified() {
    let (server, counts) = with_model(1).await;
    counts.finds_decision.store(true, SeqCst);
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    server.settle().await;
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert!(
        minutes["source"] == "model" && minutes["decisions"][0]["unverified"] == true,
        "{minutes}"
    );
}

#[tokio::test]
async fn a_long_transcript_goes_on_from_its_saved_progress() {
    let mut requests = Vec::new();
    for allowed in [usize::MAX, 2] {
        let (server, counts) = with_model(allowed).await;
        let person = server.person().await;
        let Recording { meeting, capture } = person.record().await;
        let capture = CaptureId(id(&capture).parse().unwrap());
        let speech = (1..=400).map(|number| {
            let text = format!("The figure for the new office was {number} this week.");
            Speech::new(
                number,
                capture,
                Samples::seconds(number)..Samples::seconds(number + 1),
                text,
            )
        });
        let tx = server.db.write().await.unwrap();
        tx.save_speech(id(&meeting).parse().unwrap(), &Vec::from_iter(speech)).await.unwrap();
        tx.commit().await.unwrap();
        person.end(&meeting).await;
        server.work().await;

        counts.allowed.store(usize::MAX, SeqCst);
        server.settle().await;
        assert_eq!(person.get(&format!("{meeting}/minutes")).await.json["source"], "model");
        requests.push(counts.answered.load(SeqCst));
    }
    assert!(requests[0] > 3 && requests[0] == requests[1], "{requests:?}");
}

#[tokio::test]
async fn a_model_that_is_away_for_some_minutes_still_writes_them() {
    let (server, counts) = with_model(0).await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    for _ in 0..15 {
        server.wait(20);
        server.work().await;
    }
    counts.allowed.store(1, SeqCst);
    server.settle().await;
    assert_eq!(person.get(&format!("{meeting}/minutes")).await.json["source"], "model");
}

#[tokio::test]
async fn the_template_that_was_asked_for_holds_for_late_audio_too() {
    let (server, counts) = with_model(usize::MAX).await;
    let person = server.person().await;
    let Recording { meeting, capture } = server.finished(&person).await;
    let template = json!({ "template": { "kind": "custom", "instructions": "List every risk." } });
    person.post(&format!("{meeting}/minutes/regenerate"), template).await.expect(200);
    server.settle().await;
    person.chunk(&capture, 99, 20 * 16_000, &english("The budget is too small.")).await.expect(200);
    server.settle().await;
    let request = counts.last_request.lock().unwrap();
    assert!(request.contains("too small") && request.contains("List every risk."), "{request}");
}

#[tokio::test]
async fn minutes_in_the_other_language_are_asked_of_a_model_and_refused_without_one() {
    let (server, counts) = with_model(usize::MAX).await;
    let person = server.person().await;
    let regenerate = format!("{}/minutes/regenerate", server.finished(&person).await.meeting);
    server.settle().await;
    assert!(!counts.last_request.lock().unwrap().contains("in Korean"));
    person.post(&regenerate, json!({ "language": "ko" })).await.expect(200);
    server.settle().await;
    assert!(counts.last_request.lock().unwrap().contains("in Korean"));

    let server = server.restart(Setup::default()).await;
    person
        .at(&server)
        .post(&regenerate, json!({ "language": "ko" }))
        .await
        .refused(422, "invalid_request");
}
