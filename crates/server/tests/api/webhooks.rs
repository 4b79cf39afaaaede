use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use ieum_server::Options;
use serde_json::{Value, json};

use crate::harness::*;

type Inbox = Arc<Mutex<Vec<(HeaderMap, String)>>>;

/// Answers the first `failures` messages with a redirect to itself.
async fn receiver(failures: usize) -> (Server, String, Inbox) {
    let inbox = Inbox::default();
    let messages = inbox.clone();
    let receive = async move |headers: HeaderMap, body: String| {
        let mut messages = messages.lock().unwrap();
        messages.push((headers, body));
        let status =
            if messages.len() > failures { StatusCode::OK } else { StatusCode::TEMPORARY_REDIRECT };
        (status, [("location", "/hook")])
    };
    let origin = listen(Router::new().route("/hook", post(receive))).await;
    let options = Options { webhook_origins: vec![origin.parse().unwrap()], ..Options::default() };
    (Server::start_as(Setup { options, ..Setup::default() }).await, origin, inbox)
}

#[tokio::test]
async fn minutes_are_announced_with_a_signature_until_the_receiver_takes_them() {
    let (server, origin, inbox) = receiver(2).await;
    let person = server.person().await;
    let settings = format!("{}/webhook", person.workspace());
    let set = person.put(&settings, json!({ "url": format!("{origin}/hook") })).await.expect(200);
    let meeting = server.finished(&person).await.meeting;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"], "deletion does not wait for it");
    assert_eq!(person.get(&settings).await.json["webhook"]["last_failure"], "HTTP 307");
    server.settle().await;
    assert_eq!(person.get(&settings).await.json, set);

    let messages = inbox.lock().unwrap();
    let [(first, _), _, (headers, body)] = &messages[..] else { panic!("{}", messages.len()) };
    let message: Value = serde_json::from_str(body).unwrap();
    assert_eq!(
        (&message["type"], &message["data"]["meeting_id"]),
        (&json!("minutes.ready"), &json!(id(&meeting)))
    );
    assert_eq!(first["webhook-id"], headers["webhook-id"]);
    let header = |name: &str| headers[name].to_str().unwrap();
    let library =
        standardwebhooks::Webhook::new(set["webhook"]["secret"].as_str().unwrap()).unwrap();
    let signed = library.sign(
        header("webhook-id"),
        header("webhook-timestamp").parse().unwrap(),
        body.as_bytes(),
    );
    assert_eq!(signed.unwrap(), header("webhook-signature"));
}

#[tokio::test]
async fn only_allowed_origins_are_taken_and_a_private_meeting_is_not_announced() {
    let (server, origin, inbox) = receiver(0).await;
    let person = server.person().await;
    let set = async |url: String| {
        person.put(&format!("{}/webhook", person.workspace()), json!({ "url": url })).await
    };
    for url in
        [origin.replace("http", "https"), origin.replace("127.0.0.1", "localhost"), "hook".into()]
    {
        set(url).await.refused(422, "webhook_not_allowed");
    }
    set(format!("{origin}/hook")).await.expect(200);
    let meeting = new_meeting();
    person.put(&meeting, json!({ "private": true })).await.expect(201);
    person.end(&meeting).await;
    server.settle().await;
    assert!(inbox.lock().unwrap().is_empty());
}
