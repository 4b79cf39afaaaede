//! Who a meeting belongs to and where: its recorder's name, moving it, and handing it over.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::{harness::*, imported_text::CALL, imports::import_into, kept_audio::DAY, teams::team};

/// A finished meeting with two speakers and an action of Tom's, in the workspace of `host`.
pub async fn held(server: &Server, person: &Client, host: &Client, private: bool) -> String {
    let new = json!({ "backlog": true, "workspace_id": host.user, "private": private });
    let meeting = new_meeting();
    person.put(&meeting, new).await.expect(201);
    import_into(server, person, meeting, CALL.as_bytes()).await.0
}

pub async fn called(person: &Client, name: &str) {
    person.patch("/api/v1/me", json!({ "name": name })).await.expect(200);
}

pub fn names(shown: &Value) -> Value {
    json!([shown["owner_name"], shown["recorder_name"]])
}

async fn recording_in(person: &Client, host: &Client) -> Recording {
    let meeting = new_meeting();
    let capture = new_capture(&meeting);
    person.put(&meeting, json!({ "workspace_id": host.user, "title": "Zebra" })).await.expect(201);
    person.put(&capture, json!({ "device": "laptop", "started_ms_ago": 0 })).await.expect(201);
    person.chunk(&capture, 0, 0, &[0; 160]).await.expect(200);
    Recording { meeting, capture }
}

#[tokio::test]
async fn the_page_the_list_hits_and_exports_name_the_recorder_and_a_link_gives_no_address() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let meeting = held(&server, &member, &owner, false).await;
    let start_of_address = member.user.to_string();
    assert_eq!(owner.get(&meeting).await.json["owner_name"], start_of_address);
    let link = member.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    let shared = server.anonymous().post("/api/v1/shared", link).await.expect(200);
    assert!(!shared.to_string().contains(&start_of_address), "{shared}");

    called(&member, "지우 --> <b>").await;
    called(&owner, "Ann").await;
    member.patch(&meeting, json!({ "owner_id": owner.user })).await.expect(200);
    let export = async |format: &str| owner.get(&format!("{meeting}/export?format={format}")).await;
    for shown in [
        owner.get(&meeting).await.json,
        owner.get("/api/v1/meetings").await.json["meetings"][0].take(),
        owner.search("hall").await.remove(0),
        export("json").await.json,
    ] {
        assert_eq!(names(&shown), json!(["Ann", "지우 --> <b>"]));
    }
    for (format, line) in [
        ("txt", "\nRecorded by: 지우 --> <b>\n"),
        ("md&language=ko", "\n기록자: 지우"),
        ("vtt", "WEBVTT\n\nNOTE Recorded by: 지우 --&gt; &lt;b&gt;\n\n"),
    ] {
        let file = String::from_utf8(export(format).await.bytes.into()).unwrap();
        assert!(file.contains(line), "{file}");
    }
}

