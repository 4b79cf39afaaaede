//! A refusal names the field that it is about.

use serde_json::{Value, json};

use crate::{harness::*, imported_text::CALL, imports::import};

#[tokio::test]
async fn a_wrong_value_type_or_shape_is_refused_by_its_fields_name() {
    let server = Server::start().await;
    let person = server.person().await;
    let (meeting, _) = import(&server, &person, CALL.as_bytes()).await;
    let (workspace, me) = (person.workspace(), "/api/v1/me".to_owned());
    let at = |path: &str| format!("{meeting}/{path}");
    let minutes = |action: Value| {
        let actions = [json!({ "text": "Fine", "rows": [] }), action];
        json!({ "base_revision": 1, "summary": [], "decisions": [], "actions": actions })
    };
    let list = |query: &str| format!("/api/v1/meetings?{query}");
    let cases = [
        ("PATCH", meeting.clone(), json!({ "title": "x".repeat(201) }), "title"),
        ("PATCH", meeting.clone(), json!({ "private": "yes" }), "private"),
        ("PATCH", meeting.clone(), json!({ "tags": ["a", 2] }), "tags[1]"),
        ("PATCH", meeting.clone(), json!({ "held_on": "Monday" }), "held_on"),
        ("PATCH", meeting.clone(), json!({ "held_at": 5 }), "held_at"),
        ("PUT", at("minutes"), minutes(json!({ "text": " ", "rows": [] })), "actions[1].text"),
        ("PUT", at("minutes"), minutes(json!({ "text": 1, "rows": [] })), "actions[1].text"),
        ("PUT", at("minutes"), minutes(json!({ "text": "x" })), "actions[1].rows"),
        ("POST", at("replace"), json!({ "find": "hall" }), "with"),
        ("POST", at("replace"), json!({ "find": "", "with": "x" }), "find"),
        ("POST", at("shares"), json!({ "password": "short" }), "password"),
        ("POST", at("shares"), json!({ "days": 0 }), "days"),
        ("POST", at("shares"), json!({ "expires_at": i64::MIN }), "expires_at"),
        ("PATCH", workspace.clone(), json!({ "keep_audio_days": 4000 }), "keep_audio_days"),
        ("PATCH", workspace.clone(), json!({ "vocabulary": "word" }), "vocabulary"),
        ("PATCH", me, json!({ "time_zone": "Mars/Olympus" }), "time_zone"),
        ("PUT", new_meeting(), json!({ "invitees": vec!["x"; 101] }), "invitees"),
        ("POST", "/api/v1/setup".into(), json!({ "token": "x", "email": 1 }), "email"),
        ("GET", list("limit=0"), json!({}), "limit"),
        ("GET", list("from=yesterday"), json!({}), "from"),
        ("GET", at("export"), json!({}), "format"),
        ("GET", "/api/v1/meetings/seven".into(), json!({}), "meeting"),
    ];
    for (method, path, body, field) in cases {
        let answer = person.send(method, &path, body.to_string()).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], field, "{path} {body}");
    }
    let broken = person.send("PATCH", &meeting, "{title").await.refused(422, "invalid_request");
    assert_eq!(broken.get("field"), None);
}
