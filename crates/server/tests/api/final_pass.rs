//! The final model here is `tiny` again, under its file's name, so that the two can be told apart.

use std::{sync::Arc, time::Duration};

use ieum_core::Millis;
use ieum_server::{FinalEngine, Guesser, Options};
use ieum_speech::{Decoders, Engine, FinalModel};
use ieum_testkit::sounds::{english, silence};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::{
    faults::{Faulty, during},
    harness::*,
    imports::{import, wav},
};

const WAIT: i64 = 600;

async fn final_engine(model: Option<&str>) -> Arc<Faulty<dyn Engine>> {
    let tiny = ieum_speech::prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap();
    let model: FinalModel = model.or(tiny.to_str()).unwrap().parse().unwrap();
    Faulty::new(model.engine(Decoders::behind_requests(1), watch::channel(None).0))
}

fn setup(engine: Option<Arc<dyn Engine>>) -> Setup<'static> {
    let (download, wait) = (watch::channel(None).1, Millis::seconds(WAIT));
    let final_engine = Some(FinalEngine { engine, download, wait });
    Setup { options: Options { final_engine, ..Options::default() }, ..Setup::default() }
}

fn talk() -> Vec<i16> {
    let sentences = ["We decided to open the new office on Friday.", "I will send the report."];
    sentences.map(|it| [english(it), silence(2)].concat()).concat()
}

/// It has its live text, and goes on.
async fn live(server: &Server, person: &Client) -> Recording {
    let recording = person.record().await;
    person.upload(&recording.capture, &talk(), 80_000).await;
    server.work().await;
    assert!(person.text(&recording.meeting).await.contains("report"));
    recording
}

async fn end(server: &Server, person: &Client, recording: &Recording) {
    person.pause(&recording.capture).await;
    server.wait(30);
    person.end(&recording.meeting).await;
}

fn is_by_final_model(shown: &Value) -> bool {
    matches!(&shown["models"].as_array().unwrap()[..], [only] if only.as_str().unwrap().ends_with(".bin"))
}

async fn assert_live_text_stands(person: &Client, meeting: &str, why: &str) {
    let shown = person.get(meeting).await.expect(200);
    assert_eq!(
        [&shown["state"], &shown["audio"], &shown["final_pass"]["failure"]],
        ["done", "deleted", why]
    );
    assert_eq!((&shown["models"], &shown["retranscription"]), (&json!(["tiny"]), &Value::Null));
    assert!(person.text(meeting).await.contains("report"));
}

#[tokio::test]
async fn the_final_text_replaces_the_live_text_before_the_minutes_and_the_deletion() {
    let engine = final_engine(None).await;
    let server = Server::start_as(setup(Some(engine.clone()))).await;
    let person = server.person().await;
    let recording = live(&server, &person).await;
    let meeting = &recording.meeting;
    let shown = person.get(meeting).await.expect(200);
    assert_eq!(shown["final_pass"], json!({ "percent": null, "failure": null }));
    assert_eq!((&shown["models"], &shown["retranscription"]), (&json!(["tiny"]), &Value::Null));
    let correction = json!({ "text": "We decided to open in Busan." });
    person.patch(&format!("{meeting}/rows/speech-1"), correction).await.expect(204);

    end(&server, &person, &recording).await;
    let meanwhile = async {
        assert_eq!(person.state(meeting).await, ["processing", "kept"]);
        assert!(person.get(meeting).await.json["final_pass"]["percent"].is_u64());
        assert_eq!(person.rows(meeting).await[1]["id"], "speech-2");
    };
    tokio::join!(during(engine.stall_after("submit"), meanwhile), server.work());
    server.settle().await;

    let (shown, rows) = (person.get(meeting).await.expect(200), person.rows(meeting).await);
    assert!(is_by_final_model(&shown) && shown["final_pass"].is_null(), "{shown}");
    assert_eq!(person.state(meeting).await, ["done", "deleted"]);
    assert_eq!([&rows[0]["text"], &rows[1]["id"]], ["We decided to open in Busan.", "speech-4"]);
    let minutes = person.get(&format!("{meeting}/minutes")).await.expect(200);
    assert_eq!(minutes["actions"][0]["rows"], json!(["speech-4"]));
    assert!(person.search("report").await.iter().any(|hit| hit["row_id"] == "speech-4"));
}

