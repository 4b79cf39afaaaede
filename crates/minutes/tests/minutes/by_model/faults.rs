use ieum_llm::ChatError;
use ieum_minutes::MinutesError;
use serde_json::{Value, json};

use super::{MockChat, completion, item, material, write, writer};
use crate::{talk, texts};

const SAID: &str = "We decided to buy Zephyr.";

fn good() -> Value {
    json!({"summary": [item(SAID, &[1])]})
}

#[tokio::test]
async fn each_bad_reply_is_named_and_quotes_nothing() {
    let quoting = json!({"error": {"message": SAID}});
    for (answer, wanted, is_outage) in [
        (completion(&good().to_string()[..40], "stop"), MinutesError::NotMinutes, false),
        (completion(SAID, "stop"), MinutesError::NotMinutes, false),
        (completion(json!({"summary": [SAID]}), "stop"), MinutesError::NotMinutes, false),
        (completion(json!({"summary": []}), "stop"), MinutesError::Unsupported, false),
        ((413, quoting.clone()), MinutesError::ContextTooSmall, false),
        ((401, quoting.clone()), ChatError::Rejected(401).into(), false),
        ((503, quoting.clone()), ChatError::Unavailable(503).into(), true),
    ] {
        let mock = MockChat::start(move |_| answer.clone()).await;
        let error = write(&writer(&mock), &material(&talk(&[SAID]))).await.unwrap_err();
        assert!(!format!("{error} {error:?}").contains("Zephyr"));
        assert_eq!((error.is_outage(), error), (is_outage, wanted));
    }
}

#[tokio::test]
async fn thinking_and_code_fences_are_passed_over() {
    let content = format!("<think>{{no}}</think>\n```json\n{}\n```", good());
    let mock = MockChat::start(move |_| completion(&content, "stop")).await;
    let minutes = write(&writer(&mock), &material(&talk(&[SAID]))).await.unwrap();
    assert_eq!(texts(&minutes.summary), [SAID]);
}

#[tokio::test]
async fn what_a_service_does_not_support_is_left_out() {
    let mock = MockChat::start(|request| {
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
    write(&writer(&mock), &material(&talk(&[SAID]))).await.unwrap();
    assert_eq!(mock.requests().len(), 4);
    assert!(mock.requests()[3]["max_completion_tokens"].is_u64());
}
