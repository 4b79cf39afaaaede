//! Minutes from a language model. A mock stands in for it to give chosen replies and faults.

mod checks;
mod faults;
mod long_meetings;
mod ollama;
mod prompts;
mod reversals;

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::StatusCode,
    routing::{get, post},
};
use ieum_core::{Language, Minutes, Row, Template};
use ieum_minutes::{ChatConfig, ChatError, ChatModel, Draft, Material, Step};
use serde_json::{Value, json};
use tokio::net::TcpListener;

struct Mock {
    url: String,
    requests: Arc<Mutex<Vec<Value>>>,
}

type Answer = (u16, Value);

impl Mock {
    async fn start(answer: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static) -> Self {
        Self::start_with(answer, None).await
    }

    /// With Ollama's list of the models that are `running`.
    async fn start_with(
        answer: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static,
        running: Option<Value>,
    ) -> Self {
        let running = running.map(|models| models.to_string()).ok_or(StatusCode::NOT_FOUND);
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        let chat = move |body: String| {
            let request: Value = serde_json::from_str(&body).unwrap();
            let (status, body) = answer(&request);
            log.lock().unwrap().push(request);
            std::future::ready((StatusCode::from_u16(status).unwrap(), body.to_string()))
        };
        let app = Router::new()
            .route("/v1/models", get(async || r#"{"data": [{"id": "first"}, {"id": "second"}]}"#))
            .route("/api/ps", get(move || std::future::ready(running.clone())))
            .route("/v1/chat/completions", post(chat));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, app).into_future());
        Self { url, requests }
    }

    fn model(&self) -> ChatModel {
        ChatModel::new(config(&self.url)).unwrap()
    }

    fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }
}

fn config(url: &str) -> ChatConfig {
    ChatConfig { url: url.to_owned(), model: None, key: None, context_tokens: 8192 }
}

fn material(rows: &[Row]) -> Material<'_> {
    Material { rows, notes: &[], language: Language::ENGLISH, template: &Template::General }
}

fn completion(content: impl ToString, finish_reason: &str) -> Answer {
    let message = json!({"role": "assistant", "content": content.to_string()});
    (200, json!({"choices": [{"message": message, "finish_reason": finish_reason}]}))
}

fn item(text: &str, rows: &[i64]) -> Value {
    json!({"text": text, "rows": rows})
}

/// The system's message and the user's.
fn messages(request: &Value) -> [&str; 2] {
    [0, 1].map(|index| request["messages"][index]["content"].as_str().unwrap())
}

/// Steps to the end, with the draft saved and loaded in between, as by a server.
async fn write(model: &ChatModel, material: &Material<'_>) -> Result<Minutes, ChatError> {
    let mut draft = Draft::default();
    for _ in 0..1000 {
        match model.step(material, draft).await? {
            Step::More(more) => draft = serde_json::from_value(json!(more)).unwrap(),
            Step::Done(minutes) => return Ok(minutes),
        }
    }
    panic!("it does not end");
}
