//! The client against a mock that gives chosen answers and faults.

mod services;

use std::time::Duration;

use ieum_llm::{ChatClient, ChatConfig, ChatError, ChatRequest, Dialect, Outcome, Schema};
use ieum_testkit::mock_chat::{MockChat, completion};
use serde_json::json;
use tokio::net::TcpListener;

const SAID: &str = "We decided to buy Zephyr.";

fn config(url: &str) -> ChatConfig {
    ChatConfig { url: url.to_owned(), model: None, key: None, context_tokens: 8192 }
}

async fn ask(client: &ChatClient) -> Result<Outcome, ChatError> {
    ask_in(client, Dialect::default()).await
}

async fn ask_in(client: &ChatClient, dialect: Dialect) -> Result<Outcome, ChatError> {
    let items = Box::new(Schema::Text { max_chars: 100 });
    let request = ChatRequest {
        instructions: "Repeat this.",
        data: SAID,
        schema_name: "text",
        schema: Schema::List { items, min_items: 1, max_items: 3 },
        reply_tokens: 100,
        fewest_tokens: 7,
        guessed_tokens: 20,
    };
    client.ask(&request, dialect).await
}

#[tokio::test]
async fn each_bad_answer_is_named_and_quotes_nothing() {
    let quoting = json!({"error": {"message": SAID}});
    let refusal = json!({"choices": [{"message": {"refusal": SAID}, "finish_reason": "stop"}]});
    for (answer, wanted, is_outage) in [
        // Whole JSON is no proof of a whole reply.
        (completion(json!(SAID), "length"), ChatError::CutShort, false),
        (completion(" ".repeat(5 << 20) + SAID, "stop"), ChatError::Malformed, false),
        ((200, quoting.clone()), ChatError::Malformed, false),
        (completion(SAID, "content_filter"), ChatError::Refused, false),
        ((200, refusal), ChatError::Refused, false),
        ((400, quoting.clone()), ChatError::Rejected(400), false),
        ((401, quoting.clone()), ChatError::Rejected(401), false),
        ((429, quoting.clone()), ChatError::Unavailable(429), true),
        ((503, quoting.clone()), ChatError::Unavailable(503), true),
    ] {
        let mock = MockChat::start(move |_| answer.clone()).await;
        let error = ask(&ChatClient::new(config(&mock.url)).unwrap()).await.unwrap_err();
        assert!(!format!("{error} {error:?}").contains("Zephyr"));
        assert_eq!((error.is_outage(), error), (is_outage, wanted));
    }
}

#[tokio::test]
async fn a_service_that_hangs_or_is_gone_is_an_outage() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = ChatClient::new(config(&format!("http://{}", listener.local_addr().unwrap())));
    let client = client.unwrap().with_time_limit(Duration::from_millis(50));
    assert!(ask(&client).await.unwrap_err().is_outage());
    drop(listener);
    assert!(ask(&client).await.unwrap_err().is_outage());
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
        let error = ChatClient::new(config).err().unwrap();
        assert!(matches!(error, ChatError::BadSetting(why) if !why.contains("hush")));
    }
}
