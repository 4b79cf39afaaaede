//! Minutes that follow the excerpts. A scripted service stands in for the model that a worker runs.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{Json, Router, http::StatusCode, routing::post};
use ieum_core::{ModelDownload, Timestamp, WorkerId};
use ieum_llm::{ChatConfig, LocalError};
use ieum_minutes::MinutesWriter;
use ieum_server::{LocalWriter, Options};
use ieum_store::{LocalModelStatus, SpeechStatus};
use ieum_testkit::sounds::english;
use serde_json::{Value, json};
use tokio::{
    sync::{oneshot, watch},
    time::timeout,
};
use uuid::Uuid;

use crate::{
    faults::{Stalled, during},
    harness::*,
};

#[derive(Default)]
struct Script {
    answers: bool,
    /// Replies with this in place of minutes.
    nonsense: Option<&'static str>,
    /// Holds the next request.
    stall: Option<oneshot::Sender<Stalled>>,
    announced: Vec<Value>,
}

/// A meeting that has its excerpts, and whose model has crashed once.
struct Scene {
    server: Server,
    person: Client,
    recording: Recording,
    script: Arc<Mutex<Script>>,
}

impl Scene {
    async fn start() -> Self {
        Self::with_webhook("standard").await
    }

    /// The model's key points quote every row, and its one decision the first.
    async fn with_webhook(format: &str) -> Self {
        let script = Arc::new(Mutex::new(Script::default()));
        let (for_chat, for_hook) = (script.clone(), script.clone());
        let chat = async move |Json(request): Json<Value>| {
            let stall = for_chat.lock().unwrap().stall.take();
            if let Some(stall) = stall {
                let (release, released) = oneshot::channel();
                stall.send(release).unwrap();
                released.await.ok();
            }
            let script = for_chat.lock().unwrap();
            let content = script.nonsense.map_or_else(|| reply(&request).to_string(), Into::into);
            let answer = json!({ "choices": [{ "message": { "content": content } }] });
            script.answers.then_some(Json(answer)).ok_or(StatusCode::SERVICE_UNAVAILABLE)
        };
        let hook = async move |Json(message): Json<Value>| {
            let told = message.get("text").unwrap_or(&message["data"]["revision"]);
            for_hook.lock().unwrap().announced.push(told.clone());
        };
        let routes = Router::new().route("/chat/completions", post(chat));
        let url = listen(routes.route("/hook", post(hook))).await;
        let (hook, webhook_origins) = (format!("{url}/hook"), vec![url.parse().unwrap()]);
        let config = ChatConfig { url, model: Some("any".into()), key: None, context_tokens: 4096 };
        let mut setup = with_model(Ok(MinutesWriter::new(config).unwrap()));
        setup.options.webhook_origins = webhook_origins;

        let server = Server::start_as(setup).await;
        let person = server.person().await;
        let webhook = format!("{}/webhook", person.workspace());
        person.put(&webhook, json!({ "url": hook, "format": format })).await.expect(200);
        Self { recording: server.finished(&person).await, server, person, script }
    }

    fn path(&self, part: &str) -> String {
        format!("{}{part}", self.recording.meeting)
    }

    async fn get(&self, part: &str) -> Value {
        self.person.get(&self.path(part)).await.expect(200)
    }

    async fn let_it_write(&self) -> Value {
        self.script.lock().unwrap().answers = true;
        self.server.settle().await;
        self.get("/minutes").await
    }

    /// Lets it write, and runs `meanwhile` during its next request.
    async fn interrupt(&self, meanwhile: impl Future) -> Value {
        let (stall, stalled) = oneshot::channel();
        self.script.lock().unwrap().stall = Some(stall);
        tokio::join!(self.let_it_write(), during(stalled, meanwhile)).0
    }

    async fn edit(&self, title: &str) {
        let mut minutes = self.get("/minutes").await;
        (minutes["base_revision"], minutes["title"]) = (minutes["revision"].clone(), title.into());
        self.person.put(&self.path("/minutes"), minutes).await.expect(200);
    }

    async fn regenerate(&self) {
        self.person.post(&self.path("/minutes/regenerate"), json!({})).await.expect(200);
    }
}

fn with_model(writer: Result<MinutesWriter, LocalError>) -> Setup<'static> {
    let local_writer = Some(LocalWriter { writer, download: watch::channel(None).1 });
    Setup { options: Options { local_writer, ..Options::default() }, ..Setup::default() }
}

