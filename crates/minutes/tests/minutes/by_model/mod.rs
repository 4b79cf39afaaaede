//! Minutes from a language model. But for `llama_server`, a mock stands in for it to give
//! chosen replies and faults.

mod checks;
mod faults;
mod llama_server;
mod long_meetings;
mod ollama;
mod prompts;
mod reversals;

use ieum_core::{Language, Minutes, Row, Template};
use ieum_llm::ChatConfig;
use ieum_minutes::{Draft, Material, MinutesError, MinutesWriter, Step};
use ieum_testkit::mock_chat::{Answer, MockChat, completion};
use serde_json::{Value, json};

fn writer(mock: &MockChat) -> MinutesWriter {
    MinutesWriter::new(config(&mock.url)).unwrap()
}

fn config(url: &str) -> ChatConfig {
    ChatConfig { url: url.to_owned(), model: None, key: None, context_tokens: 8192 }
}

fn material(rows: &[Row]) -> Material<'_> {
    Material {
        rows,
        speakers: &[],
        notes: &[],
        language: Language::ENGLISH,
        template: &Template::General,
    }
}

fn item(text: &str, rows: &[i64]) -> Value {
    json!({"text": text, "rows": rows})
}

/// The system's message and the user's.
fn messages(request: &Value) -> [&str; 2] {
    [0, 1].map(|index| request["messages"][index]["content"].as_str().unwrap())
}

/// Steps to the end, with the draft saved and loaded in between, as by a server.
async fn write(writer: &MinutesWriter, material: &Material<'_>) -> Result<Minutes, MinutesError> {
    let mut draft = Draft::default();
    for _ in 0..1000 {
        match writer.step(material, draft).await? {
            Step::More(more) => draft = serde_json::from_value(json!(more)).unwrap(),
            Step::Done(minutes) => return Ok(minutes),
        }
    }
    panic!("it does not end");
}
