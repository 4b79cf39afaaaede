//! How soon a correction reaches many viewers of a long meeting, and what that costs a recording.

use std::time::Duration;

use futures_util::future::join_all;
use ieum_core::{Role, WorkspaceId};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::{Value, json};
use tokio::{
    sync::mpsc,
    time::{Instant, interval, sleep, timeout},
};

use crate::{
    Backstage, CHUNK_SAMPLES, Times,
    client::Recording,
    deployment::{Cluster, Deployment},
    long::give_text,
};

const SERVE: &str = "serve --workers off --max-recording 5h";
const VIEWERS: usize = 200;
const ROWS: usize = 5_545;
/// Four hours, in the longest chunks that there are.
const LONG_CHUNKS: usize = 480;
const LONG_CHUNK_SAMPLES: usize = 6 * CHUNK_SAMPLES;
const CORRECTIONS: usize = 20;
const BETWEEN_CORRECTIONS: Duration = Duration::from_millis(500);

pub async fn run() {
    on_sqlite().await;
    through_another_node().await;
}

async fn on_sqlite() {
    let deployment = Deployment::default();
    let server = deployment.listen(SERVE).await;
    println!("SQLite, one server");
    measure(&Backstage::of(&deployment, None).await, &server.url, &server.url).await;
}

async fn through_another_node() {
    let Some(cluster) = Cluster::start().await else { return };
    let deployment = &cluster.deployment;
    let (correcting, viewing) = (deployment.listen(SERVE).await, deployment.listen(SERVE).await);
    let backstage = Backstage::of(deployment, Some(&cluster.database_url)).await;
    println!("PostgreSQL and MinIO, corrected on another node");
    measure(&backstage, &correcting.url, &viewing.url).await;
}

/// The other meeting's chunks go to the viewers' node, which is the busy one.
async fn measure(backstage: &Backstage, correcting_url: &str, viewing_url: &str) {
    let (workspace, token) = add_person(backstage, None).await;
    let long = Recording::start(&[correcting_url], token.clone()).await;
    let silence = vec![0; 2 * LONG_CHUNK_SAMPLES];
    for seq in 0..LONG_CHUNKS {
        long.send_at(seq, seq * LONG_CHUNK_SAMPLES, &silence).await;
    }
    give_text(backstage, &long, LONG_CHUNKS * LONG_CHUNK_SAMPLES, ROWS).await;
    let other = backstage.recordings(viewing_url, 1).await.remove(0);

    let http = ieum_testkit::http();
    let page = |url: &str, token| {
        let meeting = format!("{url}/api/v1/meetings/{}", long.id);
        Page { http: http.clone(), meeting, token }
    };
    let mut viewers = Vec::new();
    for _ in 0..VIEWERS {
        let token = add_person(backstage, Some(workspace)).await.1;
        viewers.push(Viewer::open(page(viewing_url, token)).await);
    }

    let (owner, (reports, arrivals)) = (page(correcting_url, token), mpsc::unbounded_channel());
    let mut acknowledged = Times(Vec::new());
    let (reached, most_rows) = tokio::select! {
        measured = correct(&owner, arrivals) => measured,
        _ = join_all(viewers.into_iter().map(|viewer| viewer.follow(&reports))) => unreachable!(),
        () = keep_uploading(&other, &mut acknowledged) => unreachable!(),
        () = keep_recording(&long) => unreachable!(),
    };
    println!("  a correction reaches each of {VIEWERS} viewers: {reached}");
    println!("  the largest answer had {most_rows} of {ROWS} rows");
    println!("  another meeting's chunks are acknowledged: {acknowledged}");
}

/// Returns their own workspace and their token.
async fn add_person(backstage: &Backstage, joins: Option<WorkspaceId>) -> (WorkspaceId, String) {
    let person = ieum_testkit::add_person(&backstage.db).await.unwrap();
    if let Some(workspace) = joins {
        let tx = backstage.db.write().await.unwrap();
        tx.set_member(workspace, person.id, Role::Member).await.unwrap();
        tx.commit().await.unwrap();
    }
    let token = ieum_server::create_api_token(&backstage.app, &person.email).await.unwrap();
    (WorkspaceId(person.id.0), token)
}

