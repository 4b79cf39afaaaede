//! Minutes from a language model. But for `llama_server`, a mock stands in for it to give
//! chosen replies and faults.

mod checks;
mod faults;
mod llama_server;
mod long_meetings;
mod ollama;
mod owners;
mod prompts;
mod reversals;
mod second_look;

use ieum_core::{Language, Minutes, Row, Template};
use ieum_llm::ChatConfig;
use ieum_minutes::{Draft, Material, MinutesError, MinutesWriter, Step};
use ieum_testkit::mock_chat::{Answer, MockChat, completion};
use serde_json::{Value, json};

fn writer(mock: &MockChat) -> MinutesWriter {
    MinutesWriter::new(config(&mock.url)).unwrap()
}

/// A model that writes as `answer` does, and on a second look finds that every item stands.
async fn trusting(answer: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static) -> MockChat {
    MockChat::start(move |request| if is_look(request) { stands(request) } else { answer(request) })
        .await
}

/// A model that writes `reply`, and answers each second look as `look` does.
async fn looking(
    reply: Value,
    look: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static,
) -> MockChat {
    MockChat::start(move |it| if is_look(it) { look(it) } else { completion(&reply, "stop") }).await
}

fn is_look(request: &Value) -> bool {
    messages(request)[0].starts_with("You check one item")
}

fn stands(look: &Value) -> Answer {
    let verdict = if messages(look)[0].contains("left open") { "open" } else { "settled" };
    completion(json!({"row": 1, "verdict": verdict}), "stop")
}

/// The number that the request gives the row with these words.
fn number_of(request: &Value, said: &str) -> Option<i64> {
    let mut lines = messages(request)[1].lines().filter(|line| line.contains(said));
    lines.find_map(|line| line.split_once(' ')?.0.parse().ok())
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
