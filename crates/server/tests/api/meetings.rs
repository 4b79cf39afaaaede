use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::*;

#[tokio::test]
async fn creating_again_changes_nothing() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    let created = person
        .put(&meeting, json!({ "title": "주간 회의", "language": "ko-KR" }))
        .await
        .expect(201);
    assert_eq!(
        [&created["title"], &created["state"], &created["language"]],
        ["주간 회의", "paused", "ko"]
    );
    assert_eq!(person.put(&meeting, json!({ "title": "other" })).await.expect(200), created);

    let renamed = person.send("PATCH", &meeting, json!({ "title": "<b>&" }).to_string()).await;
    assert_eq!(renamed.expect(200)["title"], "<b>&");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_person_has_one_meeting_in_progress_even_when_devices_race() {
    let server = Server::start().await;
    let person = server.person().await;
    person.put(&new_meeting(), json!({ "backlog": true })).await.expect(201);
    let meetings = [(); 6].map(|()| new_meeting());
    let answers = join_all(meetings.iter().map(|meeting| person.put(meeting, json!({})))).await;

    let winner = &meetings[answers.iter().position(|answer| answer.status == 201).unwrap()];
    let named = answers.iter().filter(|answer| answer.json["meeting_id"] == id(winner));
    assert_eq!(named.count(), 5);
    person.put(&new_meeting(), json!({})).await.refused(409, "meeting_in_progress");
    person.put(&new_meeting(), json!({ "backlog": true })).await.expect(201);
    person.end(winner).await;
    person.put(&new_meeting(), json!({})).await.expect(201);
}

#[tokio::test]
async fn the_list_pages_newest_first_without_gaps_or_repeats() {
    let server = Server::start().await;
    let person = server.person().await;
    for number in 0..7 {
        person.put(&new_meeting(), json!({ "backlog": true })).await.expect(201);
        server.wait(number % 2);
    }
    let whole = person.get("/api/v1/meetings").await.expect(200)["meetings"].take();
    let (mut paged, mut after) = (Vec::<Value>::new(), Some(String::new()));
    while let Some(query) = after {
        let page = person.get(&format!("/api/v1/meetings?limit=2{query}")).await.expect(200);
        paged.extend(page["meetings"].as_array().unwrap().clone());
        after = page["next"].as_str().map(|next| format!("&after={next}"));
    }
    assert!(paged.is_sorted_by_key(|meeting| -meeting["created_at"].as_i64().unwrap()));
    assert_eq!((paged.len(), json!(paged)), (7, whole));
}

#[tokio::test]
async fn a_phone_takes_over_and_the_laptop_learns_why() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture: laptop } = person.record().await;
    let phone = new_capture(&meeting);
    let held = person.put(&phone, json!({ "device": "phone", "started_ms_ago": 0 })).await;
    let held = held.refused(409, "lease_held");
    assert_eq!([&held["capture_id"], &held["device"]], [id(&laptop), "laptop"]);

    let takeover = json!({ "device": "phone", "started_ms_ago": 0.5, "replaces": id(&laptop) });
    person.put(&phone, takeover).await.expect(201);
    person.post(&format!("{laptop}/poll"), json!({})).await.refused(409, "taken_over");
    assert_eq!(person.chunk(&laptop, 0, 0, &[1; 160]).await.expect(200)["stop"], "taken_over");
    assert_eq!(person.get(&meeting).await.json["lease"]["device"], "phone");
}

#[tokio::test]
async fn the_recording_pages_poll_keeps_the_lease_and_a_viewers_does_not() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    server.wait(20);
    person.send("POST", &format!("{capture}/poll"), "").await.expect(200);
    server.wait(20);
    person.get(&format!("{meeting}/changes")).await.expect(200);
    assert_eq!(person.get(&meeting).await.json["lease"]["capture_id"], id(&capture));
    server.wait(10);
    assert_eq!(person.get(&meeting).await.json["lease"], Value::Null);
}

#[tokio::test]
async fn sweeps_interrupt_a_silent_meeting_and_end_it_after_a_week() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    person.chunk(&capture, 0, 0, &[0; 1600]).await.expect(200);
    server.wait(600);
    ieum_server::sweep(&server.app).await.unwrap();
    assert_eq!(person.get(&meeting).await.json["interrupted"], true);
    person.post(&format!("{capture}/poll"), json!({})).await.refused(409, "capture_closed");

    server.wait(7 * 24 * 3600);
    ieum_server::sweep(&server.app).await.unwrap();
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
}

#[tokio::test]
async fn malformed_requests_get_a_problem_and_change_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let before = person.get("/api/v1/meetings").await.json;
    let (other, close, end) =
        (new_capture(&meeting), format!("{capture}/close"), format!("{meeting}/end"));
    let long_title = json!({ "title": "가".repeat(201) }).to_string();
    for (method, path, body) in [
        ("PUT", "/api/v1/meetings/1", "{}"),
        ("PUT", &new_meeting(), r#"{"backlog": true, "language": "elvish"}"#),
        ("PATCH", &meeting, "{"),
        ("PATCH", &meeting, &long_title),
        ("PATCH", &meeting, r#"{"title": "a\u0000b"}"#),
        ("PUT", &other, r#"{"device": "x", "backlog": true}"#),
        ("PUT", &other, r#"{"device": "x", "backlog": true, "started_ms_ago": -1}"#),
        ("POST", &close, r#"{"reason": "bored"}"#),
        ("POST", &close, r#"{"reason": "paused", "end": 18446744073709551615}"#),
        ("POST", &end, r#"{"ended_ms_ago": 1e300}"#),
        ("GET", "/api/v1/meetings?limit=0", ""),
        ("GET", "/api/v1/meetings?after=x", ""),
    ] {
        person.send(method, path, body.to_owned()).await.refused(422, "invalid_request");
    }
    person.send("POST", &end, " ".repeat(70_000)).await.refused(413, "body_too_large");
    person.send("POST", &meeting, "").await.refused(405, "method_not_allowed");
    person.get("/api/v1/nothing").await.refused(404, "not_found");
    assert_eq!(person.get("/api/v1/meetings").await.json, before);
}

#[tokio::test]
async fn a_meeting_recorded_offline_is_dated_when_it_was_held() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    let arrived = person.put(&meeting, json!({})).await.expect(201)["created_at"].take();
    let capture = json!({ "device": "laptop", "started_ms_ago": 86_400_000, "backlog": true });
    person.put(&new_capture(&meeting), capture).await.expect(201);
    let held = person.get(&meeting).await.expect(200)["created_at"].take();
    assert_eq!(held, arrived.as_i64().unwrap() - 86_400_000);
}

#[tokio::test]
async fn the_minutes_say_that_recording_was_cut_off_before_the_end() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    person.upload(&capture, &[0; 16_000], 16_000).await;
    server.wait(121);
    person.end(&meeting).await;
    server.settle().await;
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    let missing = &minutes["unrecorded"][0];
    assert_eq!(json!([missing["cause"], missing["duration_ms"]]), json!(["interrupted", 120_000]));
}