#[tokio::test]
async fn a_move_takes_the_search_entries_along_and_leaves_links_and_members_behind() {
    let server = Server::start().await;
    let [host, person] = team(&server).await;
    let meeting = held(&server, &person, &host, false).await;
    for (number, user) in [(1, person.user), (2, host.user)] {
        let who = json!({ "name": format!("Name {number}"), "user_id": user });
        person.patch(&format!("{meeting}/speakers/speaker-{number}"), who).await.expect(204);
    }
    let action = async || person.get(&format!("{meeting}/minutes")).await.json["actions"][0].take();
    assert_eq!(action().await["owner_id"], json!(host.user));
    let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    let hits = person.search("hall").await.len();
    let (stranger, there) = (server.person().await, json!({ "workspace_id": person.user }));
    person.patch(&meeting, json!({ "workspace_id": stranger.user })).await.expect(404);
    host.patch(&meeting, there.clone()).await.refused(403, "forbidden");

    assert_eq!(person.patch(&meeting, there).await.expect(200)["workspace_id"], json!(person.user));
    host.get(&meeting).await.refused(404, "not_found");
    assert!(host.search("hall").await.is_empty());
    let found_in = async |place: &Client| {
        let path = format!("/api/v1/search?q=hall&workspace_id={}", place.user);
        person.get(&path).await.expect(200)["hits"].as_array().unwrap().len()
    };
    assert!(hits > 0 && [found_in(&host).await, found_in(&person).await] == [0, hits]);
    server.anonymous().post("/api/v1/shared", link).await.refused(404, "not_found");
    let speakers = person.get(&format!("{meeting}/timeline")).await.json["speakers"].take();
    let linked = [0, 1].map(|at| json!([speakers[at]["name"], speakers[at]["user_id"]]));
    assert_eq!(linked, [json!(["Name 1", person.user]), json!(["Name 2", null])]);
    let action = action().await;
    assert_eq!((&action["owner"], &action["owner_id"]), (&json!("Name 2"), &Value::Null));

    let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    let back = json!({ "workspace_id": host.user, "revoke_shares": false });
    person.patch(&meeting, back).await.expect(200);
    server.anonymous().post("/api/v1/shared", link).await.expect(200);
    assert_eq!(host.search("hall").await.len(), hits);
    person.delete(&meeting).await.expect(204);
    assert!(host.search("hall").await.is_empty());
}

#[tokio::test]
async fn a_recording_goes_on_through_a_move_and_its_repeated_creation_does_not_move_it_back() {
    let server = Server::start().await;
    let [host, person] = team(&server).await;
    host.patch(&host.workspace(), json!({ "keep_audio_days": 2 })).await.expect(200);
    let Recording { meeting, capture } = recording_in(&person, &host).await;
    person.put(&meeting, json!({ "workspace_id": person.user })).await.expect(200);
    host.get(&meeting).await.refused(404, "not_found");

    // The first workspace need not even exist any more.
    host.delete(&host.workspace()).await.expect(204);
    let repeated = person.put(&meeting, json!({ "workspace_id": host.user })).await.expect(200);
    assert_eq!(repeated["workspace_id"], json!(person.user));
    assert_eq!(person.chunk(&capture, 1, 160, &[0; 160]).await.expect(200)["stop"], Value::Null);
    person.end(&meeting).await;
    server.wait(DAY);
    server.work().await;
    // The new workspace keeps no audio, but this was recorded to be kept.
    assert_eq!(person.state(&meeting).await, ["done", "kept"]);
    assert_eq!(person.search("zebra").await.len(), 1);
}

