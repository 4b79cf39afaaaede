//! The date on which a meeting was held.

use serde_json::{Value, json};

use crate::{
    harness::*,
    imported_text::{CALL, action},
    imports::import_into,
};

/// 7 March 2023 at 23:30 UTC, which is the next day in Seoul.
const LATE: i64 = 1_678_231_800_000;

async fn add(person: &Client, mut choices: Value) -> String {
    let meeting = new_meeting();
    choices["backlog"] = json!(true);
    person.put(&meeting, choices).await.expect(201);
    meeting
}

#[tokio::test]
async fn deadlines_hits_links_and_exports_follow_the_date() {
    let server = Server::start().await;
    let person = server.person().await;
    person.patch("/api/v1/me", json!({ "time_zone": "Asia/Seoul" })).await.expect(200);
    let meeting = add(&person, json!({ "held_at": LATE })).await;
    let (meeting, shown) = import_into(&server, &person, meeting, CALL.as_bytes()).await;
    assert!(shown["held_at"] == LATE && shown["created_at"] != LATE);
    assert_eq!(action(&person, &meeting).await[1], "2023-03-09");
    let export = async || {
        let file = person.get(&format!("{meeting}/export?format=md")).await.bytes;
        String::from_utf8(file.to_vec()).unwrap()
    };
    assert!(export().await.contains("2023-03-07 23:30 UTC"));

    let shown = person.patch(&meeting, json!({ "held_on": "2022-12-31" })).await.expect(200);
    assert_eq!(action(&person, &meeting).await[1], "2023-01-01");
    assert!(export().await.contains("2022-12-31\n"));
    let link = person.post(&format!("{meeting}/shares"), json!({ "name": "" })).await.expect(201);
    let shared = server.anonymous().post("/api/v1/shared", json!({ "token": link["token"] })).await;
    for it in [shown, shared.expect(200), person.search("green").await.remove(0)] {
        assert_eq!(
            json!([it["held_at"], it["held_on"]]),
            json!([1_672_455_600_000_i64, "2022-12-31"])
        );
    }
}

#[tokio::test]
async fn the_list_is_paged_by_the_date() {
    let server = Server::start().await;
    let person = server.person().await;
    let undated = add(&person, json!({})).await;
    server.wait(1);
    let oldest = add(&person, json!({ "held_on": "2019-05-01" })).await;
    server.wait(1);
    let older = add(&person, json!({})).await;
    person.patch(&older, json!({ "held_at": LATE })).await.expect(200);

    let mut after = String::new();
    for expected in [undated, older, oldest] {
        let page = person.get(&format!("/api/v1/meetings?limit=1{after}")).await.expect(200);
        assert_eq!(page["meetings"][0]["id"], id(&expected));
        after = format!("&after={}", page["next"].as_str().unwrap_or_default());
    }
    assert_eq!(after, "&after=");
}

#[tokio::test]
async fn a_date_that_cannot_be_meant_is_refused_and_changes_nothing() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = add(&person, json!({})).await;
    for bad in [
        json!({ "held_at": LATE / 1000 }),
        json!({ "held_at": i64::MAX }),
        json!({ "held_on": "9999-12-31" }),
        json!({ "held_on": "03/02/2023" }),
        json!({ "held_on": "2023-03-07", "held_at": LATE }),
    ] {
        person.patch(&meeting, bad).await.refused(422, "invalid_request");
    }
    let shown = person.get(&meeting).await.expect(200);
    assert_eq!(shown["held_at"], shown["created_at"]);
}
