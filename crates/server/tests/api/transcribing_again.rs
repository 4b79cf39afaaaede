use ieum_server::Options;
use serde_json::{Value, json};

use crate::{faults::during, harness::*, kept_audio::keeping};

async fn again(person: &Client, meeting: &str, body: Value) -> Answer {
    person.post(&format!("{meeting}/transcribe"), body).await
}

#[tokio::test]
async fn the_old_text_stays_until_the_new_is_ready_and_corrections_and_citations_carry_over() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let meeting = server.finished(&person).await.meeting;
    let minutes = format!("{meeting}/minutes");
    let correction = json!({ "text": "We decided to open in Busan." });
    person.patch(&format!("{meeting}/rows/speech-1"), correction).await.expect(204);
    let mut edit = person.get(&minutes).await.expect(200);
    edit["decisions"][0]["text"] = json!("Busan opens.");
    edit["base_revision"] = edit["revision"].clone();
    let mut edit = person.put(&minutes, edit).await.expect(200);
    let seen = person.get(&format!("{meeting}/changes")).await.expect(200);

    again(&person, &meeting, json!({ "language": "en", "model": "/any/file" }))
        .await
        .refused(422, "invalid_request");
    again(&person, &meeting, json!({ "language": "auto" })).await.expect(200);
    again(&person, &meeting, json!({ "language": "auto" })).await.refused(409, "not_finished");
    let meanwhile = async {
        assert_eq!(json!(person.rows(&meeting).await), seen["rows"]);
        assert_eq!(person.get(&minutes).await.json["decisions"], edit["decisions"]);
    };
    tokio::join!(during(server.engine.stall_after("submit"), meanwhile), server.work());

    let since = format!("{meeting}/changes?after={}", seen["cursor"].as_str().unwrap());
    let changes = person.get(&since).await.expect(200);
    assert_eq!(changes["removed"], json!(["speech-1", "speech-2"]));
    let [corrected, fresh] = &changes["rows"].as_array().unwrap()[..] else { panic!("{changes}") };
    assert_eq!(corrected["text"], "We decided to open in Busan.");
    let cited = async || {
        let now = person.get(&minutes).await.expect(200);
        assert_eq!(now["decisions"][0]["text"], "Busan opens.");
        json!([now["decisions"][0]["rows"], now["actions"][0]["rows"]])
    };
    assert_eq!(cited().await, json!([[corrected["id"]], [fresh["id"]]]));
    assert!(person.search("busan").await.iter().all(|hit| hit["row_id"] == corrected["id"]));
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);

    // An editor that was open all along still cites the old rows.
    edit["actions"][0]["text"] = json!("Send it.");
    edit["base_revision"] = edit["revision"].clone();
    person.put(&minutes, edit).await.expect(200);
    assert_eq!(cited().await, json!([[corrected["id"]], [fresh["id"]]]));
}

#[tokio::test]
async fn a_new_transcript_that_comes_to_nothing_changes_nothing_and_says_why() {
    let options = Options { models: vec!["tiny".into(), "gone".into()], ..Options::default() };
    let server = Server::start_as(Setup { options, ..Setup::default() }).await;
    let person = keeping(&server).await;
    let meeting = server.finished(&person).await.meeting;
    let before = person.rows(&meeting).await;

    for (why, model) in [("model", "gone"), ("engine", "tiny"), ("no_words", "tiny")] {
        server.engine.fail(why == "engine");
        server.engine.skip((why == "no_words").then_some(""));
        again(&person, &meeting, json!({ "language": "ko", "model": model })).await.expect(200);
        for _ in 0..8 {
            server.wait(5);
            server.work().await;
        }
        let now = person.get(&meeting).await.expect(200);
        assert_eq!(
            [&now["retranscription"]["failure"], &now["state"], &now["language"]],
            [why, "done", "en"]
        );
        assert_eq!(person.rows(&meeting).await, before);
    }
}

#[tokio::test]
async fn a_new_transcript_can_be_called_off_while_the_engine_works() {
    let server = Server::start().await;
    let person = keeping(&server).await;
    let meeting = server.finished(&person).await.meeting;
    let before = person.rows(&meeting).await;
    again(&person, &meeting, json!({ "language": "en" })).await.expect(200);
    let cancel = async { person.delete(&format!("{meeting}/transcribe")).await.expect(200) };
    tokio::join!(during(server.engine.stall_after("submit"), cancel), server.work());
    assert_eq!(person.get(&meeting).await.json["retranscription"], json!(null));
    assert_eq!(person.rows(&meeting).await, before);
}
