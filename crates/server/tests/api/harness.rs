//! A server in the test's own process, and a client for it.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    extract::ConnectInfo,
    http::{HeaderMap, Request},
    response::Response,
};
use ieum_core::{Checksum, Durations, Millis, Timestamp, UserId};
use ieum_server::{App, Options, Recogniser, Worker};
use ieum_speech::{Engine, Listener, Segmenter, Witness};
use ieum_store::{Database, DiskStore, ManualClock, ObjectStore};
use ieum_testkit::{Scratch, add_person, services::Bucket, sounds};
use serde_json::{Value, json};
use tokio::sync::{OnceCell, watch};
use tower::ServiceExt;
use uuid::Uuid;

use crate::faults::Faulty;

pub struct Server {
    pub app: App,
    pub db: Database,
    pub objects: Arc<Faulty<dyn ObjectStore>>,
    pub engine: Arc<Faulty<dyn Engine>>,
    pub scratch: Scratch,
    witness: Arc<dyn Witness>,
    clock: ManualClock,
    router: Router,
}

#[derive(Clone)]
pub struct Client {
    pub user: UserId,
    router: Router,
    headers: Vec<(&'static str, String)>,
    address: SocketAddr,
}

#[derive(Default)]
pub struct Setup<'a> {
    /// Without one, audio is kept on disk.
    pub bucket: Option<&'a Bucket>,
    pub durations: Durations,
    pub options: Options,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Bytes,
    pub json: Value,
}

/// The paths of a meeting and of its open capture.
pub struct Recording {
    pub meeting: String,
    pub capture: String,
}

impl Server {
    pub async fn start() -> Self {
        Self::start_as(Setup::default()).await
    }

    pub async fn start_as(setup: Setup<'_>) -> Self {
        Self::start_on(Scratch::new().await, Timestamp(1_700_000_000_000), setup).await
    }

    pub async fn start_on(scratch: Scratch, now: Timestamp, setup: Setup<'_>) -> Self {
        let Setup { bucket, durations, options } = setup;
        static WHISPER: OnceCell<Arc<dyn Engine>> = OnceCell::const_new();
        let whisper = WHISPER.get_or_init(async || {
            ieum_speech::load(&"tiny".parse().unwrap(), 2, |_| ()).await.unwrap()
        });
        let engine = Faulty::new(whisper.await.clone());
        static WITNESS: OnceCell<Arc<dyn Witness>> = OnceCell::const_new();
        let witness =
            WITNESS.get_or_init(async || Arc::new(Segmenter::prepare(None).await.unwrap()) as _);
        let witness = witness.await.clone();

        let clock = ManualClock::default();
        clock.set(now);
        let db = scratch.open().await.with_clock(clock.clone());
        let objects = Faulty::<dyn ObjectStore>::new(match bucket {
            Some(bucket) => Arc::new(bucket.store()),
            None => Arc::new(DiskStore::open(&scratch.folder.path().join("audio")).unwrap()),
        });
        let app = App::new(db.clone(), objects.clone(), durations).with_options(options);
        Self {
            router: ieum_server::router(app.clone()),
            app,
            db,
            objects,
            engine,
            scratch,
            witness,
            clock,
        }
    }

    /// The same data and time, with other options.
    pub async fn restart(self, setup: Setup<'_>) -> Self {
        Self::start_on(self.scratch, self.clock.get(), setup).await
    }

    pub fn anonymous(&self) -> Client {
        let address = ([127, 0, 0, 1], 0).into();
        Client {
            user: UserId(Uuid::nil()),
            router: self.router.clone(),
            headers: Vec::new(),
            address,
        }
    }

    pub async fn person(&self) -> Client {
        let user = add_person(&self.db).await.unwrap();
        let token = ieum_server::create_api_token(&self.app, &user.email).await.unwrap();
        Client {
            user: user.id,
            ..self.anonymous().with("authorization", &format!("Bearer {token}"))
        }
    }

    /// The same person, with a read-only token.
    pub async fn reader(&self, person: &Client) -> Client {
        let made = person.post("/api/v1/me/tokens", json!({ "scope": "read" })).await.expect(201);
        let bearer = format!("Bearer {}", made["token"].as_str().unwrap());
        Client { user: person.user, ..self.anonymous().with("authorization", &bearer) }
    }

    pub async fn people<const N: usize>(&self) -> [Client; N] {
        let people = futures_util::future::join_all([(); N].map(|()| self.person())).await;
        people.try_into().unwrap_or_else(|_| unreachable!())
    }

    /// With a decision and an action in its minutes.
    pub async fn finished(&self, person: &Client) -> Recording {
        let recording = person.record().await;
        let sentences = ["We decided to open the new office on Friday.", "I will send the report."];
        person
            .upload(
                &recording.capture,
                &sentences.map(sounds::english).join(&sounds::silence(2)[..]),
                80_000,
            )
            .await;
        let close = format!("{}/close", recording.capture);
        person.post(&close, json!({ "reason": "paused" })).await.expect(200);
        self.wait(30);
        person.end(&recording.meeting).await;
        self.wait(5);
        self.work().await;
        recording
    }

    pub fn wait(&self, seconds: i64) {
        self.clock.set(self.clock.get() + Millis::seconds(seconds));
    }

    /// Runs the jobs that are due, as a new worker.
    pub fn work(&self) -> impl Future<Output = ()> + use<> {
        self.work_with(Some(self.witness.clone()))
    }

