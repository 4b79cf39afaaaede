//! Nothing that comes from a meeting is more public than the meeting.

use ieum_core::{Role, WorkspaceId};
use serde_json::json;
use uuid::Uuid;

use crate::harness::*;

#[tokio::test]
async fn making_a_meeting_private_can_revoke_its_links_in_the_same_step() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    person.put(&meeting, json!({})).await.expect(201);
    let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    person.patch(&meeting, json!({ "private": true })).await.expect(200);
    server.anonymous().post("/api/v1/shared", link.clone()).await.expect(200);
    person.patch(&meeting, json!({ "private": true, "revoke_shares": true })).await.expect(200);
    server.anonymous().post("/api/v1/shared", link).await.refused(404, "not_found");
}

#[tokio::test]
async fn private_meetings_neither_show_among_the_late_jobs_nor_use_up_the_list() {
    let server = Server::start().await;
    let [owner, member] = server.people().await;
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(owner.user.0), member.user, Role::Member).await.unwrap();
    tx.commit().await.unwrap();
    for private in [true; 100].into_iter().chain([false]) {
        let (meeting, title) = (new_meeting(), if private { "Salaries" } else { "Weekly" });
        owner.put(&meeting, json!({ "title": title, "private": private })).await.expect(201);
        owner.end(&meeting).await;
        server.wait(1);
    }
    server.wait(600);
    let jobs = member.get(&format!("{}/jobs", owner.workspace())).await.expect(200);
    let mut titles =
        Vec::from_iter(jobs["late"].as_array().unwrap().iter().map(|job| &job["title"]));
    titles.dedup();
    assert_eq!(titles, ["Weekly"]);
}

#[tokio::test]
async fn the_minutes_alone_hold_no_notes_in_any_format() {
    let server = Server::start().await;
    let (person, meeting) = (server.person().await, new_meeting());
    person.put(&meeting, json!({})).await.expect(201);
    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    person.put(&note, json!({ "text": "aside" })).await.expect(201);
    for format in ["txt", "md", "json"] {
        for (part, has_notes) in [("", true), ("&part=minutes", false)] {
            let file = person.get(&format!("{meeting}/export?format={format}{part}")).await.bytes;
            assert_eq!(
                String::from_utf8_lossy(&file).contains("aside"),
                has_notes,
                "{format}{part}"
            );
        }
    }
}
