//! Leaving a workspace and deleting one: no meeting is left without somebody to look after it.

use ieum_core::Timestamp;
use ieum_testkit::{Scratch, count, released};
use serde_json::{Value, json};

use crate::{
    harness::*,
    teams::{invite, team},
    transfer::{called, held, names},
};

fn seat(host: &Client, person: &Client) -> String {
    format!("{}/members/{}", host.workspace(), person.user)
}

async fn left_behind(owner: &Client) -> Value {
    let mut listed = owner.get(&format!("{}/former-members", owner.workspace())).await.expect(200);
    listed["former_members"].take()
}

#[tokio::test]
async fn the_founder_is_told_what_leaving_does_and_another_owner_gets_the_shared_meetings() {
    let server = Server::start().await;
    let [founder, heir] = team(&server).await;
    called(&founder, "Ann").await;
    called(&heir, "Bo").await;
    let shared = held(&server, &founder, &founder, false).await;
    let private = held(&server, &founder, &founder, true).await;
    let live = founder.record().await.meeting;
    founder.post(&format!("{shared}/shares"), json!({})).await.expect(201);
    invite(&founder).await;
    let (own, removal) =
        (seat(&founder, &founder), format!("{}/removal", seat(&founder, &founder)));
    assert_eq!(founder.get(&removal).await.expect(200)["heir"], Value::Null);
    founder.delete(&format!("{own}?private_meetings=delete")).await.refused(409, "last_owner");

    founder.patch(&seat(&founder, &heir), json!({ "role": "owner" })).await.expect(204);
    let told = json!({
        "heir": { "user_id": heir.user, "name": "Bo" }, "shared_meetings": 2, "private_meetings": 1,
        "unfinished_meetings": 1, "share_links": 1, "invitations": 1,
    });
    assert_eq!(founder.get(&removal).await.expect(200), told);
    founder.delete(&format!("{own}?private_meetings=share")).await.expect(204);
    for meeting in [&shared, &private, &live] {
        let renamed = heir.patch(meeting, json!({ "title": "Ours" })).await.expect(200);
        assert!(names(&renamed) == json!(["Bo", "Ann"]) && renamed["ended_at"].is_i64());
        assert_eq!(heir.get(&format!("{meeting}/shares")).await.json["keys"], json!([]));
    }
    heir.put(&new_meeting(), json!({})).await.expect(201);
}

#[tokio::test]
async fn somebody_who_leaves_takes_their_private_meetings_along_or_deletes_them() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let taken = held(&server, &member, &owner, true).await;
    let leave =
        async |query: &str| member.delete(&format!("{}?{query}", seat(&owner, &member))).await;
    let nowhere = format!("private_meetings=move&move_to={}", owner.user);
    for bad in ["private_meetings=move", "private_meetings=burn", &nowhere] {
        leave(bad).await.refused(422, "invalid_request");
    }
    leave(&format!("private_meetings=move&move_to={}", member.user)).await.expect(204);
    let shown = member.get(&taken).await.expect(200);
    assert_eq!([&shown["workspace_id"], &shown["private"]], [&json!(member.user), &json!(true)]);
    assert!(!member.search("hall").await.is_empty());

    member.post("/api/v1/invitations/accept", invite(&owner).await).await.expect(200);
    held(&server, &member, &owner, true).await;
    leave("private_meetings=delete").await.expect(204);
    member.get(&taken).await.expect(200);
    owner.delete(&owner.workspace()).await.expect(204);
}

#[tokio::test]
async fn a_removed_persons_private_meetings_wait_unread_until_they_return_or_an_owner_deletes_them()
{
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let (meeting, seat) = (held(&server, &member, &owner, true).await, seat(&owner, &member));
    let theirs = format!("{}/former-members/{}/meetings", owner.workspace(), member.user);
    owner.delete(&theirs).await.refused(404, "not_found");
    owner.delete(&format!("{seat}?private_meetings=share")).await.refused(403, "forbidden");
    owner.delete(&seat).await.expect(204);
    for person in [&owner, &member] {
        person.get(&meeting).await.refused(404, "not_found");
        assert!(person.search("hall").await.is_empty());
    }
    let listed = left_behind(&owner).await;
    assert_eq!(
        [&listed[0]["id"], &listed[0]["private_meetings"]],
        [&json!(member.user), &json!(1)]
    );

    member.post("/api/v1/invitations/accept", invite(&owner).await).await.expect(200);
    member.get(&meeting).await.expect(200);
    assert_eq!(left_behind(&owner).await, json!([]));
    owner.delete(&seat).await.expect(204);
    owner.delete(&owner.workspace()).await.refused(409, "workspace_not_empty");
    owner.delete(&theirs).await.expect(204);
    assert_eq!(left_behind(&owner).await, json!([]));
    assert_eq!(count(&server.scratch.url, "speech").await, 0);
}

