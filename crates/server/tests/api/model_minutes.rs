//! The server's part in a language model's minutes. The model is scripted, to make it fail.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use axum::{Json, Router, http::StatusCode, routing::post};
use ieum_core::{CaptureId, Samples, Speech};
use ieum_minutes::{ChatConfig, ChatModel};
use ieum_server::Options;
use serde_json::{Value, json};

use crate::harness::*;

#[derive(Default)]
struct Counts {
    /// It goes away once it has given this many answers.
    allowed: AtomicUsize,
    answered: AtomicUsize,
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
        let line = request["messages"][1]["content"].as_str().unwrap().lines().next().unwrap();
        let (number, text) = line.split_once(' ').unwrap();
        let item =
            json!({ "text": text.trim_matches('"'), "rows": [number.parse::<u32>().unwrap()] });
        let reply = json!({ "title": "The new office", "summary": [item] }).to_string();
        Ok(Json(
            json!({ "choices": [{ "message": { "content": reply }, "finish_reason": "stop" }] }),
        ))
    };
    let url = listen(Router::new().route("/chat/completions", post(chat))).await;
    let config = ChatConfig { url, model: Some("any".into()), key: None, context_tokens: 2048 };
    let options = Options { chat: Some(ChatModel::new(config).unwrap()), ..Options::default() };
    (Server::start_as(Setup { options, ..Setup::default() }).await, counts)
}

#[tokio::test]
async fn a_model_that_stays_away_leaves_labelled_excerpts_until_they_are_regenerated() {
    let (server, counts) = with_model(0).await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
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
async fn a_long_transcript_goes_on_from_its_saved_progress() {
    let mut requests = Vec::new();
    for allowed in [usize::MAX, 2] {
        let (server, counts) = with_model(allowed).await;
        let person = server.person().await;
        let Recording { meeting, capture } = person.record().await;
        let capture = CaptureId(id(&capture).parse().unwrap());
        let speech = (1..=400).map(|number| {
            let text = format!("The figure for the new office was {number} this week.");
            Speech {
                number,
                capture,
                range: Samples::seconds(number)..Samples::seconds(number + 1),
                text,
            }
        });
        let tx = server.db.write().await.unwrap();
        tx.add_speech(id(&meeting).parse().unwrap(), speech.collect()).await.unwrap();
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
