use std::{
    net::TcpStream,
    process::Command,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use axum::{
    Json, Router,
    body::Bytes,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::post,
};
use ieum_core::{Language, Samples};
use ieum_speech::{MAX_STEP, OpenAiEngine, Recognition, Request, SpeechError, prepare, recognise};
use ieum_testkit::{
    process::{Process, free_port},
    services::program,
    sounds::{english, generate, silence},
};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::{
    network::{broken_connection, serve},
    sounds::{attempt, sentence, text},
};

const PATH: &str = "/v1/audio/transcriptions";
const KEY: &str = "sk-hush";

/// A service for what whisper.cpp's never does. It gives `answers` in turn, and keeps the forms.
async fn scripted(answers: Vec<Response>) -> (OpenAiEngine, impl Fn() -> Vec<String>) {
    let script = Arc::new(Mutex::new((answers.into_iter(), Vec::new())));
    let seen = script.clone();
    let answer = move |headers: HeaderMap, form: Bytes| async move {
        assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
        let (answers, forms) = &mut *script.lock().unwrap();
        forms.push(String::from_utf8_lossy(&form).into_owned());
        answers.next().unwrap()
    };
    let url = serve(Router::new().route(PATH, post(answer))).await;
    let engine = OpenAiEngine::new(&format!("{url}/v1"), Some(KEY), "a-model").unwrap();
    (engine, move || seen.lock().unwrap().1.clone())
}

fn answer(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

fn hello() -> Response {
    answer(200, json!({"text": "Hello."}))
}

fn has_field(form: &str, name: &str, value: &str) -> bool {
    form.contains(&format!("name=\"{name}\"\r\n\r\n{value}\r\n"))
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn whisper_cpps_server_gives_sentences_and_the_language_and_nothing_for_beeps() {
    let Some(program) = program("whisper-server") else { return };
    let (mut command, port) = (Command::new(program), free_port());
    command.arg("-m").arg(prepare(&"tiny".parse().unwrap(), |_| ()).await.unwrap());
    // A short encoder and no second tries, since conda-forge's build is slow.
    command.args("-t 1 -ac 384 -nf -nlp -nfa -sow -l auto --host 127.0.0.1".split(' '));
    command.args(["--port", &port.to_string(), "--inference-path", PATH]);
    let mut server = Process::start(command);
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        server.assert_running();
        sleep(Duration::from_millis(50)).await;
    }
    let engine = OpenAiEngine::new(&format!("http://127.0.0.1:{port}"), None, "whisper-1").unwrap();
    let hear = async |audio, language| {
        recognise(&engine, attempt(), Request { audio, language, ..Request::default() })
            .await
            .unwrap()
    };

    let word = hear(english("Yes."), Some(Language::ENGLISH)).await;
    assert!(text(&word).contains("yes"), "{word:?}");

    let audio = [silence(1), sentence().audio, silence(1)].concat();
    let end = Samples(audio.len() as i64) - Samples::seconds(1);
    let heard = hear(audio, None).await;
    let [said] = &heard.segments[..] else { panic!("{heard:?}") };
    assert!(said.text.contains("Friday morning") && said.text.contains("project"), "{said:?}");
    for error in [said.start - Samples::seconds(1), said.end - end] {
        assert!(error.millis().0.abs() < 500, "{said:?}");
    }
    assert_eq!(heard.detected, Some(Language::ENGLISH));

    let beeps = generate("aevalsrc='0.4*sin(2*PI*1000*t)*lt(mod(t,1),0.3)':d=5");
    assert_eq!(hear(beeps, Some(Language::ENGLISH)).await, Recognition::default());
    assert_eq!(server.log().matches("processing 'window.wav'").count(), 3);
}

#[tokio::test]
async fn a_lost_answer_costs_a_second_upload_and_a_received_one_none() {
    let (engine, forms) = scripted(vec![broken_connection(), hello()]).await;
    let (attempt, request) =
        (attempt(), Request { language: Some(Language::KOREAN), ..sentence() });
    for _ in 0..2 {
        assert_eq!(text(&recognise(&engine, attempt, request.clone()).await.unwrap()), "hello.");
        assert_eq!(forms().len(), 2);
    }
    assert!(has_field(&forms()[1], "model", "a-model"));
}

#[tokio::test]
async fn the_vocabulary_is_the_prompt_and_its_echo_is_dropped() {
    let said = |text| answer(200, json!({"text": text}));
    let answers = ["We meet Kathryn on Friday.", "Kathryn, Ieum.", "Hello."].map(said);
    let (engine, forms) = scripted(answers.into()).await;
    let vocabulary = vec!["Kathryn".into(), "Ieum".into()];
    let request = Request { vocabulary, model: Some("other".into()), ..sentence() };
    for expected in ["we meet kathryn on friday.", "hello."] {
        assert_eq!(text(&recognise(&engine, attempt(), request.clone()).await.unwrap()), expected);
    }
    let prompted =
        Vec::from_iter(forms().iter().map(|it| has_field(it, "prompt", "Kathryn, Ieum")));
    assert_eq!(prompted, [true, true, false]);
    assert!(forms().iter().all(|form| has_field(form, "model", "other")));
}

#[tokio::test]
async fn a_prompt_has_the_whole_terms_that_groq_takes_and_a_refused_one_is_left_out() {
    let refusal = json!({"error": {"message": "prompt length must be 400 characters or fewer"}});
    let (engine, forms) = scripted(vec![answer(400, refusal), hello()]).await;
    // 14 bytes each, and 16 with the comma.
    let vocabulary = Vec::from_iter((0..100).map(|number| format!("프로젝트{number:02}")));
    let request = Request { vocabulary: vocabulary.clone(), ..sentence() };
    assert_eq!(text(&recognise(&engine, attempt(), request).await.unwrap()), "hello.");
    assert!(has_field(&forms()[0], "prompt", &vocabulary[..896 / 16].join(", ")));
    assert!(!forms()[1].contains("name=\"prompt\""));
}

#[tokio::test]
async fn silence_and_too_much_audio_are_never_sent() {
    let (engine, forms) = scripted(vec![]).await;
    let hear = |audio| recognise(&engine, attempt(), Request { audio, ..Request::default() });
    assert_eq!(hear(silence(3)).await.unwrap(), Recognition::default());
    let refused = hear(vec![0; MAX_STEP.0 as usize + 1]).await;
    assert!(matches!(refused, Err(SpeechError::WindowTooLong)) && forms().is_empty());
}

#[tokio::test]
async fn a_model_without_times_is_asked_for_text_from_then_on() {
    let refusal = json!({"error": {"param": "response_format", "code": "unsupported_value"}});
    let (engine, forms) = scripted(vec![answer(400, refusal), hello(), hello()]).await;
    let audio = [silence(2), sentence().audio].concat();
    for _ in 0..2 {
        let request = Request { audio: audio.clone(), ..Request::default() };
        let heard = recognise(&engine, attempt(), request).await.unwrap();
        assert!(
            (heard.segments[0].start - Samples::seconds(2)).millis().0.abs() < 300,
            "{heard:?}"
        );
    }
    let plain = Vec::from_iter(forms().iter().map(|it| has_field(it, "response_format", "json")));
    assert_eq!(plain, [false, true, true]);
}

#[tokio::test]
async fn nothing_is_sent_until_retry_after_has_passed() {
    let wait =
        |value: &str| (StatusCode::TOO_MANY_REQUESTS, [("retry-after", value)]).into_response();
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(600));
    let request = sentence();
    for value in ["600", &date] {
        let (engine, forms) = scripted(vec![wait(value), hello()]).await;
        for _ in 0..2 {
            assert!(recognise(&engine, attempt(), request.clone()).await.unwrap_err().is_outage());
        }
        assert_eq!(forms().len(), 1, "{value}");
    }

    let ((engine, _), attempt) = (scripted(vec![wait("1"), hello()]).await, attempt());
    assert!(recognise(&engine, attempt, request.clone()).await.unwrap_err().is_outage());
    sleep(Duration::from_secs(1)).await;
    assert_eq!(text(&recognise(&engine, attempt, request).await.unwrap()), "hello.");
}

#[tokio::test]
async fn only_a_refusal_of_the_window_is_a_failure_and_no_error_quotes_the_service() {
    let error = json!({"error": {"message": format!("{KEY} said hush"), "code": KEY}});
    let request = sentence();
    for (status, body, is_outage) in [
        (200, json!({"error": "cannot read hush"}), false),
        (200, json!({"text": "RuntimeError: hush"}), false),
        (400, error.clone(), false),
        (413, error.clone(), false),
        (200, json!({"segments": "hush"}), true),
        (401, error.clone(), true),
        (404, error.clone(), true),
        (429, error.clone(), true),
        (500, error, true),
    ] {
        let (engine, forms) =
            scripted(vec![answer(status, body.clone()), answer(status, body)]).await;
        let error = recognise(&engine, attempt(), request.clone()).await.unwrap_err();
        let with_probe = 1 + usize::from(status >= 500);
        assert_eq!(
            (error.is_outage(), forms().len()),
            (is_outage, with_probe),
            "{status}: {error}"
        );
        assert!(!format!("{error} {error:?}").contains("hush"), "{error}");
    }
}

#[tokio::test]
async fn a_server_error_for_one_window_alone_is_a_failure_of_that_window() {
    let (engine, _) =
        scripted(vec![answer(500, json!({})), answer(200, json!({"text": ""}))]).await;
    assert!(!recognise(&engine, attempt(), sentence()).await.unwrap_err().is_outage());
}

#[tokio::test]
async fn an_error_given_as_the_text_is_told_from_talk_of_an_error() {
    let text_of = |text| answer(200, json!({"text": text}));
    for (of_silence, is_said) in [("", true), ("The upload failed.", false)] {
        let (engine, _) = scripted(vec![text_of("The upload failed."), text_of(of_silence)]).await;
        assert_eq!(recognise(&engine, attempt(), sentence()).await.is_ok(), is_said);
    }
}

#[tokio::test]
async fn good_text_with_blank_segments_is_used() {
    let blank = json!({"text": "Hello.", "segments": [{"text": " ", "start": 0, "end": 2}]});
    let (engine, _) = scripted(vec![answer(200, blank)]).await;
    assert_eq!(text(&recognise(&engine, attempt(), sentence()).await.unwrap()), "hello.");
}

#[tokio::test]
async fn the_meetings_language_is_named_only_when_the_services_own_guess_is_doubtful() {
    let guess = |language, text, chance| {
        let segments = [json!({"text": text, "avg_logprob": chance})];
        answer(200, json!({"text": text, "language": language, "segments": segments}))
    };
    let request = Request { language: Some(Language::KOREAN), ..sentence() };
    let answers = vec![
        guess("english", "Hello.", -0.2),
        guess("welsh", "Helo.", -0.9),
        guess("korean", "네.", -0.3),
    ];
    let (engine, forms) = scripted(answers).await;
    for expected in ["hello.", "네."] {
        assert_eq!(text(&recognise(&engine, attempt(), request.clone()).await.unwrap()), expected);
    }
    assert_eq!(
        Vec::from_iter(forms().iter().map(|it| has_field(it, "language", "ko"))),
        [false, false, true]
    );
}
