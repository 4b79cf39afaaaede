//! Finding passages with the real sentence model, and doing without it.

use std::sync::Arc;

use ieum_search::{SentenceLoader, SentenceModel};
use ieum_server::Options;
use ieum_testkit::count;
use serde_json::json;

use crate::{
    ask::{ASK, PRICES, chatter, found, held},
    harness::*,
};

fn with(loader: SentenceLoader) -> Setup<'static> {
    let options = Options { sentence_model: Some(loader), ..Options::default() };
    Setup { options, ..Setup::default() }
}

#[tokio::test]
async fn without_its_model_words_serve_and_no_job_is_left_waiting() {
    let empty = tempfile::tempdir().unwrap();
    let server = Server::start_as(with(SentenceLoader::new(Some(empty.path().into())))).await;
    let person = server.person().await;
    held(&server, &person, json!({}), &PRICES).await;
    ieum_server::catch_up_on_vectors(&server.app).await.unwrap();
    let asked = person.post(ASK, json!({ "question": "price" })).await.expect(200);
    assert_eq!(json!([asked["meaning"], asked["indexing"]]), json!(["unavailable", 0]));
    assert!(asked["passages"][0].is_object());
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn vectors_catch_up_cross_languages_and_follow_a_correction() {
    let server = Server::start().await;
    let person = server.person().await;
    let rows = [PRICES.map(String::from).into(), chatter(55)].concat();
    let meeting = held(&server, &person, json!({}), &rows).await;
    held(&server, &person, json!({}), &["지민: 사무실 이사는 다음 달 첫째 주에 하기로 했습니다."])
        .await;
    assert_eq!(found(&person, "가격을 얼마로 올리기로 했지?").await, "");

    let model = Arc::new(SentenceModel::prepare(None, |_| ()).await.unwrap());
    let server = server.restart(with(SentenceLoader::of(model))).await;
    let (person, url) = (person.at(&server), &server.scratch.url);
    let indexing =
        async || person.post(ASK, json!({ "question": "x" })).await.json["indexing"].clone();
    assert_eq!(indexing().await, 2);
    ieum_server::catch_up_on_vectors(&server.app).await.unwrap();
    server.settle().await;
    assert_eq!(indexing().await, 0);
    assert!(
        found(&person, "가격을 얼마로 올리기로 했지?").await.starts_with("We decided to raise")
    );
    assert!(found(&person, "When are we moving offices?").await.starts_with("사무실 이사"));
    for unrelated in ["Who won the World Cup in 1998?", "qwzx vbnm", "뷁쉛 뚫훍"] {
        assert_eq!(found(&person, unrelated).await, "", "{unrelated}");
    }

    // A passage that is embedded again gets a new row, without this mark.
    let stored = count(url, "passage_vectors").await;
    server.scratch.execute("ALTER TABLE passage_vectors ADD COLUMN is_old boolean").await;
    server.scratch.execute("UPDATE passage_vectors SET is_old = true").await;
    let corrected = json!({ "text": "Good, the library closes early today." });
    person.patch(&format!("{meeting}/rows/speech-3"), corrected).await.expect(204);
    server.settle().await;
    let again = count(url, "passage_vectors WHERE is_old IS NULL").await;
    assert_eq!((again, count(url, "passage_vectors").await), (1, stored));
    assert!(stored > 55 && found(&person, "도서관은 언제 문을 닫지?").await.contains("library"));

    person.delete(&meeting).await.expect(204);
    assert!(count(url, "passage_vectors").await <= 2);
}
