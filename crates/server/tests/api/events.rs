//! A meeting's event stream. Events come in order, so the next one shows that no other came first.

use std::time::Duration;

use axum::body::BodyDataStream;
use futures_util::{FutureExt, StreamExt};
use ieum_core::{Queue, Role, Timestamp, WorkspaceId};
use ieum_server::{Options, StreamLimits};
use ieum_testkit::{Scratch, services::Postgres};
use serde_json::{Value, json};
use tokio::time::timeout;
use uuid::Uuid;

use crate::harness::*;

const EVERYTHING: [&str; 4] = ["rows", "meeting", "minutes", "notes"];

#[tokio::test]
async fn each_change_names_what_to_fetch_again() {
    let server = Server::start().await;
    let owner = server.person().await;
    let Recording { meeting, .. } = server.finished(&owner).await;
    let mut events = Events::open(&member(&server, &owner).await, &meeting).await;

    owner.patch(&meeting, json!({ "title": "Weekly" })).await.expect(200);
    events.expect(&["meeting"]).await;

    owner.patch(&format!("{meeting}/rows/speech-1"), json!({ "text": "New." })).await.expect(204);
    events.expect(&["rows"]).await;

    let note = add_note(&owner, &meeting).await;
    events.expect(&["notes"]).await;
    owner.delete(&note).await.expect(204);
    events.expect(&["notes"]).await;

    let minutes = format!("{meeting}/minutes");
    let actions = [json!({ "text": "Send it.", "rows": [] })];
    let edit = json!({ "base_revision": 1, "summary": [], "decisions": [], "actions": actions });
    owner.put(&minutes, edit).await.expect(200);
    events.expect(&["minutes"]).await;
    let tick = json!({ "revision": 2, "done": true });
    owner.put(&format!("{minutes}/actions/0"), tick).await.expect(200);
    events.expect(&["minutes"]).await;
}

#[tokio::test]
async fn a_chunk_is_an_event_but_a_poll_a_refusal_and_another_meeting_are_not() {
    let server = Server::start().await;
    let [owner, other] = server.people().await;
    let Recording { meeting, capture } = owner.record().await;
    let mut events = Events::open(&owner, &meeting).await;
    owner.chunk(&capture, 0, 0, &[0; 16_000]).await.expect(200);
    events.expect(&["rows", "meeting"]).await;

    server.wait(1);
    owner.post(&format!("{capture}/poll"), json!({})).await.expect(200);
    owner.patch(&meeting, json!({ "title": "x".repeat(201) })).await.expect(422);
    other.end(&other.record().await.meeting).await;
    add_note(&owner, &meeting).await;
    events.expect(&["notes"]).await;
}

#[tokio::test]
async fn a_stream_does_not_keep_a_lease_alive_and_its_end_does_not_end_one() {
    let server = Server::start().await;
    let owner = server.person().await;
    let Recording { meeting, .. } = owner.record().await;
    let has_lease = async || owner.get(&meeting).await.expect(200)["lease"].is_object();
    drop(Events::open(&owner, &meeting).await);
    assert!(has_lease().await);

    let mut events = Events::open(&owner, &meeting).await;
    server.wait(31);
    events.expect(&["meeting"]).await;
    assert!(!has_lease().await);
}

#[tokio::test]
async fn a_stream_asks_proxies_to_pass_it_on_and_sends_comments_while_it_is_quiet() {
    let server = Server::start().await;
    let owner = server.person().await.with("accept-encoding", "gzip, br");
    let path = format!("{}/events", owner.record().await.meeting);
    let (head, body) = owner.request("GET", &path, "").await.into_parts();
    assert_eq!(head.headers["content-type"], "text/event-stream");
    assert_eq!(head.headers["x-accel-buffering"], "no");
    assert_eq!(head.headers["cache-control"], "no-store, no-transform");
    assert!(!head.headers.contains_key("content-encoding"));

    let mut events = Events(body.into_data_stream());
    let first = "data: {\"changed\":[\"rows\",\"meeting\",\"minutes\",\"notes\"]}\n\n";
    assert_eq!(events.message().await.unwrap(), first);
    assert_eq!(events.message().await.unwrap(), ":\n\n");
}

#[tokio::test]
async fn a_viewer_who_loses_access_gets_no_further_event() {
    let server = Server::start().await;
    lose_access_in_every_way(&server, &server).await;
}

#[tokio::test]
async fn the_stream_of_a_quiet_meeting_ends_too_when_its_viewer_is_removed() {
    let server = Server::start().await;
    let owner = server.person().await;
    let (viewer, meeting) = (member(&server, &owner).await, owner.record().await.meeting);
    let mut events = Events::open(&viewer, &meeting).await;
    owner.delete(&format!("{}/members/{}", owner.workspace(), viewer.user)).await.expect(204);
    assert_eq!(events.next().await, None);
}

#[tokio::test]
async fn changes_and_lost_access_reach_the_viewers_of_another_node() {
    let Some(postgres) = Postgres::start().await else { return };
    let url = postgres.create_database().await;
    let node = async || {
        let scratch = Scratch { url: url.clone(), folder: tempfile::tempdir().unwrap() };
        Server::start_on(scratch, Timestamp(1_700_000_000_000), Setup::default()).await
    };
    let (writing, viewing) = (node().await, node().await);
    let owner = writing.person().await;
    let Recording { meeting, capture } = owner.record().await;
    let mut events = Events::open(&owner.at(&viewing), &meeting).await;
    owner.chunk(&capture, 0, 0, &[0; 16_000]).await.expect(200);
    events.expect(&["rows", "meeting"]).await;
    add_note(&owner, &meeting).await;
    events.expect(&["notes"]).await;

    lose_access_in_every_way(&writing, &viewing).await;
}