#[tokio::test]
async fn without_memory_a_model_or_a_working_engine_the_live_text_stands_and_the_audio_goes() {
    let broken = final_engine(None).await;
    broken.fail(true);
    let no_model = final_engine(Some(env!("CARGO_MANIFEST_PATH"))).await;
    let engines: [(Option<Arc<dyn Engine>>, _); 3] =
        [(None, "memory"), (Some(no_model), "model"), (Some(broken), "engine")];
    for (engine, why) in engines {
        let server = Server::start_as(setup(engine)).await;
        let person = server.person().await;
        let recording = live(&server, &person).await;
        end(&server, &person, &recording).await;
        server.settle().await;
        assert_live_text_stands(&person, &recording.meeting, why).await;

        let (imported, _) = import(&server, &person, &wav(&talk())).await;
        assert_live_text_stands(&person, &imported, why).await;
    }
}

#[tokio::test]
async fn a_final_pass_that_hangs_is_given_up_after_the_wait_or_by_the_owner() {
    for why in ["wait", "cancelled"] {
        let engine = final_engine(None).await;
        let server = Server::start_as(setup(Some(engine.clone()))).await;
        let person = server.person().await;
        let recording = live(&server, &person).await;
        end(&server, &person, &recording).await;
        let meanwhile = async {
            if why == "cancelled" {
                person.delete(&format!("{}/transcribe", recording.meeting)).await.expect(200);
            } else {
                server.wait(WAIT);
                server.work().await;
            }
        };
        tokio::join!(during(engine.stall_after("submit"), meanwhile), server.work());
        server.settle().await;
        assert_live_text_stands(&person, &recording.meeting, why).await;
    }
}

#[tokio::test]
async fn it_works_during_the_meeting_and_a_server_that_was_down_does_not_give_it_up() {
    let engine = final_engine(None).await;
    let server = Server::start_as(setup(Some(engine.clone()))).await;
    let person = server.person().await;
    let recording = person.record().await;
    person.upload(&recording.capture, &[talk(), silence(30), talk()].concat(), 80_000).await;
    let meanwhile = async { assert_eq!(person.state(&recording.meeting).await[0], "recording") };
    tokio::join!(during(engine.stall_after("submit"), meanwhile), server.work());

    server.wait(30);
    end(&server, &person, &recording).await;
    server.wait(10 * WAIT);
    server.settle().await;
    let shown = person.get(&recording.meeting).await.expect(200);
    assert!(is_by_final_model(&shown) && shown["state"] == "done", "{shown}");
    assert_eq!(person.text(&recording.meeting).await.matches("report").count(), 2);
}

#[tokio::test]
async fn an_unfinished_sentence_has_provisional_words_until_it_has_its_row() {
    let guesser = Some(Guesser::within(Duration::from_secs(600)));
    let options = Options { guesser, ..Options::default() };
    let server = Server::start_as(Setup { options, ..Setup::default() }).await;
    let person = server.person().await;
    let (recording, said) =
        (person.record().await, english("We decided to open the new office on Friday."));
    let changes = async || {
        server.work().await;
        person.get(&format!("{}/changes", recording.meeting)).await.expect(200)
    };
    person.chunk(&recording.capture, 0, 0, &said).await.expect(200);
    let guessed = changes().await;
    assert!(guessed["provisional"].as_str().unwrap().contains("Friday"), "{guessed}");
    assert_eq!(
        (person.text(&recording.meeting).await.as_str(), person.search("friday").await),
        ("", vec![])
    );

    person.chunk(&recording.capture, 1, said.len(), &silence(2)).await.expect(200);
    assert_eq!(changes().await["provisional"], "");
    assert!(person.text(&recording.meeting).await.contains("friday"));
}

#[tokio::test]
async fn a_server_that_has_lost_its_final_model_does_not_wait_for_it() {
    let server = Server::start_as(setup(Some(final_engine(None).await))).await;
    let person = server.person().await;
    let recording = live(&server, &person).await;
    let server = server.restart(Setup::default()).await;
    let person = person.at(&server);
    end(&server, &person, &recording).await;
    server.settle().await;
    assert_live_text_stands(&person, &recording.meeting, "model").await;
}

#[tokio::test]
async fn an_import_is_read_by_the_final_model_alone() {
    let server = Server::start_as(setup(Some(final_engine(None).await))).await;
    server.engine.fail(true);
    let person = server.person().await;
    let (meeting, shown) = import(&server, &person, &wav(&talk())).await;
    assert!(is_by_final_model(&shown) && shown["state"] == "done", "{shown}");
    assert_eq!(person.rows(&meeting).await[0]["id"], "speech-1");
}
