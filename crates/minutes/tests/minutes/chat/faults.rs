use std::time::Duration;

use ieum_minutes::{ChatConfig, ChatError, ChatModel};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::{Mock, completion, config, item, material, write};
use crate::{talk, texts};

const SAID: &str = "We decided to buy Zephyr.";

fn good() -> Value {
    json!({"summary": [item(SAID, &[1])]})
}

#[tokio::test]
async fn each_bad_answer_is_named_and_quotes_nothing() {
    let quoting = json!({"error": {"message": SAID}});
    let refusal = json!({"choices": [{"message": {"refusal": SAID}, "finish_reason": "stop"}]});
    for (answer, wanted, is_outage) in [
        // Whole JSON is no proof of a whole reply.
        (completion(good(), "length"), ChatError::CutShort, false),
        (completion(&good().to_string()[..40], "stop"), ChatError::Malformed, false),
        (completion(SAID, "stop"), ChatError::Malformed, false),
        (completion(json!({"summary": [SAID]}), "stop"), ChatError::Malformed, false),
        (
            completion(" ".repeat(5 << 20) + &good().to_string(), "stop"),
            ChatError::Malformed,
            false,
        ),
        ((200, quoting.clone()), ChatError::Malformed, false),
        (completion(good(), "content_filter"), ChatError::Refused, false),
        ((200, refusal), ChatError::Refused, false),
        (completion(json!({"summary": []}), "stop"), ChatError::Unsupported, false),
        ((400, quoting.clone()), ChatError::Rejected(400), false),
        ((401, quoting.clone()), ChatError::Rejected(401), false),
        ((413, quoting.clone()), ChatError::ContextTooSmall, false),
        ((429, quoting.clone()), ChatError::Unavailable(429), true),
        ((503, quoting.clone()), ChatError::Unavailable(503), true),
    ] {
        let mock = Mock::start(move |_| answer.clone()).await;
        let error = write(&mock.model(), &material(&talk(&[SAID]))).await.unwrap_err();
        assert!(!format!("{error} {error:?}").contains("Zephyr"));
        assert_eq!((error.is_outage(), error), (is_outage, wanted));
    }
}

#[tokio::test]
async fn a_service_that_hangs_or_is_gone_is_an_outage() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let model = ChatModel::new(config(&format!("http://{}", listener.local_addr().unwrap())));
    let (model, rows) = (model.unwrap().with_time_limit(Duration::from_millis(50)), talk(&[SAID]));
    assert!(write(&model, &material(&rows)).await.unwrap_err().is_outage());
    drop(listener);
    assert!(write(&model, &material(&rows)).await.unwrap_err().is_outage());
}

#[tokio::test]
async fn thinking_and_code_fences_are_passed_over() {
    let content = format!("<think>{{no}}</think>\n```json\n{}\n```", good());
    let mock = Mock::start(move |_| completion(&content, "stop")).await;
    let minutes = write(&mock.model(), &material(&talk(&[SAID]))).await.unwrap();
    assert_eq!(texts(&minutes.summary), [SAID]);
}

#[tokio::test]
async fn what_a_service_does_not_support_is_left_out() {
    let mock = Mock::start(|request| {
        let refusal = if request.get("max_tokens").is_some() {
            "Use 'max_completion_tokens' instead."
        } else if request.get("temperature").is_some() {
            "'temperature' does not support 0.2"
        } else if request["response_format"]["type"] != "json_object" {
            "This response_format type is unavailable"
        } else {
            return completion(good(), "stop");
        };
        (400, json!({"error": {"message": refusal}}))
    });
    let mock = mock.await;
    write(&mock.model(), &material(&talk(&[SAID]))).await.unwrap();
    assert_eq!(mock.requests().len(), 4);
    assert!(mock.requests()[3]["max_completion_tokens"].is_u64());
}

#[test]
fn bad_settings_are_refused_without_being_quoted() {
    let url = "http://127.0.0.1/v1";
    for config in [
        config("127.0.0.1/hush"),
        config("http://me:hush@127.0.0.1/v1"),
        ChatConfig { key: Some("hush\n".into()), ..config(url) },
        ChatConfig { context_tokens: 1023, ..config(url) },
    ] {
        let error = ChatModel::new(config).err().unwrap();
        assert!(matches!(error, ChatError::BadSetting(why) if !why.contains("hush")));
    }
}
