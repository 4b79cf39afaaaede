use serde_json::{Value, json};

use crate::harness::*;

pub async fn invite(owner: &Client) -> Value {
    let made = owner
        .post(&format!("{}/invitations", owner.workspace()), json!({ "days": 1 }))
        .await
        .expect(201);
    json!({ "token": made["token"], "id": made["id"], "email": "new@example.com", "password": "long enough" })
}

pub async fn team(server: &Server) -> [Client; 2] {
    let [owner, member] = server.people().await;
    // So that the member's own workspace is the one that they joined first.
    server.wait(1);
    member.post("/api/v1/invitations/accept", invite(&owner).await).await.expect(200);
    [owner, member]
}

#[tokio::test]
async fn an_invitation_makes_one_account_and_survives_a_typing_error_and_its_makers_try() {
    let server = Server::start().await;
    let (owner, visitor) = (server.person().await, server.anonymous());
    let link = invite(&owner).await;
    owner.post("/api/v1/invitations/accept", link.clone()).await.expect(200);
    let mut short = link.clone();
    short["password"] = "short".into();
    visitor.post("/api/v1/invitations/sign-up", short).await.refused(422, "invalid_request");

    let me = visitor.post("/api/v1/invitations/sign-up", link.clone()).await.expect(201);
    let joined = &me["workspaces"][0];
    assert_eq!((&joined["id"], &joined["role"]), (&json!(owner.user), &json!("member")));
    visitor.post("/api/v1/invitations/preview", link).await.refused(403, "bad_invitation");
}

#[tokio::test]
async fn an_invitation_runs_out_and_can_be_revoked() {
    let server = Server::start().await;
    let owner = server.person().await;
    let (revoked, old) = (invite(&owner).await, invite(&owner).await);
    let preview = async |link: &Value| {
        server.anonymous().post("/api/v1/invitations/preview", link.clone()).await.status
    };
    owner
        .delete(&format!("{}/invitations/{}", owner.workspace(), revoked["id"].as_str().unwrap()))
        .await
        .expect(204);
    assert_eq!([preview(&revoked).await, preview(&old).await], [403, 200]);
    server.wait(24 * 3600);
    assert_eq!(preview(&old).await, 403);
}

#[tokio::test]
async fn removal_ends_the_meeting_in_progress_and_its_share_links_and_keeps_its_audio() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let (meeting, there) = (new_meeting(), json!({ "workspace_id": owner.user }));
    let capture = new_capture(&meeting);
    member.put(&meeting, there).await.expect(201);
    member.put(&capture, json!({ "device": "laptop", "started_ms_ago": 0 })).await.expect(201);
    member.chunk(&capture, 0, 0, &[1; 160]).await.expect(200);
    let link = member.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    server.anonymous().post("/api/v1/shared", link.clone()).await.expect(200);

    owner.delete(&format!("{}/members/{}", owner.workspace(), member.user)).await.expect(204);
    member.chunk(&capture, 1, 160, &[1; 160]).await.refused(404, "not_found");
    server.anonymous().post("/api/v1/shared", link.clone()).await.refused(404, "not_found");
    assert_eq!(owner.state(&meeting).await, ["processing", "kept"]);
    member.put(&new_meeting(), json!({})).await.expect(201);
    member.post("/api/v1/invitations/accept", invite(&owner).await).await.expect(200);
    server.anonymous().post("/api/v1/shared", link).await.refused(404, "not_found");
}

#[tokio::test]
async fn deleting_a_meeting_that_has_a_workspaces_id_leaves_its_invitations() {
    let server = Server::start().await;
    let [owner, stranger] = server.people().await;
    let (link, meeting) = (invite(&owner).await, format!("/api/v1/meetings/{}", owner.user));
    stranger.put(&meeting, json!({})).await.expect(201);
    stranger.delete(&meeting).await.expect(204);
    server.anonymous().post("/api/v1/invitations/preview", link).await.expect(200);
}

#[tokio::test]
async fn a_workspace_keeps_an_owner_and_one_who_leaves_cannot_come_back_by_an_old_link() {
    let server = Server::start().await;
    let [first, second] = team(&server).await;
    let seat = |person: &Client| format!("{}/members/{}", first.workspace(), person.user);
    first.delete(&seat(&first)).await.refused(409, "last_owner");
    first.patch(&seat(&first), json!({ "role": "member" })).await.refused(409, "last_owner");
    first.patch(&seat(&second), json!({ "role": "owner" })).await.expect(204);
    let kept = invite(&first).await;
    second.delete(&seat(&first)).await.expect(204);
    first.post("/api/v1/invitations/accept", kept).await.refused(403, "bad_invitation");
}

#[tokio::test]
async fn a_share_link_shows_the_text_until_it_is_revoked() {
    let server = Server::start().await;
    let person = server.person().await;
    let meeting = server.finished(&person).await.meeting;
    let link = person.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
    let shared = server.anonymous().post("/api/v1/shared", link.clone()).await.expect(200);
    assert_eq!(shared["timeline"]["rows"], json!(person.rows(&meeting).await));
    assert_eq!(shared["minutes"], person.get(&format!("{meeting}/minutes")).await.json);
    person.delete(&format!("{meeting}/shares/{}", link["id"].as_str().unwrap())).await.expect(204);
    server.anonymous().post("/api/v1/shared", link).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_new_workspace_has_its_own_meetings_and_language() {
    let server = Server::start().await;
    let (person, new) = (server.person().await, uuid::Uuid::new_v4());
    let workspace = format!("/api/v1/workspaces/{new}");
    server.wait(1);
    person.put(&workspace, json!({ "name": "영업팀" })).await.expect(201);
    person.patch(&workspace, json!({ "language": "ko" })).await.expect(200);
    for bad in [
        json!({ "keep_audio_days": 3651 }),
        json!({ "vocabulary": ["x".repeat(51)] }),
        json!({ "name": "" }),
    ] {
        person.patch(&workspace, bad).await.refused(422, "invalid_request");
    }
    for (body, language) in [
        (json!({ "backlog": true }), json!(null)),
        (json!({ "backlog": true, "workspace_id": new, "language": "auto" }), json!(null)),
        (json!({ "backlog": true, "workspace_id": new }), json!("ko")),
    ] {
        assert_eq!(person.put(&new_meeting(), body).await.expect(201)["language"], language);
    }
    let listed = person.get(&format!("/api/v1/meetings?workspace_id={new}")).await.expect(200);
    assert_eq!(listed["meetings"].as_array().unwrap().len(), 2);
}
