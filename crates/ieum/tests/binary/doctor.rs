//! `ieum doctor`, with real models and with stand-ins for services.

use std::{env, fs, os::unix::fs::PermissionsExt};

use axum::{
    Json, Router,
    body::Bytes,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use ieum_testkit::{
    mock_chat::{MockChat, completion},
    process::free_port,
    services::identity_provider,
};
use serde_json::json;
use tokio::net::TcpListener;

use crate::deployment::Deployment;

/// Whether it passed, and what it printed.
fn doctor(options: &str) -> (bool, String) {
    let output = Deployment::default().run(format!("doctor {options}").trim(), "");
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

/// Serves on loopback until the test ends, and returns the origin.
pub async fn listen(router: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    origin
}

#[test]
fn a_sound_set_up_passes_and_its_model_writes_the_spoken_words() {
    let (passed, said) = doctor("");
    assert!(passed && said.lines().filter(|line| line.starts_with("ok")).count() >= 6, "{said}");
    assert!(said.split_once("and wrote").expect(&said).1.contains("Friday"), "{said}");
}

#[test]
fn it_says_how_to_fix_another_file_than_the_model_and_a_service_that_is_away() {
    let nobody = format!("http://127.0.0.1:{}", free_port());
    let services = format!("--llm-url {nobody}/v1 --speech-url {nobody} --speech-secret x");
    let (passed, said) =
        doctor(&format!("--voice-model data/ieum.db --sentence-model . {services}"));
    assert!(said.contains("FAILED  sentence model"), "{said}");
    assert!(said.contains("FAILED  voiceprint model") && said.contains("SHA-256"), "{said}");
    assert!(!passed && said.contains("`llm-url`") && said.contains("`speech-url`"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_speech_service_has_to_take_the_key_and_have_words() {
    let answer = async |headers: HeaderMap, _form: Bytes| match headers["authorization"].as_bytes()
    {
        b"Bearer right" => Ok(Json(json!({"text": "We will meet on Friday."}))),
        b"Bearer mute" => Ok(Json(json!({"text": ""}))),
        _ => Err(StatusCode::UNAUTHORIZED),
    };
    let url = listen(Router::new().route("/v1/audio/transcriptions", post(answer))).await;
    for (key, wanted) in [("right", "will meet on Friday"), ("mute", "no words"), ("wrong", "401")]
    {
        let (passed, said) = doctor(&format!(
            "--speakers off --speech-api openai --speech-url {url} --speech-secret {key}"
        ));
        assert!(passed == (key == "right") && said.contains(wanted), "{said}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_language_model_has_to_write_minutes_to_their_end() {
    let decision = json!({"text": "The launch moves to Friday.", "rows": [2]});
    let reply = json!({"summary": [], "decisions": [decision], "row": 2, "verdict": "settled"});
    for (later, wanted) in [
        (completion(reply, "stop"), "Items: 1; of those, unverified: 0"),
        ((401, json!({})), "401"),
    ] {
        let is_sound = later.0 == 200;
        let mock = MockChat::start(move |request| match request.get("temperature") {
            Some(_) => (400, json!({"error": {"message": "'temperature' is not supported"}})),
            None => later.clone(),
        });
        let (passed, said) = doctor(&format!("--speakers off --llm-url {}", mock.await.url));
        assert!(passed == is_sound && said.contains(wanted), "{said}");
    }
}

#[test]
fn ffmpeg_has_to_write_opus() {
    let mut deployment = Deployment::default();
    let ffmpeg = deployment.folder.path().join("ffmpeg");
    let script = "#!/bin/sh\ncase $* in *libopus*) echo Unknown encoder >&2; exit 1; esac\n";
    fs::write(&ffmpeg, script).unwrap();
    fs::set_permissions(&ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", deployment.folder.path().display(), env::var("PATH").unwrap());
    deployment.variables.push(("PATH", path));
    let said = String::from_utf8(deployment.run("doctor --speakers off", "").stdout).unwrap();
    assert!(said.contains("FAILED  ffmpeg") && said.contains("Unknown encoder"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_identity_provider_has_to_take_the_secret() {
    let token = async |headers: HeaderMap, _form: Bytes| match headers["authorization"].as_bytes() {
        // ieum:right
        b"Basic aWV1bTpyaWdodA==" => {
            (StatusCode::BAD_REQUEST, Json(json!({"error": "invalid_grant"})))
        }
        _ => (StatusCode::UNAUTHORIZED, Json(json!({"error": "invalid_client"}))),
    };
    let provider = identity_provider().route("/token", post(token));
    let url = listen(provider).await;
    let options =
        format!("--speakers off --public-url {url} --oidc-issuer {url} --oidc-client-id ieum");
    for (secret, wanted) in [("right", "ok      sign-in client"), ("wrong", "invalid_client")] {
        let (passed, said) = doctor(&format!("{options} --oidc-client-secret {secret}"));
        assert!(passed == (secret == "right") && said.contains(wanted), "{said}");
    }
}