    pub fn work_with(&self, witness: Option<Arc<dyn Witness>>) -> impl Future<Output = ()> + use<> {
        let listener = Listener { engine: self.engine.clone(), witness };
        let (_, recogniser) = watch::channel(Recogniser::Ready(listener));
        let worker = Worker::new(self.app.clone(), Millis::seconds(30), recogniser);
        async move { worker.drain().await.unwrap() }
    }

    /// Lets time pass until no job is left.
    pub async fn settle(&self) {
        for _ in 0..50 {
            self.work().await;
            if self.db.read().await.unwrap().job_count().await.unwrap() == 0 {
                return;
            }
            self.wait(20);
        }
        panic!("jobs are left over");
    }

    pub async fn metrics(&self) -> String {
        let router = ieum_server::monitoring_router(self.app.clone());
        let answer = Client { router, ..self.anonymous() }.get("/metrics").await;
        String::from_utf8(answer.bytes.into()).unwrap()
    }

    pub async fn object_count(&self, meeting: &str) -> usize {
        self.objects.list(id(meeting).parse().unwrap()).await.unwrap().len()
    }
}

impl Client {
    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name, value.into()));
        client
    }

    pub fn from(&self, address: &str) -> Self {
        Self { address: SocketAddr::new(address.parse().unwrap(), 0), ..self.clone() }
    }

    /// The same person, at another node.
    pub fn at(&self, server: &Server) -> Self {
        Self { router: server.router.clone(), ..self.clone() }
    }

    /// The path of the person's own.
    pub fn workspace(&self) -> String {
        format!("/api/v1/workspaces/{}", self.user)
    }

    pub async fn search(&self, words: &str) -> Vec<Value> {
        let words =
            percent_encoding::utf8_percent_encode(words, percent_encoding::NON_ALPHANUMERIC);
        self.get(&format!("/api/v1/search?q={words}")).await.expect(200)["hits"]
            .as_array()
            .unwrap()
            .clone()
    }

    pub async fn patch(&self, path: &str, body: Value) -> Answer {
        self.send("PATCH", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Answer {
        self.send("DELETE", path, "").await
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.send("GET", path, Body::empty()).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Answer {
        self.send("PUT", path, body.to_string()).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<Body>) -> Answer {
        let (head, body) = self.request(method, path, body).await.into_parts();
        // A stream has no end to wait for.
        let is_stream =
            head.headers.get("content-type").is_some_and(|it| it == "text/event-stream");
        let bytes =
            if is_stream { Bytes::new() } else { to_bytes(body, usize::MAX).await.unwrap() };
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Answer { status: head.status.as_u16(), headers: head.headers, bytes, json }
    }

    /// Leaves the answer's body unread.
    pub async fn request(&self, method: &str, path: &str, body: impl Into<Body>) -> Response {
        let mut request =
            Request::builder().method(method).uri(path).extension(ConnectInfo(self.address));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        self.router.clone().oneshot(request.body(body.into()).unwrap()).await.unwrap()
    }

    pub async fn record(&self) -> Recording {
        let meeting = new_meeting();
        self.put(&meeting, json!({ "language": "en" })).await.expect(201);
        let capture = new_capture(&meeting);
        self.put(&capture, json!({ "device": "laptop", "started_ms_ago": 0 })).await.expect(201);
        Recording { meeting, capture }
    }

    pub async fn chunk(&self, capture: &str, seq: usize, start: usize, audio: &[i16]) -> Answer {
        let bytes = sounds::bytes(audio);
        let path = format!("{capture}/chunks/{seq}?start={start}&sha256={}", Checksum::of(&bytes));
        self.send("PUT", &path, bytes).await
    }

    /// Uploads a whole track in chunks of `size` samples.
    pub async fn upload(&self, capture: &str, audio: &[i16], size: usize) {
        for (seq, chunk) in audio.chunks(size).enumerate() {
            self.chunk(capture, seq, seq * size, chunk).await.expect(200);
        }
    }

    pub async fn pause(&self, capture: &str) {
        self.post(&format!("{capture}/close"), json!({ "reason": "paused" })).await.expect(200);
    }

    pub async fn end(&self, meeting: &str) {
        self.post(&format!("{meeting}/end"), json!({})).await.expect(200);
    }

    /// A meeting's `state` and `audio`.
    pub async fn state(&self, meeting: &str) -> [String; 2] {
        let meeting = self.get(meeting).await.expect(200);
        ["state", "audio"].map(|field| meeting[field].as_str().unwrap().into())
    }

    pub async fn rows(&self, meeting: &str) -> Vec<Value> {
        let timeline = self.get(&format!("{meeting}/timeline")).await.expect(200);
        timeline["rows"].as_array().unwrap().clone()
    }

    /// The transcript, in lower case.
    pub async fn text(&self, meeting: &str) -> String {
        let rows = self.rows(meeting).await;
        Vec::from_iter(rows.iter().filter_map(|row| row["text"].as_str())).join(" ").to_lowercase()
    }
}

impl Answer {
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.json);
        self.json
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.json
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        self.json
    }
}

/// Serves on loopback until the test ends, and returns the origin.
pub async fn listen(router: Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    origin
}

pub fn new_meeting() -> String {
    format!("/api/v1/meetings/{}", Uuid::new_v4())
}

pub fn new_capture(meeting: &str) -> String {
    format!("{meeting}/captures/{}", Uuid::new_v4())
}

pub fn id(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}
