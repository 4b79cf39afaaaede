//! Calendar feeds, from a service of the test's own on loopback. The clock starts on Tuesday
//! 14 November 2023 at 22:13 UTC, which is Wednesday morning in Seoul.

use std::{
    io::Write,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Router,
    body::Body,
    http::{StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
};
use flate2::{Compression, write::GzEncoder};
use ieum_core::{Role, WorkspaceId};
use ieum_server::{FeedFetcher, Options};
use ieum_testkit::eventually;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::harness::*;

const CALENDARS: &str = "/api/v1/me/calendars";
const MAX_BYTES: usize = 100_000;
const FEED: &str = "BEGIN:VCALENDAR
X-WR-CALNAME:Work
BEGIN:VEVENT
UID:daily
SUMMARY:Stand-up
DESCRIPTION:Dial-in 1234
DTSTART;TZID=Asia/Seoul:20230102T100000
DURATION:PT15M
RRULE:FREQ=DAILY
ORGANIZER;CN=Kathryn Oduya:mailto:ko@example.com
ATTENDEE;CN=tomas.novak@example.com:mailto:tomas.novak@example.com
END:VEVENT
BEGIN:VEVENT
UID:once
SUMMARY:Review
CLASS:PRIVATE
DTSTART:20231115T060000Z
DTEND:20231115T070000Z
END:VEVENT
END:VCALENDAR
";

type Reply = Box<dyn Fn() -> Response + Send>;

pub struct Service {
    origin: String,
    reply: Arc<Mutex<Reply>>,
    requests: Arc<Mutex<usize>>,
    /// Answers wait while this is true.
    held: watch::Sender<bool>,
}

impl Service {
    /// `/moved` leads to the feed, which every other path is.
    async fn start() -> Self {
        let reply = Arc::new(Mutex::new(Box::new(|| FEED.into_response()) as Reply));
        let (requests, held) = (Arc::new(Mutex::new(0)), watch::Sender::new(false));
        let shared = (reply.clone(), requests.clone(), held.clone());
        let answer = async move |uri: Uri| {
            *shared.1.lock().unwrap() += 1;
            shared.2.subscribe().wait_for(|held| !held).await.map(drop).unwrap();
            match uri.path() {
                "/moved" => Redirect::temporary("/hush.ics").into_response(),
                _ => shared.0.lock().unwrap()(),
            }
        };
        Self { origin: listen(Router::new().fallback(answer)).await, reply, requests, held }
    }

    fn setup(&self, time_limit: Duration) -> Setup<'static> {
        let mut feeds = FeedFetcher::new(self.origin.parse().unwrap());
        (feeds.max_bytes, feeds.time_limit) = (MAX_BYTES, time_limit);
        Setup { options: Options { feeds, ..Options::default() }, ..Setup::default() }
    }

    fn serve(&self, reply: impl IntoResponse + Clone + Send + 'static) {
        *self.reply.lock().unwrap() = Box::new(move || reply.clone().into_response());
    }

    fn requests(&self) -> usize {
        *self.requests.lock().unwrap()
    }

    async fn try_to_add(&self, person: &Client, path: &str) -> Answer {
        let answer =
            person.post(CALENDARS, json!({ "url": format!("{}/{path}", self.origin) })).await;
        assert!(!answer.json.to_string().contains("hush"), "{}", answer.json);
        answer
    }

    /// Gives the new calendar's path.
    pub async fn add(&self, person: &Client) -> String {
        let calendar = self.try_to_add(person, "hush.ics").await.expect(201);
        format!("{CALENDARS}/{}", calendar["id"].as_str().unwrap())
    }
}

const AMPLE: Duration = Duration::from_secs(300);

pub async fn start() -> (Server, Service) {
    let service = Service::start().await;
    (Server::start_as(service.setup(AMPLE)).await, service)
}

async fn today(person: &Client) -> Value {
    let today = person.get("/api/v1/me/today?time_zone=Asia/Seoul").await.expect(200);
    assert!(!today.to_string().contains("hush"));
    today
}

async fn refreshed(person: &Client) -> Value {
    let look =
        async || Some(today(person).await).filter(|it| it["calendars"][0]["refreshing"] == false);
    eventually("the calendar is refreshed", look).await
}

async fn refresh(person: &Client, calendar: &str) -> Answer {
    person.post(&format!("{calendar}/refresh"), json!({})).await
}

fn titles(today: &Value) -> Vec<&str> {
    today["events"].as_array().unwrap().iter().map(|it| it["title"].as_str().unwrap()).collect()
}

fn gzip(text: &str) -> ([(&'static str, &'static str); 1], Vec<u8>) {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    ([("content-encoding", "gzip")], encoder.finish().unwrap())
}

