//! A stand-in for a hosted language model, to give chosen replies and faults.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::StatusCode,
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// A chat API that lists one model, and answers each request as a test says.
pub struct MockChat {
    /// The API's base.
    pub url: String,
    bodies: Arc<Mutex<Vec<String>>>,
}

/// A status and a body.
pub type Answer = (u16, Value);

impl MockChat {
    pub async fn start(answer: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static) -> Self {
        Self::start_with(answer, None).await
    }

    /// With Ollama's list of the models that are `running`, which are then all that it lists.
    pub async fn start_with(
        answer: impl Fn(&Value) -> Answer + Clone + Send + Sync + 'static,
        running: Option<Value>,
    ) -> Self {
        let models = running.clone().unwrap_or(json!({"models": [{"name": "first"}]}));
        let ids = models["models"].as_array().unwrap().iter().map(|it| json!({"id": it["name"]}));
        let listed = json!({"data": Vec::from_iter(ids)}).to_string();
        let running = running.map(|models| models.to_string()).ok_or(StatusCode::NOT_FOUND);
        let bodies = Arc::new(Mutex::new(Vec::new()));
        let log = bodies.clone();
        let chat = move |body: String| {
            let request: Value = serde_json::from_str(&body).unwrap();
            log.lock().unwrap().push(body);
            let (status, body) = answer(&request);
            std::future::ready((StatusCode::from_u16(status).unwrap(), body.to_string()))
        };
        let app = Router::new()
            .route("/v1/models", get(move || std::future::ready(listed.clone())))
            .route("/api/ps", get(move || std::future::ready(running.clone())))
            .route("/v1/chat/completions", post(chat));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, app).into_future());
        Self { url, bodies }
    }

    /// The body of each chat request so far.
    pub fn requests(&self) -> Vec<Value> {
        self.bodies().iter().map(|body| serde_json::from_str(body).unwrap()).collect()
    }

    /// The same as they were sent, with their keys in order.
    pub fn bodies(&self) -> Vec<String> {
        self.bodies.lock().unwrap().clone()
    }
}

/// The answer in which the model replies with `content`.
pub fn completion(content: impl ToString, finish_reason: &str) -> Answer {
    let message = json!({"role": "assistant", "content": content.to_string()});
    (200, json!({"choices": [{"message": message, "finish_reason": finish_reason}]}))
}