#[tokio::test]
async fn a_deleted_workspace_leaves_nothing_and_its_last_audio_still_goes() {
    let server = Server::start().await;
    let [owner, member] = team(&server).await;
    let (workspace, link) = (owner.workspace(), invite(&owner).await);
    owner.patch(&workspace, json!({ "name": "Atlas", "vocabulary": ["Atlas"] })).await.expect(200);
    let Recording { meeting, capture } = owner.record().await;
    owner.chunk(&capture, 0, 0, &[1; 160]).await.expect(200);
    owner.delete(&workspace).await.refused(409, "workspace_not_empty");
    member.get(&meeting).await.expect(200);

    owner.delete(&meeting).await.expect(204);
    owner.delete(&workspace).await.expect(204);
    assert_eq!(owner.get("/api/v1/me").await.json["workspaces"], json!([]));
    member.get(&workspace).await.refused(404, "not_found");
    owner.put(&workspace, json!({ "name": "Again" })).await.refused(404, "not_found");
    member.post("/api/v1/invitations/accept", link).await.refused(403, "bad_invitation");
    let traces = "workspaces WHERE name || preferences LIKE '%Atlas%'";
    assert_eq!(count(&server.scratch.url, traces).await, 0);
    server.settle().await;
    assert_eq!(server.object_count(&meeting).await, 0);
}

#[tokio::test]
async fn an_upgrade_passes_on_what_a_leaver_had_stranded_and_keeps_editing_to_owners() {
    let scratch = Scratch::new().await;
    let facts = released::install(&scratch).await;
    // As the release left things when the colleague became an owner and the founder went.
    let founder = "(SELECT id FROM users WHERE email = 'owner@example.com')";
    let leave = format!("DELETE FROM members WHERE user_id = {founder}");
    scratch.execute(&format!("{leave}; UPDATE members SET role = 'owner'")).await;
    let now = Timestamp(facts["now"].as_i64().unwrap());
    let server = Server::start_on(scratch, now, Setup::default()).await;
    let token = format!("Bearer {}", facts["tokens"]["colleague"].as_str().unwrap());
    let heir = server.anonymous().with("authorization", &token);

    let meeting = facts["meetings"]["edited"].as_str().unwrap();
    let renamed = heir.patch(meeting, json!({ "title": "Ours" })).await.expect(200);
    assert_eq!(names(&renamed), json!(["colleague", "owner"]));
    let revisions = heir.get(&format!("{meeting}/minutes/revisions")).await.expect(200);
    assert_eq!(revisions["revisions"][0]["author_name"], "owner");
    assert_eq!(heir.get("/api/v1/me").await.json["workspaces"][0]["members_edit"], false);
}

#[tokio::test]
async fn a_first_workspace_has_the_name_that_was_given_or_else_its_owners() {
    for (given, named) in [
        (json!({ "name": "Ann", "workspace_name": " Sales " }), "Sales"),
        (json!({ "name": "김민지" }), "김민지의 워크스페이스"),
        (json!({ "workspace_name": "" }), "ann’s workspace"),
    ] {
        let server = Server::start().await;
        let token = ieum_server::setup_token(&server.app).await.unwrap();
        let mut body =
            json!({ "token": token, "email": "ann@example.com", "password": "long enough" });
        body.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
        let me = server.anonymous().post("/api/v1/setup", body).await.expect(201);
        assert_eq!([&me["name"], &me["workspaces"][0]["name"]], [&given["name"], &json!(named)]);
    }
}