#[tokio::test]
async fn todays_events_are_those_of_the_persons_zone_and_nobody_elses_to_see() {
    let (server, service) = start().await;
    let [person, other] = server.people().await;
    service.serve(gzip(FEED));
    let calendar = service.add(&person).await;
    assert_eq!(service.try_to_add(&person, "hush.ics").await.expect(200)["id"], id(&calendar));
    // The same events, by way of a redirect.
    service.try_to_add(&person, "moved").await.expect(201);

    let seoul = today(&person).await;
    assert_eq!((&seoul["day"], titles(&seoul)), (&json!("2023-11-15"), vec!["Stand-up", "Review"]));
    assert_eq!(seoul["events"][0]["starts_at"], 1_700_010_000_000_i64);
    assert_eq!(seoul["events"][0]["invitees"], json!(["Kathryn Oduya", "Tomas Novak"]));
    assert_eq!([&seoul["events"][0]["private"], &seoul["events"][1]["private"]], [false, true]);
    person.patch("/api/v1/me", json!({ "time_zone": "America/New_York" })).await.expect(200);
    let own = person.get("/api/v1/me/today").await.expect(200);
    assert_eq!((&own["day"], titles(&own)), (&json!("2023-11-14"), vec!["Stand-up"]));
    person.get("/api/v1/me/today?time_zone=Mars").await.refused(422, "invalid_request");

    assert_eq!(other.get(CALENDARS).await.json["calendars"], json!([]));
    assert!(titles(&today(&other).await).is_empty());
    refresh(&other, &calendar).await.refused(404, "not_found");
    other.delete(&calendar).await.expect(204);
    let listed = person.get(CALENDARS).await.expect(200);
    assert_eq!(
        [&listed["calendars"][1]["name"], &listed["calendars"][1]["host"]],
        ["Work", "127.0.0.1"]
    );
    assert!(!listed.to_string().contains("hush"));
}

#[tokio::test]
async fn nothing_is_fetched_from_an_origin_that_is_not_allowed() {
    let (server, service) = start().await;
    let (person, elsewhere) = (server.person().await, Service::start().await);
    elsewhere.try_to_add(&person, "hush.ics").await.refused(422, "feed_not_allowed");
    service.serve(Redirect::temporary(&format!("{}/hush.ics", elsewhere.origin)));
    service.try_to_add(&person, "moved").await.refused(422, "feed_redirected");
    assert_eq!((service.requests(), elsewhere.requests()), (2, 0));
    service.serve(Redirect::temporary("/moved"));
    service.try_to_add(&person, "moved").await.refused(422, "feed_redirected");

    service.serve(FEED);
    let (calendar, requests) = (service.add(&person).await, service.requests());
    let server = server.restart(elsewhere.setup(AMPLE)).await;
    assert_eq!(refresh(&person.at(&server), &calendar).await.json["failure"], "not_allowed");
    assert_eq!(service.requests(), requests);
}

#[tokio::test]
async fn a_broken_or_huge_feed_says_so_and_keeps_its_last_good_events() {
    let (server, service) = start().await;
    let person = server.person().await;
    let calendar = service.add(&person).await;
    let fails = async |failure: &str| {
        assert_eq!(refresh(&person, &calendar).await.expect(200)["failure"], failure);
        assert_eq!(titles(&today(&person).await), ["Stand-up", "Review"]);
        service.try_to_add(&person, "hush-too.ics").await.refused(422, &format!("feed_{failure}"));
    };
    let huge = FEED.replace("1234", &"1".repeat(MAX_BYTES));
    service.serve(huge.clone());
    fails("too_large").await;
    service.serve(gzip(&huge));
    fails("too_large").await;
    let endless = || futures_util::stream::repeat(Ok::<_, String>(FEED));
    *service.reply.lock().unwrap() = Box::new(move || Body::from_stream(endless()).into_response());
    fails("too_large").await;
    service.serve("<html>Sign in</html>");
    fails("not_calendar").await;
    service.serve(&FEED[..FEED.len() / 2]);
    fails("cut_off").await;
    service.serve(StatusCode::NOT_FOUND);
    fails("gone").await;
    service.serve(StatusCode::BAD_GATEWAY);
    fails("unreachable").await;

    service.held.send_replace(true);
    server.wait(20 * 24 * 3600);
    let server = server.restart(service.setup(Duration::from_millis(50))).await;
    let later = refreshed(&person.at(&server)).await;
    assert_eq!((&later["day"], titles(&later)), (&json!("2023-12-05"), vec!["Stand-up"]));
    assert_eq!(later["calendars"][0]["failure"], "too_slow");
    assert_eq!(later["calendars"][0]["read_at"], 1_700_000_000_000_i64);

    service.held.send_replace(false);
    service.serve(FEED);
    let server = server.restart(service.setup(AMPLE)).await;
    assert_eq!(refresh(&person.at(&server), &calendar).await.expect(200)["failure"], json!(null));
}

