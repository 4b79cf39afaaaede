use ieum_speech::{RemoteEngine, SpeechError, recognise};
use ieum_testkit::process::free_port;

use crate::{
    network::{
        Fault::{LoseAnswer, Restart},
        SECRET, Service,
    },
    sounds::{attempt, sentence, text},
};

#[tokio::test]
async fn the_model_runs_once_when_the_answer_to_a_submission_or_a_question_is_lost() {
    for method in ["PUT", "GET"] {
        let service = Service::start([LoseAnswer(method)]).await;
        let heard = recognise(&service.client(), attempt(), sentence()).await.unwrap();
        assert!(text(&heard).contains("friday"), "{heard:?}");
        assert_eq!((service.faults_left(), service.submitted().len()), (0, 1), "{method}");
    }
}

#[tokio::test]
async fn after_an_outage_another_worker_takes_the_same_attempts_result() {
    let service = Service::start(["PUT", "GET", "GET"].map(LoseAnswer)).await;
    let attempt = attempt();
    let error = recognise(&service.client(), attempt, sentence()).await.unwrap_err();
    assert!(matches!(error, SpeechError::NoAnswer(_)) && error.is_outage(), "{error}");

    let heard = recognise(&service.client(), attempt, sentence()).await.unwrap();
    assert!(text(&heard).contains("friday"), "{heard:?}");
    assert_eq!(service.submitted().len(), 1);
}

#[tokio::test]
async fn a_restarted_service_is_given_the_same_audio_again() {
    let (service, request) = (Service::start([Restart("PUT")]).await, sentence());
    let heard = recognise(&service.client(), attempt(), request.clone()).await.unwrap();
    assert!(text(&heard).contains("friday"), "{heard:?}");
    assert!(service.submitted() == [request.clone(), request]);
}

#[tokio::test]
async fn a_service_that_keeps_forgetting_is_an_outage() {
    let service = Service::start(["PUT"; 4].map(Restart)).await;
    let error = recognise(&service.client(), attempt(), sentence()).await.unwrap_err();
    assert!(error.is_outage(), "{error}");
    assert_eq!(service.submitted().len(), 3);
}

#[tokio::test]
async fn a_service_that_is_not_running_is_an_outage() {
    let client = RemoteEngine::new(&format!("http://127.0.0.1:{}", free_port()), SECRET).unwrap();
    let error = recognise(&client, attempt(), sentence()).await.unwrap_err();
    assert!(error.is_outage() && error.to_string().contains("refused"), "{error}");
}