#[tokio::test]
async fn a_meeting_is_handed_to_a_member_who_is_free_and_its_late_audio_still_arrives() {
    let server = Server::start().await;
    let [colleague, person] = team(&server).await;
    let Recording { meeting, capture } = recording_in(&person, &colleague).await;
    let to = |owner: &Client| json!({ "owner_id": owner.user });
    person.patch(&meeting, to(&server.person().await)).await.refused(422, "invalid_request");
    colleague.patch(&meeting, to(&colleague)).await.refused(403, "forbidden");
    person.patch(&meeting, to(&colleague)).await.refused(409, "not_finished");

    // The laptop is offline, and goes on recording.
    server.wait(60);
    let theirs = colleague.record().await.meeting;
    let busy = person.patch(&meeting, to(&colleague)).await.refused(409, "meeting_in_progress");
    assert!(!busy.to_string().contains(id(&theirs)));
    colleague.end(&theirs).await;
    person.patch(&meeting, to(&colleague)).await.expect(200);
    person.put(&new_meeting(), json!({})).await.expect(201);
    let repeated = person.put(&meeting, json!({ "workspace_id": colleague.user })).await;
    assert_eq!(repeated.expect(200)["owner_id"], json!(colleague.user));
    person.patch(&meeting, json!({ "title": "Mine" })).await.refused(403, "forbidden");

    let (live, open) = (new_capture(&meeting), json!({ "device": "x", "started_ms_ago": 0 }));
    person.put(&live, open.clone()).await.refused(403, "forbidden");
    colleague.put(&live, open).await.expect(201);
    person.chunk(&live, 0, 0, &[0; 160]).await.refused(403, "forbidden");
    for step in ["poll", "close"] {
        person.post(&format!("{live}/{step}"), json!({ "reason": "paused" })).await.expect(403);
    }

    colleague.patch(&meeting, json!({ "private": true })).await.expect(200);
    person.get(&meeting).await.refused(404, "not_found");
    person.put(&meeting, json!({})).await.refused(404, "not_found");
    assert_eq!(person.chunk(&capture, 1, 160, &[0; 160]).await.expect(200)["stop"], "taken_over");
    person.pause(&capture).await;
    let earlier = json!({ "device": "x", "started_ms_ago": 30_000, "backlog": true });
    person.put(&new_capture(&meeting), earlier).await.expect(201);
    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    let typed = json!({ "text": "Typed offline" });
    person.put(&note, typed.clone()).await.expect(201);
    colleague.patch(&note, json!({ "text": "For my eyes" })).await.expect(204);
    assert_eq!(person.put(&note, typed.clone()).await.expect(200)["text"], typed["text"]);

    server.wait(7 * 24 * 3600);
    let later = format!("{meeting}/notes/{}", Uuid::new_v4());
    person.put(&later, typed).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_put_that_moves_a_meeting_also_makes_it_private() {
    let server = Server::start().await;
    let [colleague, person] = team(&server).await;
    let meeting = held(&server, &person, &person, false).await;
    let moved = json!({ "workspace_id": colleague.user, "private": true, "tags": ["pay"] });
    assert_eq!(person.put(&meeting, moved).await.expect(200)["tags"], json!(["pay"]));
    colleague.get(&meeting).await.refused(404, "not_found");
}

#[tokio::test]
async fn links_outlast_the_handing_over_of_a_shared_meeting_but_not_of_a_private_one() {
    let server = Server::start().await;
    let [person, colleague] = team(&server).await;
    for (private, status) in [(false, 200), (true, 404)] {
        let meeting = held(&server, &person, &person, private).await;
        let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
        person.patch(&meeting, json!({ "owner_id": colleague.user })).await.expect(200);
        person.get(&meeting).await.expect(status);
        server.anonymous().post("/api/v1/shared", link).await.expect(status);
    }
}

#[tokio::test]
async fn a_meeting_can_be_made_for_a_colleague_and_a_repeat_does_not_hand_it_over_again() {
    let server = Server::start().await;
    let [person, colleague] = team(&server).await;
    let (meeting, new) = (new_meeting(), json!({ "owner_id": colleague.user }));
    let made = person.put(&meeting, new.clone()).await.expect(201);
    assert_eq!(
        [&made["owner_id"], &made["recorder_id"]],
        [&json!(colleague.user), &json!(person.user)]
    );
    colleague.put(&new_meeting(), json!({})).await.refused(409, "meeting_in_progress");
    colleague.patch(&meeting, json!({ "owner_id": person.user })).await.expect(200);
    assert_eq!(person.put(&meeting, new).await.expect(200)["owner_id"], json!(person.user));
}

#[tokio::test]
async fn revisions_name_the_member_who_edited_or_replaced_a_term() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    called(&owner, "Ann").await;
    called(&member, "Bo").await;
    let meeting = held(&server, &owner, &owner, false).await;
    let path = format!("{meeting}/minutes");
    let mut minutes = member.get(&path).await.expect(200);
    (minutes["base_revision"], minutes["title"]) = (json!(1), json!("Painting"));
    member.put(&path, minutes).await.expect(200);
    let swap = json!({ "find": "hall", "with": "lobby" });
    owner.post(&format!("{meeting}/replace"), swap).await.expect(200);

    let listed = member.get(&format!("{path}/revisions")).await.json["revisions"].take();
    let authors = [0, 1, 2].map(|at| json!([listed[at]["author_name"], listed[at]["author_id"]]));
    assert_eq!(
        authors,
        [json!(["Ann", owner.user]), json!(["Bo", member.user]), json!([null, null])]
    );
}
