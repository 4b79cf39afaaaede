use ieum_testkit::count;
use serde_json::{Value, json};

use crate::harness::*;

async fn titled(person: &Client, title: &str) -> String {
    let meeting = new_meeting();
    person.put(&meeting, json!({ "title": title, "backlog": true })).await.expect(201);
    meeting
}

#[tokio::test]
async fn korean_is_found_inside_words_however_it_was_typed_and_every_word_must_match() {
    let server = Server::start().await;
    let person = server.person().await;
    titled(&person, "재배포를 Friday에 합니다").await;
    titled(&person, "배포 포를").await;
    let decomposed = "\u{1107}\u{1162}\u{1111}\u{1169}";
    for (words, hits) in [
        ("배포", 2),
        (decomposed, 2),
        ("포", 2),
        ("배포를", 1),
        ("배포포를", 1),
        ("재 배포 를", 1),
        ("FRI 배포", 1),
        ("배포 monday", 0),
        ("day", 0),
        ("\"배포* OR ' & \\", 0),
        ("***", 0),
        (&"x".repeat(200), 0),
    ] {
        assert_eq!(person.search(words).await.len(), hits, "{words}");
    }
    let parts = &person.search("배포를").await[0]["parts"];
    assert_eq!(
        (&parts[0]["hit"], &parts[1]),
        (&json!(false), &json!({ "text": "배포를", "hit": true }))
    );
    person
        .get(&format!("/api/v1/search?q={}", "x".repeat(201)))
        .await
        .refused(422, "invalid_request");
}

#[tokio::test]
async fn the_newest_meetings_come_first_and_a_cut_list_says_so() {
    let server = Server::start().await;
    let person = server.person().await;
    for title in ["plan one", "plan two", "plan three"] {
        titled(&person, title).await;
        server.wait(1);
    }
    let found = person.get("/api/v1/search?q=plan&limit=2").await.expect(200);
    let texts = [0, 1].map(|index| &found["hits"][index]["text"]);
    assert_eq!((texts, &found["more"]), ([&json!("plan three"), &json!("plan two")], &json!(true)));
    assert_eq!(person.get("/api/v1/search?q=plan&limit=3").await.json["more"], false);
}

#[tokio::test]
async fn the_index_follows_a_rename_and_goes_with_its_meeting() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    person.patch(&meeting, json!({ "title": "Monday" })).await.expect(200);
    person.patch(&meeting, json!({ "title": "Friday" })).await.expect(200);
    assert_eq!(person.search("monday").await, [] as [Value; 0]);
    let mut kinds =
        Vec::from_iter(person.search("friday").await.iter().map(|hit| hit["kind"].clone()));
    kinds.dedup();
    assert_eq!(kinds, ["title", "minutes", "speech"]);

    person.delete(&meeting).await.expect(204);
    assert_eq!(count(&server.scratch.url, "search_entries").await, 0);
}
