//! An action's owner follows the speakers, and its date comes from the day of the meeting.

use ieum_core::{CaptureId, Samples, Speech};
use serde_json::{Value, json};

use crate::harness::*;

/// The first speaker promises a report. The clock starts on Tuesday 14 November 2023 at 22:13 UTC,
/// which is Wednesday in Seoul.
async fn held(server: &Server, person: &Client) -> String {
    let Recording { meeting, capture } = person.record().await;
    let capture = CaptureId(id(&capture).parse().unwrap());
    let text = "I will send the budget report by tomorrow.".to_owned();
    let row = Speech::new(1, capture, Samples::seconds(1)..Samples::seconds(4), text);

    let tx = server.db.write().await.unwrap();
    let before = tx.meeting(id(&meeting).parse().unwrap()).await.unwrap().unwrap();
    let facts = ieum_core::MeetingFacts { speech_count: 1, ..before.facts().clone() };
    tx.save_meeting(&before, &ieum_core::Meeting::from_facts(facts)).await.unwrap();
    tx.save_speech(before.id(), &[row]).await.unwrap();
    tx.commit().await.unwrap();

    for _ in 0..2 {
        person.post(&format!("{meeting}/speakers"), json!({})).await.expect(201);
    }
    give_row(person, &meeting, "speaker-1").await;
    person.end(&meeting).await;
    server.settle().await;
    meeting
}

async fn give_row(person: &Client, meeting: &str, speaker: &str) {
    let row = format!("{meeting}/rows/speech-1");
    person.patch(&row, json!({ "speaker": speaker })).await.expect(204);
}

async fn change_speaker(person: &Client, meeting: &str, number: u16, change: Value) {
    person.patch(&format!("{meeting}/speakers/speaker-{number}"), change).await.expect(204);
}

async fn action(person: &Client, meeting: &str) -> Value {
    person.get(&format!("{meeting}/minutes")).await.expect(200)["actions"][0].take()
}

async fn owner(person: &Client, meeting: &str) -> Value {
    let action = action(person, meeting).await;
    json!([action["owner"], action["owner_speaker"], action["owner_id"]])
}

/// Sends the minutes back as they were read, but for one field of the action.
async fn edit(person: &Client, meeting: &str, field: &str, value: &str) {
    let path = format!("{meeting}/minutes");
    let mut minutes = person.get(&path).await.expect(200);
    (minutes["base_revision"], minutes["actions"][0][field]) =
        (minutes["revision"].clone(), json!(value));
    person.put(&path, minutes).await.expect(200);
}

#[tokio::test]
async fn an_owner_follows_a_renaming_a_corrected_row_and_a_merge() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = held(&server, &person).await;
    assert_eq!(owner(&person, &meeting).await, json!([null, "speaker-1", null]));

    change_speaker(&person, &meeting, 1, json!({ "name": "Mina Kim", "user_id": person.user }))
        .await;
    let mina = json!(["Mina Kim", "speaker-1", person.user]);
    assert_eq!(owner(&person, &meeting).await, mina);
    assert_eq!(person.search("Mina").await.len(), 1);

    let link = person.post(&format!("{meeting}/shares"), json!({ "name": "" })).await.expect(201);
    let shared = server.anonymous().post("/api/v1/shared", json!({ "token": link["token"] })).await;
    let shared = shared.expect(200).to_string();
    assert!(shared.contains("Mina Kim") && !shared.contains(&person.user.to_string()), "{shared}");

    edit(&person, &meeting, "text", "Send the budget.").await;
    let row = format!("{meeting}/rows/speech-1");
    person.patch(&row, json!({ "speaker": null })).await.expect(204);
    assert_eq!(owner(&person, &meeting).await, json!([null, null, null]));
    give_row(&person, &meeting, "speaker-2").await;
    assert_eq!(owner(&person, &meeting).await, json!([null, "speaker-2", null]));
    assert_eq!(person.search("Mina").await.len(), 0);
    change_speaker(&person, &meeting, 2, json!({ "merge_into": "speaker-1" })).await;
    assert_eq!(owner(&person, &meeting).await, mina);
}

#[tokio::test]
async fn a_typed_owner_decides_and_is_linked_to_the_speaker_of_that_name() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = held(&server, &person).await;
    change_speaker(&person, &meeting, 2, json!({ "name": "Tom" })).await;

    edit(&person, &meeting, "owner", "Sales").await;
    change_speaker(&person, &meeting, 1, json!({ "name": "Mina" })).await;
    assert_eq!(owner(&person, &meeting).await, json!(["Sales", null, null]));

    edit(&person, &meeting, "owner", "Speaker 2").await;
    assert_eq!(owner(&person, &meeting).await, json!(["Tom", "speaker-2", null]));

    edit(&person, &meeting, "owner", "mina").await;
    change_speaker(&person, &meeting, 1, json!({ "name": "Mina Kim" })).await;
    assert_eq!(owner(&person, &meeting).await, json!(["Mina Kim", "speaker-1", null]));
}

#[tokio::test]
async fn a_speakers_name_in_the_wording_and_among_several_owners_follows_each_renaming() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = held(&server, &person).await;
    let path = format!("{meeting}/minutes");
    let item = |text: &str, rows: &[&str]| json!({ "text": text, "rows": rows });
    let summary = [item("Speaker 1 will report.", &["speech-1"]), item("Mina is away.", &[])];
    let action = json!({ "text": "Report.", "rows": [], "owner": "Speaker 1, Speaker 2" });
    let minutes =
        json!({ "base_revision": 1, "summary": summary, "decisions": [], "actions": [action] });
    person.put(&path, minutes).await.expect(200);

    // The last name was said in the row, so it may be somebody else's and stays.
    for (name, in_text) in
        [("Mina", "Mina"), ("Tom", "Tom"), ("budget", "budget"), ("Ann", "budget")]
    {
        change_speaker(&person, &meeting, 1, json!({ "name": name })).await;
        let minutes = person.get(&path).await.expect(200);
        assert_eq!(minutes["summary"][0]["text"], format!("{in_text} will report."));
        assert_eq!(minutes["summary"][1]["text"], "Mina is away.");
        assert_eq!(minutes["actions"][0]["owner"], format!("{name}, Speaker 2"));
    }
}

#[tokio::test]
async fn a_date_is_counted_from_the_day_of_the_meeting_where_it_was_held() {
    let server = Server::start().await;
    let person = server.person().await;
    let go_to = async |zone: &str| person.patch("/api/v1/me", json!({ "time_zone": zone })).await;
    go_to("Nowhere/Else").await.refused(422, "invalid_request");
    assert_eq!(go_to("Asia/Seoul").await.expect(200)["time_zone"], "Asia/Seoul");
    let meeting = held(&server, &person).await;
    assert_eq!(action(&person, &meeting).await["due_date"], "2023-11-16");

    go_to("America/Chicago").await.expect(200);
    server.wait(30 * 24 * 3600);
    edit(&person, &meeting, "due", "모레").await;
    assert_eq!(action(&person, &meeting).await["due_date"], "2023-11-17");
    edit(&person, &meeting, "due", "soon").await;
    assert_eq!(action(&person, &meeting).await["due_date"], Value::Null);
}
