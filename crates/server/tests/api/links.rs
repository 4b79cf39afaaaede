//! The terms of share links: the minutes alone, an expiry and a password.

use serde_json::{Value, json};

use crate::{harness::*, imported_text::CALL, imports::import};

const PASSWORD: &str = "green hall 초록";

async fn scene() -> (Server, Client, String) {
    let server = Server::start().await;
    let person = server.person().await;
    let (meeting, _) = import(&server, &person, CALL.as_bytes()).await;
    person.patch(&meeting, json!({ "title": "Hall", "tags": ["budget"] })).await.expect(200);
    (server, person, meeting)
}

async fn link(person: &Client, meeting: &str, terms: Value) -> Value {
    person.post(&format!("{meeting}/shares"), terms).await.expect(201)
}

async fn open(visitor: &Client, link: &Value, mut body: Value) -> Answer {
    body["token"] = link["token"].clone();
    visitor.post("/api/v1/shared", body).await
}

#[tokio::test]
async fn a_link_to_the_minutes_alone_tells_nothing_of_rows_speakers_or_members() {
    let (server, person, meeting) = scene().await;
    let visitor = server.anonymous();
    let whole = link(&person, &meeting, json!({})).await;
    let shown = open(&visitor, &whole, json!({})).await.expect(200);
    assert_eq!(shown["timeline"]["rows"][2]["text"], "Thanks, everybody.");
    assert_eq!(shown["dated"], false, "the file has no date");

    let alone = link(&person, &meeting, json!({ "transcript": false })).await;
    let tom = format!("{meeting}/speakers/speaker-2");
    for (naming, owner) in [
        (json!({ "name": "Tom", "user_id": person.user }), "Tom"),
        (json!({ "name": null, "user_id": null }), "Speaker 2"),
    ] {
        person.patch(&tom, naming).await.expect(204);
        let shown = open(&visitor, &alone, json!({})).await.expect(200);
        assert_eq!(shown["minutes"]["actions"][0]["owner"], owner);
        assert_eq!(shown["timeline"], Value::Null);
        for leak in
            ["everybody", "speech-", "speaker-", "Mina", &person.user.to_string(), id(&meeting)]
        {
            assert!(!shown.to_string().contains(leak), "{leak}: {shown}");
        }
    }
}

#[tokio::test]
async fn a_link_runs_out_and_the_list_has_each_ones_terms() {
    let (server, person, meeting) = scene().await;
    let plain = link(&person, &meeting, json!({})).await;
    server.wait(1);
    let terms = json!({ "transcript": false, "days": 1, "password": PASSWORD });
    let strict = link(&person, &meeting, terms).await;
    let listed = person.get(&format!("{meeting}/shares")).await.expect(200);
    let terms = |at: usize| {
        json!(["transcript", "has_password", "expires_at"].map(|it| &listed["keys"][at][it]))
    };
    let tomorrow = strict["created_at"].as_i64().unwrap() + 86_400_000;
    assert_eq!([terms(0), terms(1)], [json!([false, true, tomorrow]), json!([true, false, null])]);
    assert!(!listed.to_string().contains("argon2"));

    let visitor = server.anonymous();
    let pass =
        open(&visitor, &strict, json!({ "password": PASSWORD })).await.expect(200)["pass"].clone();
    server.wait(86_399);
    open(&visitor, &strict, json!({ "pass": pass })).await.expect(200);
    server.wait(1);
    open(&visitor, &strict, json!({ "pass": pass })).await.refused(404, "not_found");
    open(&visitor, &plain, json!({})).await.expect(200);
}

#[tokio::test]
async fn nothing_shows_before_the_password_and_its_pass_opens_one_link_until_that_is_revoked() {
    let (server, person, meeting) = scene().await;
    let visitor = server.anonymous();
    let first = link(&person, &meeting, json!({ "password": PASSWORD })).await;
    let second = link(&person, &meeting, json!({ "password": PASSWORD })).await;
    for (body, code) in [
        (json!({}), "password_required"),
        (json!({ "pass": "" }), "password_required"),
        (json!({ "password": "" }), "wrong_password"),
    ] {
        let problem = open(&visitor, &first, body).await.refused(403, code);
        assert!(!problem.to_string().contains("Hall"));
    }
    let shown = open(&visitor, &first, json!({ "password": PASSWORD })).await.expect(200);
    let pass = json!({ "pass": shown["pass"] });
    assert_eq!(open(&visitor, &first, pass.clone()).await.expect(200)["title"], "Hall");
    open(&visitor, &second, pass.clone()).await.refused(403, "password_required");
    person.delete(&format!("{meeting}/shares/{}", first["id"].as_str().unwrap())).await.expect(204);
    open(&visitor, &first, pass).await.refused(404, "not_found");
}

#[tokio::test]
async fn wrong_passwords_are_limited_for_each_link_and_shut_out_nobody_who_has_a_pass() {
    let (server, person, meeting) = scene().await;
    let (visitor, right) = (server.anonymous(), json!({ "password": PASSWORD }));
    let first = link(&person, &meeting, right.clone()).await;
    let second = link(&person, &meeting, right.clone()).await;
    let pass = open(&visitor, &first, right.clone()).await.expect(200)["pass"].clone();
    for _ in 0..10 {
        open(&visitor, &first, json!({ "password": "guess" })).await.refused(403, "wrong_password");
    }
    let refused = open(&visitor, &first, right.clone()).await;
    assert!(refused.headers.contains_key("retry-after"));
    refused.refused(429, "too_many_attempts");
    open(&visitor, &first, json!({ "pass": pass })).await.expect(200);
    open(&visitor, &second, right.clone()).await.expect(200);
    open(&visitor.from("127.0.0.2"), &first, right.clone()).await.expect(200);
    server.wait(15 * 60);
    open(&visitor, &first, right).await.expect(200);
}