fn reply(request: &Value) -> Value {
    let rows = request["messages"][1]["content"].as_str().unwrap().lines();
    let items = Vec::from_iter(rows.filter_map(|line| {
        let (number, text) = line.split_once(' ')?;
        Some(json!({ "text": text.trim_matches('"'), "rows": [number.parse::<u32>().ok()?] }))
    }));
    match request["response_format"]["json_schema"]["name"].as_str() {
        Some("minutes") => {
            json!({ "title": "The office", "summary": items, "decisions": [items[0]] })
        }
        _ => json!({ "row": 1, "verdict": "settled" }),
    }
}

#[tokio::test]
async fn excerpts_finish_the_meeting_and_the_models_minutes_follow_step_by_step() {
    let scene = Scene::start().await;
    assert_eq!(scene.person.state(&scene.path("")).await, ["done", "deleted"]);
    assert_eq!(scene.get("/minutes").await["source"], "excerpts");
    assert_eq!(scene.get("").await["model_minutes"], json!({ "percent": 0, "failure": null }));
    assert_eq!(scene.script.lock().unwrap().announced, [1]);
    assert_eq!(scene.person.get("/api/v1/config").await.json["minutes_model"], true);

    // The second request is the second look at the decision.
    let (stall, stalled) = oneshot::channel();
    let first = scene.interrupt(async { scene.script.lock().unwrap().stall = Some(stall) });
    let second = async { assert_eq!(scene.get("").await["model_minutes"]["percent"], 75) };
    let (minutes, ()) = tokio::join!(first, during(stalled, second));
    assert_eq!([&minutes["source"], &minutes["revision"]], [&json!("model"), &json!(2)]);
    let meeting = scene.get("").await;
    assert!(meeting["model_minutes"].is_null() && meeting["title"] == "The office", "{meeting}");
    assert_eq!(scene.script.lock().unwrap().announced, [1, 2]);
}

#[tokio::test]
async fn a_chat_gets_one_post_when_the_model_is_through_however_that_went() {
    for (nonsense, source) in [(None, "A language model wrote"), (Some("no"), "are excerpts")] {
        let scene = Scene::with_webhook("slack").await;
        scene.script.lock().unwrap().nonsense = nonsense;
        scene.let_it_write().await;
        let posts = &scene.script.lock().unwrap().announced;
        assert!(posts.len() == 1 && posts[0].as_str().unwrap().contains(source), "{posts:?}");
    }
}

#[tokio::test]
async fn an_edit_or_a_tick_meanwhile_is_kept_and_the_models_minutes_are_offered() {
    let (edited, ticked) = (Scene::start().await, Scene::start().await);
    let minutes = edited.interrupt(edited.edit("Mine")).await;
    assert!(minutes["title"] == "Mine" && minutes["newer_revision"] == 3, "{minutes}");
    assert_eq!(edited.get("/minutes?revision=3").await["source"], "model");
    assert_eq!(edited.script.lock().unwrap().announced, [1]);

    let (action, tick) =
        (ticked.path("/minutes/actions/0"), json!({ "revision": 1, "done": true }));
    let minutes = ticked.interrupt(ticked.person.put(&action, tick)).await;
    assert!(minutes["actions"][0]["done"] == true && minutes["newer_revision"] == 2, "{minutes}");
}

#[tokio::test]
async fn a_correction_or_late_audio_meanwhile_is_in_the_models_minutes() {
    let scene = Scene::start().await;
    let (row, text) = (scene.path("/rows/speech-1"), json!({ "text": "We decided on Busan." }));
    let minutes = scene.interrupt(scene.person.patch(&row, text)).await;
    assert_eq!(minutes["decisions"][0]["text"], "We decided on Busan.");
    assert_eq!([&minutes["source"], &minutes["revision"]], [&json!("model"), &json!(2)]);

    let (scene, late) = (Scene::start().await, english("The budget is too small."));
    let chunk = scene.person.chunk(&scene.recording.capture, 99, 20 * 16_000, &late);
    let minutes = scene.interrupt(chunk).await;
    assert!(minutes["summary"].to_string().contains("too small"), "{minutes}");
    assert_eq!([&minutes["source"], &minutes["revision"]], [&json!("model"), &json!(3)]);
}