/// Returns the times from sending a correction until a viewer has it, and the most rows in one
/// answer.
async fn correct(owner: &Page, mut arrivals: mpsc::UnboundedReceiver<Arrival>) -> (Times, usize) {
    let (mut times, mut most_rows) = (Vec::new(), 0);
    for round in 0..CORRECTIONS {
        sleep(BETWEEN_CORRECTIONS).await;
        let (row, text) = (1 + round * ROWS / CORRECTIONS, format!("Correction {round}."));
        let request = owner.http.patch(format!("{}/rows/speech-{row}", owner.meeting));
        let began = Instant::now();
        owner.send(request.body(json!({ "text": text }).to_string())).await;
        while times.len() < (round + 1) * VIEWERS {
            let arrival = timeout(Duration::from_secs(120), arrivals.recv()).await;
            let Arrival { at, rows } = arrival.expect("a viewer got no event").unwrap();
            assert!(began.elapsed() < Duration::from_secs(120), "a viewer missed a correction");
            if rows.iter().any(|row| row["text"] == text.as_str()) {
                times.push(at - began);
            }
            most_rows = most_rows.max(rows.len());
        }
    }
    (Times(times), most_rows)
}

/// The watched meeting goes on at its real pace, so some corrections meet another event under way.
async fn keep_recording(long: &Recording) {
    let (audio, mut ticks) = (vec![0; 2 * CHUNK_SAMPLES], interval(Duration::from_secs(5)));
    for index in 0.. {
        ticks.tick().await;
        let start = LONG_CHUNKS * LONG_CHUNK_SAMPLES + index * CHUNK_SAMPLES;
        long.send_at(LONG_CHUNKS + index, start, &audio).await;
    }
}

async fn keep_uploading(recording: &Recording, times: &mut Times) {
    let audio = vec![0; 2 * CHUNK_SAMPLES];
    for seq in 0.. {
        let began = Instant::now();
        recording.send_at(seq, seq * CHUNK_SAMPLES, &audio).await;
        times.0.push(began.elapsed());
        sleep(Duration::from_millis(30)).await;
    }
}

/// One person's requests about the meeting.
struct Page {
    http: Client,
    meeting: String,
    token: String,
}

impl Page {
    async fn send(&self, request: RequestBuilder) -> Response {
        request.bearer_auth(&self.token).send().await.unwrap().error_for_status().unwrap()
    }

    async fn get(&self, part: &str) -> Response {
        self.send(self.http.get(format!("{}{part}", self.meeting))).await
    }

    async fn json(&self, part: &str) -> Value {
        serde_json::from_slice(&self.get(part).await.bytes().await.unwrap()).unwrap()
    }
}

/// The rows that a viewer fetched after an event.
struct Arrival {
    at: Instant,
    rows: Vec<Value>,
}

struct Viewer {
    page: Page,
    stream: Response,
    unread: String,
    cursor: String,
}

impl Viewer {
    /// Returns once it has the whole transcript.
    async fn open(page: Page) -> Self {
        let stream = page.get("/events").await;
        let mut viewer = Self { page, stream, unread: String::new(), cursor: String::new() };
        viewer.next_event().await;
        assert!(viewer.fetch_rows().await.len() >= ROWS);
        viewer
    }

    /// Fetches what each event names, as the app does.
    async fn follow(mut self, reports: &mpsc::UnboundedSender<Arrival>) {
        loop {
            for part in self.next_event().await {
                match part.as_str() {
                    "rows" => {
                        let rows = self.fetch_rows().await;
                        reports.send(Arrival { at: Instant::now(), rows }).ok();
                    }
                    "meeting" => drop(self.page.json("").await),
                    _ => panic!("nothing has changed the {part}"),
                }
            }
        }
    }

    async fn fetch_rows(&mut self) -> Vec<Value> {
        let mut changes = self.page.json(&format!("/changes?after={}", self.cursor)).await;
        self.cursor = changes["cursor"].as_str().unwrap().into();
        let Value::Array(rows) = changes["rows"].take() else { panic!("{changes}") };
        rows
    }

    async fn next_event(&mut self) -> Vec<String> {
        loop {
            let Some(end) = self.unread.find('\n') else {
                let more = self.stream.chunk().await.unwrap().expect("the stream has ended");
                self.unread.push_str(str::from_utf8(&more).unwrap());
                continue;
            };
            let line = String::from_iter(self.unread.drain(..=end));
            if let Some(data) = line.strip_prefix("data: ") {
                let mut event: Value = serde_json::from_str(data).unwrap();
                return serde_json::from_value(event["changed"].take()).unwrap();
            }
        }
    }
}
