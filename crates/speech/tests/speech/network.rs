//! Servers on this machine, and a speech service whose answers can be lost.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex, OnceLock},
};

use async_trait::async_trait;
use axum::{
    Router,
    body::{Body, Bytes},
    extract::Request as HttpRequest,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use ieum_core::AttemptId;
use ieum_speech::{Engine, RemoteEngine, Request, SpeechError, Status, service};
use tokio::net::TcpListener;
use tower::ServiceExt;

use crate::sounds::engine;

pub const SECRET: &str = "a-shared-secret";

/// The real service with the real model, behind a link that fails as the test says.
#[derive(Clone)]
pub struct Service {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    routes: Router,
    faults: VecDeque<Fault>,
    /// Every request that reached an engine as a submission, over all restarts.
    submitted: Arc<Mutex<Vec<Request>>>,
}

/// Each happens once the service has dealt with a request of that method.
pub enum Fault {
    LoseAnswer(&'static str),
    Restart(&'static str),
}

struct Watched(Arc<dyn Engine>, Arc<Mutex<Vec<Request>>>);

impl Service {
    pub async fn start(faults: impl IntoIterator<Item = Fault>) -> Self {
        let state = State { faults: faults.into_iter().collect(), ..State::default() };
        let link = Self { url: String::new(), state: Arc::new(Mutex::new(state)) };
        link.restart().await;
        let state = link.state.clone();
        Self { url: serve(Router::new().fallback(move |it| link.pass(it))).await, state }
    }

    pub fn client(&self) -> RemoteEngine {
        RemoteEngine::new(&self.url, SECRET).unwrap()
    }

    pub fn submitted(&self) -> Vec<Request> {
        self.state.lock().unwrap().submitted.lock().unwrap().clone()
    }

    pub fn faults_left(&self) -> usize {
        self.state.lock().unwrap().faults.len()
    }

    async fn restart(&self) {
        let whisper = engine().await;
        let mut state = self.state.lock().unwrap();
        state.routes = routes(Arc::new(Watched(whisper, state.submitted.clone())));
    }

    async fn pass(self, request: HttpRequest) -> Response {
        let method = request.method().clone();
        let routes = self.state.lock().unwrap().routes.clone();
        let response = routes.oneshot(request).await.unwrap();
        let fault = self.state.lock().unwrap().faults.pop_front_if(|fault| {
            let (Fault::LoseAnswer(after) | Fault::Restart(after)) = fault;
            method == *after && response.status().is_success()
        });
        match fault {
            None => response,
            Some(Fault::LoseAnswer(_)) => broken_connection(),
            Some(Fault::Restart(_)) => {
                self.restart().await;
                response
            }
        }
    }
}

#[async_trait]
impl Engine for Watched {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        self.1.lock().unwrap().push(request.clone());
        self.0.submit(attempt, request).await
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        self.0.status(attempt).await
    }
}

pub fn routes(engine: Arc<dyn Engine>) -> Router {
    service(Arc::new(OnceLock::from(engine)), SECRET)
}

/// Gives the URL. The server ends with the test's runtime.
pub async fn serve(routes: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

/// A body that fails makes the server close the connection.
pub fn broken_connection() -> Response {
    Body::from_stream(stream::iter([Err::<Bytes, _>(io::Error::other("lost"))])).into_response()
}
