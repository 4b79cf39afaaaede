use ieum_testkit::sounds::{english, silence};
use serde_json::json;

use crate::harness::*;

async fn ended_with_speech(person: &Client) -> Recording {
    let recording = person.record().await;
    person.upload(&recording.capture, &english("We will meet again on Friday."), 80_000).await;
    person.end(&recording.meeting).await;
    recording
}

async fn failed_for_good(server: &Server, person: &Client) -> Recording {
    let recording = ended_with_speech(person).await;
    server.engine.fail(true);
    server.settle().await;
    server.engine.fail(false);
    recording
}

#[tokio::test]
async fn a_range_that_fails_for_good_is_shown_keeps_its_audio_and_can_be_retried() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = failed_for_good(&server, &person).await;
    assert_eq!(person.state(&meeting).await, ["failed", "kept"]);
    assert_eq!(person.get(&meeting).await.json["failure"], "transcription");
    assert_eq!(person.rows(&meeting).await[0]["failed"], true);
    person.get(&format!("{meeting}/minutes")).await.refused(404, "not_ready");
    person.get(&format!("{capture}/audio")).await.expect(200);

    person.post(&format!("{meeting}/retry"), json!({})).await.expect(200);
    server.settle().await;
    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    assert!(person.text(&meeting).await.contains("friday"));
}

#[tokio::test]
async fn the_owner_may_give_up_on_failed_audio_and_on_no_other() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = failed_for_good(&server, &person).await.meeting;
    person.delete(&format!("{meeting}/audio")).await.expect(200);
    let healthy = ended_with_speech(&person).await.meeting;
    person.delete(&format!("{healthy}/audio")).await.refused(409, "not_failed");
    server.settle().await;

    assert_eq!(person.state(&meeting).await, ["done", "deleted"]);
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!(minutes["untranscribed"], json!(person.rows(&meeting).await));
    assert_eq!(
        (&minutes["nothing_heard"], server.object_count(&meeting).await),
        (&json!(false), 0)
    );
}

#[tokio::test]
async fn an_outage_of_the_store_uses_up_no_attempts() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = ended_with_speech(&person).await.meeting;
    server.objects.fail(true);
    for _ in 0..20 {
        server.wait(300);
        server.work().await;
    }
    assert_eq!(person.state(&meeting).await, ["processing", "kept"]);
    server.objects.fail(false);
    server.settle().await;
    assert!(person.text(&meeting).await.contains("friday"));
}

#[tokio::test]
async fn a_window_that_always_fails_takes_no_later_one_with_it() {
    let server = Server::start().await;
    let person = server.person().await;
    let Recording { meeting, capture } = person.record().await;
    let audio =
        [english("The budget is too small."), silence(2), english("We will meet on Friday.")];
    person.upload(&capture, &audio.concat(), 80_000).await;
    server.wait(30);
    server.engine.fail(true);
    while person.rows(&meeting).await[0]["failed"] == false {
        server.wait(4);
        server.work().await;
    }
    server.engine.fail(false);
    server.settle().await;
    let text = person.text(&meeting).await;
    assert!(text.contains("friday") && !text.contains("small"), "{text}");
}

#[tokio::test]
async fn failed_and_late_work_is_listed_until_it_is_done() {
    let server = Server::start().await;
    let person = server.person().await;
    let failed = failed_for_good(&server, &person).await.meeting;
    let late = ended_with_speech(&person).await.meeting;
    let jobs = async || person.get(&format!("{}/jobs", person.workspace())).await.expect(200);
    assert_eq!(jobs().await["late"], json!([]));
    server.wait(130);
    let listed = jobs().await;
    assert_eq!(
        [&listed["failed"][0]["id"], &listed["late"][0]["meeting_id"]],
        [id(&failed), id(&late)]
    );

    person.post(&format!("{failed}/retry"), json!({})).await.expect(200);
    server.settle().await;
    assert_eq!(jobs().await, json!({ "failed": [], "late": [] }));
}