#[tokio::test]
async fn its_minutes_stay_while_it_writes_again_unless_they_cite_a_removed_row() {
    let scene = Scene::start().await;
    scene.let_it_write().await;
    let source = async || scene.get("/minutes").await["source"].take();

    let late = english("The budget is too small.");
    scene.person.chunk(&scene.recording.capture, 99, 20 * 16_000, &late).await.expect(200);
    let minutes = scene.interrupt(async { assert_eq!(source().await, "model") }).await;
    assert!(minutes["summary"].to_string().contains("too small"), "{minutes}");

    scene.person.patch(&scene.path("/rows/speech-1"), json!({ "text": "" })).await.expect(204);
    scene.interrupt(async { assert_eq!(source().await, "excerpts") }).await;
}

#[tokio::test]
async fn a_request_for_a_meeting_that_is_deleted_is_not_waited_for() {
    let scene = Scene::start().await;
    let (stall, stalled) = oneshot::channel();
    scene.script.lock().unwrap().stall = Some(stall);
    let delete = async {
        let mut never_released = stalled.await.unwrap();
        scene.person.delete(&scene.path("")).await.expect(204);
        timeout(Duration::from_secs(60), never_released.closed()).await.expect("it hangs up");
    };
    tokio::join!(scene.server.settle(), delete);
}

#[tokio::test]
async fn regenerating_replaces_earlier_edits_once_the_model_has_written_and_never_later_ones() {
    let scene = Scene::start().await;
    scene.edit("Before").await;
    scene.regenerate().await;
    let stands = async { assert_eq!(scene.get("/minutes").await["title"], "Before") };
    assert_eq!(scene.interrupt(stands).await["source"], "model");

    scene.regenerate().await;
    let minutes = scene.interrupt(scene.edit("After")).await;
    assert!(minutes["title"] == "After" && minutes["newer_revision"].is_number(), "{minutes}");
}

#[tokio::test]
async fn a_model_that_keeps_failing_leaves_the_excerpts_and_says_why_until_it_is_asked_again() {
    let scene = Scene::start().await;
    scene.server.settle().await;
    let failed = |failure| json!({ "percent": null, "failure": failure });
    assert_eq!(scene.get("").await["model_minutes"], failed("crashed"));
    assert_eq!(scene.get("/minutes").await["revision"], 1);

    scene.script.lock().unwrap().nonsense = Some("No.");
    scene.regenerate().await;
    assert_eq!(scene.let_it_write().await["source"], "excerpts");
    assert_eq!(scene.get("").await["model_minutes"], failed("bad_reply"));

    scene.script.lock().unwrap().nonsense = None;
    scene.regenerate().await;
    assert_eq!(scene.let_it_write().await["source"], "model");
}

#[tokio::test]
async fn a_model_that_is_turned_off_midway_leaves_no_work_and_no_failure() {
    let Scene { server, person, recording, .. } = Scene::start().await;
    let server = server.restart(Setup::default()).await;
    server.settle().await;
    assert!(person.at(&server).get(&recording.meeting).await.json["model_minutes"].is_null());
}

#[tokio::test]
async fn a_machine_that_cannot_run_it_says_why_unless_another_worker_can() {
    let server = Server::start_as(with_model(Err(LocalError::Memory))).await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    let state = async || person.get(&meeting).await.json["model_minutes"].clone();
    let has_model = async || person.get("/api/v1/config").await.json["minutes_model"].clone();
    let regenerate = format!("{meeting}/minutes/regenerate");
    let in_korean = async || person.post(&regenerate, json!({ "language": "ko" })).await;
    assert!(state().await["failure"] == "memory" && has_model().await == false);
    in_korean().await.refused(422, "invalid_request");

    let download = Some(ModelDownload { model: "any".into(), bytes: None, percent: 12 });
    let (other, model) = (WorkerId(Uuid::new_v4()), LocalModelStatus { download });
    let tx = server.db.write().await.unwrap();
    let until = Timestamp(tx.clock().await.unwrap().0 + 30_000);
    tx.report(other, SpeechStatus::default(), None, Some(&model), until).await.unwrap();
    tx.commit().await.unwrap();
    assert_eq!(has_model().await, true);
    assert_eq!(person.get("/api/v1/status").await.json["minutes_download"]["percent"], 12);
    in_korean().await.expect(200);
    server.work().await;
    assert_eq!(state().await, json!({ "percent": 0, "failure": null }));

    // That worker is never heard of again.
    server.settle().await;
    assert_eq!(state().await["failure"], "memory");
}
