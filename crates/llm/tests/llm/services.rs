//! Stand-ins that behave as particular services do.

use ieum_llm::{ChatClient, ChatError, Dialect, Outcome};
use ieum_testkit::mock_chat::{Answer, MockChat, completion};
use serde_json::{Value, json};

use crate::{SAID, ask_in, config};

/// Asks again in each dialect that comes back, as a caller does.
async fn settle(mock: &MockChat) -> Result<Outcome, ChatError> {
    let (client, mut dialect) = (ChatClient::new(config(&mock.url)).unwrap(), Dialect::default());
    for _ in 0..10 {
        match ask_in(&client, dialect).await {
            Ok(Outcome::OtherDialect(other)) => dialect = other,
            settled => return settled,
        }
    }
    panic!("it does not end");
}

fn reply() -> Result<Outcome, ChatError> {
    Ok(Outcome::Reply(SAID.into()))
}

fn refusal(message: &str) -> Answer {
    (400, json!({"error": {"message": message}}))
}

/// The answer of a model that needs 5,000 tokens to think, whatever the effort. `cut` is given the
/// limit, and the answer to fill in.
fn thinking(request: &Value, cut: fn(u64, &mut Value)) -> Answer {
    let Some(limit) = request["max_tokens"].as_u64().filter(|&limit| limit < 5000) else {
        return completion(SAID, "stop");
    };
    let (status, mut answer) = completion("We", "length");
    answer["usage"] = json!({"prompt_tokens": 1500, "completion_tokens": limit});
    cut(limit, &mut answer);
    (status, answer)
}

fn as_openai(limit: u64, answer: &mut Value) {
    answer["usage"]["completion_tokens_details"] = json!({"reasoning_tokens": limit - 1});
}

#[tokio::test]
async fn a_model_that_thinks_its_limit_away_is_asked_once_more_with_less_effort_and_more_room() {
    let ways: [fn(u64, &mut Value); 5] = [
        as_openai,
        // Gemini.
        |limit, answer| {
            answer["usage"]["completion_tokens"] = json!(1);
            answer["usage"]["total_tokens"] = json!(1500 + limit - 4);
        },
        |_, answer| answer["choices"][0]["message"]["reasoning_content"] = json!("Well,"),
        |_, answer| answer["choices"][0]["message"]["content"] = json!("<think>Well,"),
        |_, answer| *answer = completion("", "length").1,
    ];
    for (way, cut) in ways.into_iter().enumerate() {
        let mock = MockChat::start(move |request| thinking(request, cut)).await;
        assert_eq!(settle(&mock).await, reply(), "{way}");
        let [first, second] = &mock.requests()[..] else { panic!("{way}") };
        assert!(first.get("reasoning_effort").is_none() && second["reasoning_effort"] == "low");
    }
}

#[tokio::test]
async fn a_refused_effort_or_raised_limit_is_left_out() {
    for too_large in ["This model's maximum context length is 4096", "Invalid max_tokens value"] {
        let mock = MockChat::start(move |request| match request["max_tokens"].as_u64() {
            _ if request.get("reasoning_effort").is_some() => {
                refusal("Unrecognized request argument supplied: reasoning_effort")
            }
            Some(4097..) => refusal(too_large),
            _ => thinking(request, as_openai),
        });
        assert_eq!(settle(&mock.await).await, reply(), "{too_large}");
    }
}

#[tokio::test]
async fn a_model_that_never_stops_thinking_is_given_up() {
    let mock = MockChat::start(|_| completion("", "length")).await;
    assert_eq!((settle(&mock).await, mock.requests().len()), (Err(ChatError::CutShort), 3));
}

#[tokio::test]
async fn ollama_is_told_not_to_think_since_its_context_has_no_room_for_that() {
    let mock = MockChat::start(|request| {
        let (status, mut answer) = match request["reasoning_effort"].as_str() {
            Some("none") => completion(SAID, "stop"),
            _ => completion("", "length"),
        };
        answer["system_fingerprint"] = json!("fp_ollama");
        (status, answer)
    });
    assert_eq!(settle(&mock.await).await, reply());
}

#[tokio::test]
async fn anthropic_gets_a_schema_without_lengths_and_at_last_no_format() {
    for takes_schemas in [true, false] {
        let mock = MockChat::start(move |request| {
            let format = &request["response_format"];
            if format["type"] == "json_object" {
                refusal("response_format.type: Input should be 'json_schema'")
            } else if format.to_string().contains("maxItems") {
                refusal("format.schema: For 'array' type, property 'maxItems' is not supported")
            } else if !format.is_null() && !takes_schemas {
                refusal("response_format: not supported by this model")
            } else {
                completion(SAID, "stop")
            }
        });
        let mock = mock.await;
        assert_eq!(settle(&mock).await, reply());
        let last = mock.requests().pop().unwrap();
        let unbounded = json!({"type": "array", "items": {"type": "string"}});
        let schema = last.get("response_format").map(|format| &format["json_schema"]["schema"]);
        assert_eq!(schema, takes_schemas.then_some(&unbounded));
    }
}

#[tokio::test]
async fn a_model_need_not_be_named_only_where_there_is_no_choice() {
    for (names, wanted) in [
        (["nomic-embed-text:latest", "older:4b"], reply()),
        (["just-pulled:1b", "older:4b"], Err(ChatError::SeveralModels)),
    ] {
        let running = json!({"models": names.map(|name| json!({"name": name}))});
        let mock = MockChat::start_with(|_| completion(SAID, "stop"), Some(running)).await;
        assert_eq!(settle(&mock).await, wanted);
        assert!(mock.requests().iter().all(|request| request["model"] == "older:4b"));
    }
}
