//! A corrected name is replaced throughout the transcript and the minutes.

use serde_json::{Value, json};

use crate::harness::*;

const DECISION: &str = "We decided to hire Jon for the office.";

/// Jon stands once in each row, and the built-in minutes quote both.
async fn about_jon(server: &Server, person: &Client) -> String {
    let meeting = server.finished(person).await.meeting;
    write(person, &meeting, 1, DECISION).await;
    write(person, &meeting, 2, "I will send Jon's report to Jonathan by Friday.").await;
    person.post(&format!("{meeting}/minutes/regenerate"), json!({})).await.expect(200);
    server.settle().await;
    meeting
}

async fn write(person: &Client, meeting: &str, number: u32, text: &str) {
    let row = format!("{meeting}/rows/speech-{number}");
    person.patch(&row, json!({ "text": text })).await.expect(204);
}

async fn replace(person: &Client, meeting: &str, find: &str, with: &str) -> Answer {
    person.post(&format!("{meeting}/replace"), json!({ "find": find, "with": with })).await
}

async fn suggest(person: &Client, meeting: &str, before: &str, after: &str) -> Value {
    let body = json!({ "before": before, "after": after });
    person.post(&format!("{meeting}/replace/suggest"), body).await.expect(200)["term"].take()
}

async fn minutes(person: &Client, meeting: &str) -> Value {
    person.get(&format!("{meeting}/minutes")).await.expect(200)
}

#[tokio::test]
async fn a_term_is_replaced_for_readers_and_search_and_the_minutes_keep_their_ticks_and_source() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = about_jon(&server, &person).await;
    let tick = json!({ "revision": 2, "done": true });
    person.put(&format!("{meeting}/minutes/actions/0"), tick).await.expect(200);
    write(&person, &meeting, 1, &DECISION.replace("Jon", "Sean")).await;
    let seen = person.get(&format!("{meeting}/changes")).await.expect(200);
    let quoted = minutes(&person, &meeting).await.to_string();
    let count = 1 + quoted.matches("Jon").count() - quoted.matches("Jonathan").count();

    let term = suggest(&person, &meeting, "hire Jon", "hire Sean").await;
    assert_eq!(term, json!({ "find": "Jon", "with": "Sean", "count": count }));
    assert_eq!(replace(&person, &meeting, "Jon", "Sean").await.expect(200)["count"], count);
    assert_eq!(replace(&person, &meeting, "Jon", "Sean").await.expect(200)["count"], 0);

    let since = format!("{meeting}/changes?after={}", seen["cursor"].as_str().unwrap());
    let sent = person.get(&since).await.expect(200)["rows"].take();
    assert_eq!(sent.as_array().unwrap().len(), 1);
    assert_eq!(sent[0]["text"], "I will send Sean's report to Jonathan by Friday.");
    assert_eq!(person.search("Sean").await.len(), count + 1);
    let now = minutes(&person, &meeting).await;
    assert_eq!(now["decisions"][0]["text"], DECISION.replace("Jon", "Sean"));
    let kept = json!([now["revision"], now["source"], now["actions"][0]["done"]]);
    assert_eq!(kept, json!([3, "excerpts", true]));
}

#[tokio::test]
async fn a_title_from_the_minutes_follows_and_newer_minutes_stay_on_offer() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = about_jon(&server, &person).await;
    let mut edit = minutes(&person, &meeting).await;
    (edit["base_revision"], edit["title"]) = (json!(2), json!("Hiring Jon"));
    person.put(&format!("{meeting}/minutes"), edit).await.expect(200);
    person.patch(&meeting, json!({ "title": "Hiring Jon" })).await.expect(200);
    write(&person, &meeting, 2, "").await;
    server.settle().await;
    assert_eq!(minutes(&person, &meeting).await["newer_revision"], 4);

    replace(&person, &meeting, "Jon", "Sean").await.expect(200);
    assert_eq!(person.get(&meeting).await.json["title"], "Hiring Sean");
    let offered = minutes(&person, &meeting).await["newer_revision"].take();
    let offered = person.get(&format!("{meeting}/minutes?revision={offered}")).await.expect(200);
    assert_eq!(offered["decisions"][0]["text"], DECISION.replace("Jon", "Sean"));
}

#[tokio::test]
async fn a_refused_replacement_changes_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = about_jon(&server, &person).await;
    write(&person, &meeting, 2, &"Jon ".repeat(499)).await;
    let export = format!("{meeting}/export?format=json");
    let before = person.get(&export).await.expect(200);
    for with in ["Sean", "", "Jon", &"n".repeat(51)] {
        replace(&person, &meeting, "Jon", with).await.refused(422, "invalid_request");
    }
    assert_eq!(person.get(&export).await.expect(200), before);

    let live = person.record().await.meeting;
    replace(&person, &live, "Jon", "Sean").await.refused(409, "not_finished");
    assert_eq!(suggest(&person, &live, "Jon", "Sean").await["count"], 0);
}

#[tokio::test]
async fn nothing_is_suggested_for_everyday_words() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = about_jon(&server, &person).await;
    for (before, after) in [
        ("the office", "The Office!"),
        ("The office", "An office"),
        ("by Friday", "by Monday"),
        ("in Q3 3 times", "in Q3 4 times"),
        ("a cash", "a cache"),
        ("그래서 합니다", "하지만 합니다"),
        ("배포합니다", "배포했습니다"),
    ] {
        assert_eq!(suggest(&person, &meeting, before, after).await, Value::Null, "{before}");
    }
    assert_eq!(suggest(&person, &meeting, "the office", "Theo office").await["count"], 0);
    assert_eq!(suggest(&person, &meeting, "김민수가", "김민서가").await["with"], "김민서");
}
