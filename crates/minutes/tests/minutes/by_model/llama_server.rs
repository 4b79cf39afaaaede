//! The protocol against a real llama-server. Its model is too small to write useful minutes.

use ieum_llm::{ChatConfig, ChatError};
use ieum_minutes::{Draft, MinutesError, MinutesWriter, Step};
use ieum_testkit::{process::SIGKILL, services::ChatServer};
use serde_json::json;

use super::{config, material, write};
use crate::talk;

const SAID: &str = "We decided to move the launch to Friday.";

fn writer(server: &ChatServer, key: &str, context_tokens: usize) -> MinutesWriter {
    let config = ChatConfig { key: Some(key.into()), context_tokens, ..config(&server.url) };
    MinutesWriter::new(config).unwrap()
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn the_schema_makes_even_a_tiny_model_reply_with_minutes() {
    let Some(server) = ChatServer::start(1024).await else { return };
    let rows = talk(&[SAID]);

    // Its wording differs from one processor to the next, and it may cite no row. A reply
    // in another form would be `NotMinutes`.
    match write(&writer(&server, ChatServer::KEY, 1024), &material(&rows)).await {
        Ok(minutes) => {
            let cited = Vec::from_iter(minutes.items().flat_map(|item| &item.rows));
            assert!(!cited.is_empty() && cited.iter().all(|id| **id == rows[0].id));
        }
        Err(error) => assert_eq!(error, MinutesError::Unsupported),
    }
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn an_overflow_a_wrong_key_and_an_outage_are_told_apart() {
    let Some(mut server) = ChatServer::start(1024).await else { return };
    let (rows, too_large) = (talk(&[SAID; 200]), writer(&server, ChatServer::KEY, 8192));
    let material = material(&rows);

    let step = too_large.step(&material, Draft::default()).await;
    let Ok(Step::More(draft)) = step else { panic!("{step:?}") };
    let saved = json!(draft);
    assert_eq!([&saved["context_tokens"], &saved["next_line"]], [4096, 0]);

    let refused = write(&writer(&server, "another-key", 8192), &material).await;
    assert_eq!(refused, Err(ChatError::Rejected(401).into()));

    server.process.stop(SIGKILL);
    assert!(too_large.step(&material, draft).await.unwrap_err().is_outage());
}