#[tokio::test]
async fn streams_beyond_the_limits_are_refused_until_one_closes() {
    let stream_limits = StreamLimits { per_user: 2, per_node: 3 };
    let options = Options { stream_limits, ..Options::default() };
    let server = Server::start_as(Setup { options, ..Setup::default() }).await;
    let [first, second] = server.people().await;
    let [one, other] = [first.record().await.meeting, second.record().await.meeting];
    let is_refused = async |person: &Client, meeting: &str| {
        let answer = person.get(&format!("{meeting}/events")).await;
        assert_eq!(answer.headers["retry-after"], "30");
        answer.refused(429, "too_many_streams");
    };

    let mut streams = vec![Events::open(&first, &one).await, Events::open(&first, &one).await];
    is_refused(&first, &one).await;
    let _third = Events::open(&second, &other).await;
    is_refused(&second, &other).await;
    second.get(&format!("{other}/changes")).await.expect(200);

    streams.pop();
    Events::open(&second, &other).await;
}

#[tokio::test]
async fn a_commit_wakes_the_workers_of_the_queue_that_it_gave_a_job() {
    let server = Server::start().await;
    let owner = server.person().await;
    let capture = owner.record().await.capture;
    let woken = || Queue::ALL.map(|queue| server.db.work_queued(queue).now_or_never().is_some());
    assert_eq!(woken(), Queue::ALL.map(|_| false));
    owner.chunk(&capture, 0, 0, &[0; 80_000]).await.expect(200);
    assert_eq!(woken(), Queue::ALL.map(|queue| queue == Queue::Speech));
}

/// Access is taken away at `writing`, and the streams are at `viewing`.
async fn lose_access_in_every_way(writing: &Server, viewing: &Server) {
    let owner = writing.person().await;
    let meeting = owner.record().await.meeting;
    let open = async |viewer: &Client| Events::open(&viewer.at(viewing), &meeting).await;
    let mut own = open(&owner).await;
    let mut hears_no_more = async |mut events: Events| {
        add_note(&owner, &meeting).await;
        own.expect(&["notes"]).await;
        assert_eq!(events.next().await, None);
    };

    let viewer = member(writing, &owner).await;
    let events = open(&viewer).await;
    owner.delete(&format!("{}/members/{}", owner.workspace(), viewer.user)).await.expect(204);
    hears_no_more(events).await;

    // The owner's other token goes on working.
    let token = owner.post("/api/v1/me/tokens", json!({ "name": "script" })).await.expect(201);
    let bearer = format!("Bearer {}", token["token"].as_str().unwrap());
    let events = open(&writing.anonymous().with("authorization", &bearer)).await;
    owner.delete(&format!("/api/v1/me/tokens/{}", token["id"].as_str().unwrap())).await.expect(204);
    hears_no_more(events).await;

    let viewer = logged_in_member(writing, &owner).await;
    let events = open(&viewer).await;
    viewer.delete("/api/v1/session").await.expect(204);
    hears_no_more(events).await;

    let mut events = open(&member(writing, &owner).await).await;
    owner.patch(&meeting, json!({ "private": true })).await.expect(200);
    own.expect(&["meeting"]).await;
    assert_eq!(events.next().await, None);

    owner.delete(&meeting).await.expect(204);
    assert_eq!(own.next().await, None);
}

async fn member(server: &Server, owner: &Client) -> Client {
    let person = server.person().await;
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(owner.user.0), person.user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    person
}

/// One who comes with a cookie.
async fn logged_in_member(server: &Server, owner: &Client) -> Client {
    let (email, password) = ("viewer@example.com", "long enough");
    let user = ieum_server::add_user(&server.app, email, password.into()).await.unwrap();
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(owner.user.0), user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    let login = json!({ "email": email, "password": password });
    let answer = server.anonymous().post("/api/v1/session", login).await;
    let cookie = answer.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    server.anonymous().with("cookie", cookie)
}

/// Returns its path.
async fn add_note(owner: &Client, meeting: &str) -> String {
    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    owner.put(&note, json!({ "text": "A note." })).await.expect(201);
    note
}

struct Events(BodyDataStream);

impl Events {
    /// Reads the first event too.
    async fn open(viewer: &Client, meeting: &str) -> Self {
        let response = viewer.request("GET", &format!("{meeting}/events"), "").await;
        assert_eq!(response.status(), 200);
        let mut events = Self(response.into_body().into_data_stream());
        events.expect(&EVERYTHING).await;
        events
    }

    async fn expect(&mut self, changed: &[&str]) {
        assert_eq!(self.next().await, Some(json!({ "changed": changed })));
    }

    /// The next event's data, or none at the stream's end. The limit only keeps a failure from
    /// hanging.
    async fn next(&mut self) -> Option<Value> {
        let next = async {
            loop {
                if let Some(data) = self.message().await?.strip_prefix("data: ") {
                    return Some(serde_json::from_str(data).unwrap());
                }
            }
        };
        timeout(Duration::from_secs(120), next).await.expect("neither an event nor the end came")
    }

    async fn message(&mut self) -> Option<String> {
        let message = timeout(Duration::from_secs(120), self.0.next()).await.unwrap()?;
        Some(String::from_utf8(message.unwrap().into()).unwrap())
    }
}