#[tokio::test]
async fn an_old_feed_is_fetched_once_and_nothing_waits_for_it() {
    let (server, service) = start().await;
    let person = server.person().await;
    let calendar = service.add(&person).await;
    service.serve(FEED.replace("Review", "Retro"));
    server.wait(599);
    assert_eq!(titles(&refreshed(&person).await), ["Stand-up", "Review"]);

    service.held.send_replace(true);
    server.wait(1);
    let (one, two) = tokio::join!(today(&person), today(&person));
    assert_eq!((titles(&one), titles(&two)), (vec!["Stand-up", "Review"], titles(&one)));
    service.held.send_replace(false);
    assert_eq!(titles(&refreshed(&person).await), ["Stand-up", "Retro"]);
    assert_eq!(service.requests(), 2);

    // A fetch holds no transaction, and does not bring back a feed that is removed meanwhile.
    service.held.send_replace(true);
    let remove = async {
        eventually("it is asked", async || (service.requests() == 3).then_some(())).await;
        person.delete(&calendar).await.expect(204);
        service.held.send_replace(false);
    };
    tokio::join!(refresh(&person, &calendar), remove).0.refused(404, "not_found");
    assert!(titles(&today(&person).await).is_empty());
}

#[tokio::test]
async fn a_person_has_only_so_many_feeds_and_fetches() {
    let (server, service) = start().await;
    let person = server.person().await;
    let calendar = service.add(&person).await;
    for number in 1..10 {
        service.try_to_add(&person, &number.to_string()).await.expect(201);
    }
    service.try_to_add(&person, "10").await.refused(422, "invalid_request");
    for _ in 0..10 {
        refresh(&person, &calendar).await.expect(200);
    }
    refresh(&person, &calendar).await.refused(429, "too_many_fetches");
    assert_eq!(service.requests(), 20);
    server.wait(600);
    refresh(&person, &calendar).await.expect(200);
}

#[tokio::test]
async fn an_event_leads_to_its_meeting_for_those_who_may_see_that() {
    let (server, service) = start().await;
    let [person, colleague] = server.people().await;
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(person.user.0), colleague.user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    let me = colleague.patch("/api/v1/me", json!({ "name": "김서윤" })).await.expect(200);
    service.serve(FEED.replace("tomas.novak@example.com", me["email"].as_str().unwrap()));
    service.add(&person).await;
    service.add(&colleague).await;

    let (event, meeting) = (today(&person).await["events"][0].take(), new_meeting());
    let new = json!({ "event_id": event["id"], "invitees": event["invitees"], "language": "en" });
    assert_eq!(
        person.put(&meeting, new).await.expect(201)["invitees"],
        json!(["Kathryn Oduya", "김서윤"])
    );
    let leads = async |who| today(who).await["events"][0]["meeting_id"] == id(&meeting);
    assert_eq!([leads(&person).await, leads(&colleague).await], [true, true]);
    let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    let shared = server.anonymous().post("/api/v1/shared", link).await.expect(200);
    assert!(!shared.to_string().contains("Kathryn"));
    person.patch(&meeting, json!({ "private": true })).await.expect(200);
    assert_eq!([leads(&person).await, leads(&colleague).await], [true, false]);
    person.delete(&meeting).await.expect(204);
    assert!(!leads(&person).await);
}

#[tokio::test]
async fn invitees_join_the_vocabulary_of_their_own_meeting() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    for bad in [vec!["x".repeat(101)], vec!["x".into(); 101]] {
        person.put(&meeting, json!({ "invitees": bad })).await.refused(422, "invalid_request");
    }
    person.patch(&person.workspace(), json!({ "vocabulary": ["Ieum"] })).await.expect(200);
    let new = json!({ "invitees": [" Kathryn\nOduya", "", "Kathryn Oduya"], "language": "en" });
    assert_eq!(person.put(&meeting, new).await.expect(201)["invitees"], json!(["Kathryn Oduya"]));
    let capture = new_capture(&meeting);
    person.put(&capture, json!({ "device": "laptop", "started_ms_ago": 0 })).await.expect(201);
    person.upload(&capture, &ieum_testkit::sounds::english("Ask Kathryn."), 80_000).await;
    person.pause(&capture).await;
    server.wait(30);
    server.work().await;
    assert_eq!(*server.engine.vocabulary.lock().unwrap(), ["Ieum", "Kathryn Oduya", "Kathryn"]);
}
