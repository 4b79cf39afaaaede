use std::sync::{Arc, OnceLock};

use axum::{
    Router,
    body::{Body, to_bytes},
    http::{self, StatusCode},
};
use ieum_core::Language;
use ieum_speech::{
    Engine, MAX_STEP, RemoteEngine, Request, SpeechError, Status, recognise, service,
};
use ieum_testkit::sounds::bytes;
use serde_json::{Value, json};
use tower::ServiceExt;

use crate::{
    network::{SECRET, Service, routes, serve},
    sounds::{attempt, engine, sentence, text},
};

/// `line` is a method and a path.
async fn call(routes: &Router, line: &str, body: Vec<u8>) -> (u16, Value) {
    let (method, path) = line.split_once(' ').unwrap();
    let request = http::Request::builder().method(method).uri(path);
    let request = request.header("authorization", format!("Bearer {SECRET}"));
    let response = routes.clone().oneshot(request.body(Body::from(body)).unwrap()).await.unwrap();
    let status = response.status().as_u16();
    if status >= 400 {
        assert_eq!(response.headers()["content-type"], "application/problem+json");
    }
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, serde_json::from_slice(&body).unwrap_or_default())
}

#[tokio::test]
async fn a_window_gets_the_same_text_as_in_this_process() {
    let (service, local) = (Service::start([]).await, engine().await);
    for language in [None, Some(Language::ENGLISH)] {
        let request = Request { language, ..sentence() };
        let heard = recognise(&service.client(), attempt(), request.clone()).await.unwrap();
        assert!(text(&heard).contains("friday"), "{heard:?}");
        assert_eq!(heard, recognise(&*local, attempt(), request).await.unwrap());
    }
}

#[tokio::test]
async fn the_first_submission_stands_and_its_result_has_the_documented_shape() {
    let (routes, path) = (routes(engine().await), format!("/attempts/{}", attempt()));
    for audio in [sentence().audio, vec![0; 100]] {
        assert_eq!(call(&routes, &format!("PUT {path}"), bytes(&audio)).await.0, 202);
    }
    let mut report = json!({"status": "running"});
    while report == json!({"status": "running"}) {
        report = call(&routes, &format!("GET {path}"), vec![]).await.1;
    }
    assert_eq!([&report["status"], &report["detected"]], ["done", "en"]);
    let segment = &report["segments"][0];
    assert!(segment["text"].as_str().unwrap().contains("Friday"), "{report}");
    assert!(segment["start"].as_u64().unwrap() + 32_000 < segment["end"].as_u64().unwrap());
}

#[tokio::test]
async fn bad_requests_get_a_problem_with_a_code_and_start_nothing() {
    let (routes, path) = (routes(engine().await), format!("/attempts/{}", attempt()));
    let most = MAX_STEP.0 as usize * 2;
    for (line, length, status, code) in [
        (format!("PUT {path}"), 3, 422, "bad_audio"),
        (format!("PUT {path}"), most + 2, 413, "window_too_long"),
        (format!("PUT {path}?language=klingon"), 2, 422, "invalid_request"),
        (format!("PUT {path}?vocabulary=a%0A%0Ab"), 2, 422, "bad_vocabulary"),
        (format!("PUT {path}?model=base"), 2, 422, "model_not_offered"),
        ("PUT /attempts/7".into(), 2, 422, "invalid_request"),
        (format!("DELETE {path}"), 0, 405, "method_not_allowed"),
        ("GET /attempts".into(), 0, 404, "not_found"),
        (format!("GET {path}"), 0, 404, "unknown_attempt"),
    ] {
        let (answered, problem) = call(&routes, &line, vec![0; length]).await;
        assert_eq!((answered, &problem["code"]), (status, &json!(code)), "{line}");
    }
    assert_eq!(call(&routes, &format!("PUT {path}"), vec![0; most]).await.0, 202);
}

#[tokio::test]
async fn until_its_model_is_loaded_the_service_is_alive_and_an_outage() {
    let slot = Arc::new(OnceLock::new());
    let routes = service(slot.clone(), SECRET);
    let client = RemoteEngine::new(&serve(routes.clone()).await, SECRET).unwrap();
    assert_eq!(call(&routes, "GET /healthz", vec![]).await.0, 200);
    assert_eq!(call(&routes, "GET /readyz", vec![]).await.0, 503);
    assert!(client.status(attempt()).await.unwrap_err().is_outage());
    assert!(client.submit(attempt(), sentence()).await.unwrap_err().is_outage());

    assert!(slot.set(engine().await).is_ok());
    assert_eq!(call(&routes, "GET /readyz", vec![]).await.0, 200);
    assert_eq!(client.status(attempt()).await.unwrap(), Status::Unknown);
}

#[tokio::test]
async fn a_wrong_secret_is_an_outage_and_reaches_no_engine_and_no_message() {
    let service = Service::start([]).await;
    let client = RemoteEngine::new(&service.url, "a-wrong-secret").unwrap();
    let submitted =
        client.submit(attempt(), Request { audio: vec![0], ..Request::default() }).await;
    for error in [submitted.unwrap_err(), client.status(attempt()).await.unwrap_err()] {
        let message = format!("{error} {error:?}");
        assert!(error.is_outage() && message.contains("401") && !message.contains("a-wrong"));
    }
    assert!(service.submitted().is_empty());
}

#[tokio::test]
async fn a_full_queue_is_an_outage_and_does_not_hold_the_refused_attempt() {
    let (engine, request) = (engine().await, sentence());
    let client = RemoteEngine::new(&serve(routes(engine.clone())).await, SECRET).unwrap();
    let mut accepted = 0;
    // A decoder may make room between the filling and the request.
    let (refused, error) = loop {
        while engine.submit(attempt(), request.clone()).await.is_ok() {
            accepted += 1;
            assert!(accepted < 600, "the queue has no bound");
        }
        let attempt = attempt();
        if let Err(error) = client.submit(attempt, request.clone()).await {
            break (attempt, error);
        }
    };
    assert!(matches!(error, SpeechError::Busy) && error.is_outage(), "{error}");
    assert_eq!(client.status(refused).await.unwrap(), Status::Unknown);
}

#[tokio::test]
async fn what_a_proxy_answers_is_an_outage_and_no_word_on_the_attempt() {
    for status in [StatusCode::OK, StatusCode::NOT_FOUND, StatusCode::BAD_GATEWAY] {
        let url = serve(Router::new().fallback(move || async move { (status, "<html>") })).await;
        let asked = RemoteEngine::new(&url, SECRET).unwrap().status(attempt()).await;
        assert!(matches!(asked, Err(SpeechError::Unavailable(_))), "{status}: {asked:?}");
    }
}

#[tokio::test]
async fn the_service_may_be_under_a_path() {
    let url = serve(Router::new().nest("/speech", routes(engine().await))).await;
    for path in ["/speech", "/speech/"] {
        let client = RemoteEngine::new(&format!("{url}{path}"), SECRET).unwrap();
        assert_eq!(client.status(attempt()).await.unwrap(), Status::Unknown);
    }
}

#[test]
fn an_address_or_secret_that_cannot_work_is_refused_unquoted() {
    for (url, secret) in [
        ("localhost:7420", SECRET),
        ("http://me:hush@127.0.0.1", SECRET),
        ("http://127.0.0.1", "hush\n"),
        ("http://127.0.0.1", ""),
    ] {
        let error = RemoteEngine::new(url, secret).err().unwrap();
        assert!(matches!(error, SpeechError::BadSetting(_)) && !error.to_string().contains("hush"));
    }
}
