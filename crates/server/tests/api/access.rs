//! Walks the API's own description, so a route that is added fails here until it has a rule.

mod across_meetings;
mod read_only;

use ieum_core::{CaptureId, Checksum, Role, Samples, Speech, WorkspaceId};
use serde_json::{Value, json};
use uuid::Uuid;

use self::{Open::*, Who::*};
use crate::harness::*;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Who {
    Anonymous,
    ShareHolder,
    Stranger,
    Removed,
    Member,
    WorkspaceOwner,
    /// Of the meeting, and of the workspace too.
    Owner,
}

/// Whom a route is open to.
#[derive(Clone, Copy)]
enum Open {
    Public,
    Account,
    Members,
    /// Members, or only the meeting's owner where the workspace says so.
    Editors,
    Owners,
    MeetingOwner,
}

/// With the status that they get in the scene below.
fn rule(operation: &str) -> Option<(Open, u16)> {
    Some(match operation {
        "get_config" | "read_shared" => (Public, 200),
        "delete_session" => (Public, 204),
        "begin_sign_in" => (Public, 404),
        "finish_sign_in" => (Public, 303),
        "create_session" => (Public, 401),
        // A share link's token is not theirs.
        "create_first_account" | "preview_invitation" | "sign_up" => (Public, 403),

        "get_status" | "get_me" | "list_logins" | "list_tokens" | "list_meetings" | "search" => {
            (Account, 200)
        }
        "ask" => (Account, 200),
        "change_me" => (Account, 200),
        "list_calendars" | "get_today" => (Account, 200),
        // The scene has no feed. That one person cannot reach another's is in `calendar.rs`.
        "add_calendar" => (Account, 422),
        "refresh_calendar" => (Account, 404),
        "remove_calendar" => (Account, 204),
        "list_actions" => (Account, 200),
        "create_token" => (Account, 201),
        "end_login" | "revoke_token" | "forget_voice" => (Account, 204),
        "accept_invitation" | "change_password" => (Account, 403),
        // The scene's server has speakers off.
        "disconnect_provider" | "remember_voice" => (Account, 409),
        "claim_speaker" => (Members, 409),

        "get_workspace" | "create_workspace" | "list_members" | "list_jobs" => (Members, 200),
        "get_meeting" | "get_timeline" | "get_changes" | "list_notes" | "export_meeting" => {
            (Members, 200)
        }
        "get_minutes" | "list_revisions" | "tick_action" | "get_audio" | "get_meeting_audio" => {
            (Members, 200)
        }
        "get_events" | "list_filters" | "get_chat" => (Members, 200),
        // The scene's row is speech. Those of other kinds are played in their own tests.
        "get_row_audio" => (Members, 404),

        "change_workspace" | "list_invitations" | "get_webhook" | "set_webhook" => (Owners, 200),
        "list_shares" | "retry_meeting" => (Owners, 200),
        // The scene's workspace has no webhook.
        "test_webhook" | "post_to_chat" => (Owners, 409),
        "create_invitation" => (Owners, 201),
        "change_member" | "remove_member" | "revoke_invitation" => (Owners, 204),
        "revoke_share" | "delete_meeting" => (Owners, 204),
        "preview_removal" | "list_former_members" => (Owners, 200),
        // The person is still a member, and the workspace has a meeting.
        "delete_left_meetings" => (Owners, 404),
        "delete_workspace" => (Owners, 409),

        "edit_minutes" | "replace_term" | "suggest_replacement" => (Editors, 200),
        "add_speaker" => (Editors, 201),
        "correct_row" | "change_speaker" | "assign_rows" => (Editors, 204),

        "create_meeting" | "change_meeting" | "end_meeting" | "delete_audio" => (MeetingOwner, 200),
        "open_capture" | "close_capture" | "put_chunk" | "add_note" => (MeetingOwner, 200),
        "regenerate_minutes" | "transcribe_again" => (MeetingOwner, 200),
        "cancel_transcribing_again" => (MeetingOwner, 200),
        "create_share" => (MeetingOwner, 201),
        "edit_note" | "delete_note" => (MeetingOwner, 204),
        "poll_capture" | "reserve_chunk" | "complete_chunk" => (MeetingOwner, 409),
        "begin_import" | "put_part" | "complete_import" => (MeetingOwner, 409),
        _ => return None,
    })
}

fn refusal(open: Open, who: Who) -> Option<u16> {
    match (open, who) {
        (Public, _) => None,
        (_, Anonymous | ShareHolder) => Some(401),
        (Account, _) => None,
        (_, Stranger | Removed) => Some(404),
        (Owners, Member) | (MeetingOwner, Member | WorkspaceOwner) => Some(403),
        _ => None,
    }
}

#[tokio::test]
async fn every_route_answers_each_kind_of_caller_as_its_rule_says() {
    let server = Server::start().await;
    let api = server.anonymous().get("/api/v1/openapi.json").await.expect(200);
    let mut scene = Scene::new(&server).await;
    let mut before = scene.snapshot().await;
    for (route, methods) in api["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (method, name) =
                (method.to_uppercase(), operation["operationId"].as_str().unwrap());
            let (open, allowed) = rule(name).unwrap_or_else(|| panic!("`{name}` has no rule"));
            for who in [Anonymous, ShareHolder, Stranger, Removed, Member, WorkspaceOwner, Owner] {
                let refused = refusal(open, who);
                let answer = scene.send(who, &method, route).await;
                assert_eq!(answer.status, refused.unwrap_or(allowed), "{who:?}: {method} {route}");
                let leaks = String::from_utf8_lossy(&answer.bytes).contains("secret");
                assert!(who >= Member || name == "read_shared" || !leaks, "{who:?}: {route}");
                if method != "GET" && who >= Removed && scene.snapshot().await != before {
                    assert!(refused.is_none(), "{who:?} changed {route}");
                    scene = Scene::new(&server).await;
                    before = scene.snapshot().await;
                }
            }
        }
    }
}

#[tokio::test]
async fn a_workspace_can_keep_editing_to_each_meetings_owner() {
    let server = Server::start().await;
    let api = server.anonymous().get("/api/v1/openapi.json").await.expect(200);
    let scene = Scene::new(&server).await;
    let owner = &scene.people[Owner as usize];
    owner.patch(&scene.workspace, json!({ "members_edit": false })).await.expect(200);
    owner.patch(&scene.workspace, json!({ "keep_audio_days": 7 })).await.expect(200);
    let (before, mut walked) = (scene.snapshot().await, 0);
    for (route, methods) in api["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            if let Some((Editors, _)) = rule(operation["operationId"].as_str().unwrap()) {
                for who in [Member, WorkspaceOwner] {
                    scene.send(who, &method.to_uppercase(), route).await.refused(403, "forbidden");
                }
                walked += 1;
            }
        }
    }
    assert!(walked > 0 && scene.snapshot().await == before);
    let row = format!("{}/rows/speech-1", scene.meeting);
    owner.patch(&row, json!({ "text": "Mine." })).await.expect(204);
}

#[tokio::test]
async fn a_private_meeting_is_hidden_from_everybody_but_its_owner() {
    let server = Server::start().await;
    let scene = Scene::new(&server).await;
    let sees = async |who: Who| {
        let person = &scene.people[who as usize];
        let listed = person.get("/api/v1/meetings").await.json["meetings"] != json!([]);
        let found = person.get("/api/v1/search?q=secret").await.json["hits"] != json!([]);
        let asked = !crate::ask::found(person, "secret").await.is_empty();
        [person.get(&scene.meeting).await.status == 200, listed, found, asked]
    };
    assert_eq!(sees(Member).await, [true; 4]);
    scene.people[Owner as usize]
        .patch(&scene.meeting, json!({ "private": true }))
        .await
        .expect(200);
    for who in [Stranger, Removed, Member, WorkspaceOwner, Owner] {
        assert_eq!(sees(who).await, [who == Owner; 4], "{who:?}");
    }
    let elsewhere = json!({ "workspace_id": id(&scene.workspace) });
    scene.people[Stranger as usize].put(&new_meeting(), elsewhere).await.refused(404, "not_found");
}

/// A finished meeting with all that a route can name. Its text has the word "secret".
struct Scene {
    people: [Client; 7],
    workspace: String,
    meeting: String,
    capture: String,
    note: String,
    share: Value,
}

impl Scene {
    async fn new(server: &Server) -> Self {
        let [stranger, removed, member, admin, owner] = server.people().await;
        let tx = server.db.write().await.unwrap();
        for (person, role) in
            [(&removed, Role::Member), (&member, Role::Member), (&admin, Role::Owner)]
        {
            tx.set_member(WorkspaceId(owner.user.0), person.user, role).await.unwrap();
        }
        tx.commit().await.unwrap();
        let workspace = owner.workspace();
        owner.patch(&workspace, json!({ "keep_audio_days": 30 })).await.expect(200);
        owner.delete(&format!("{workspace}/members/{}", removed.user)).await.expect(204);

        let Recording { meeting, capture } = owner.record().await;
        owner.chunk(&capture, 0, 0, &[0; 160]).await.expect(200);
        let note = format!("{meeting}/notes/{}", Uuid::new_v4());
        owner.put(&note, json!({ "text": "secret note" })).await.expect(201);
        owner
            .post(&format!("{capture}/close"), json!({ "reason": "paused", "chunks": 1 }))
            .await
            .expect(200);
        owner.end(&meeting).await;
        server.work().await;
        let (tx, range) = (server.db.write().await.unwrap(), Samples(0)..Samples(160));
        let speech =
            Speech::new(1, CaptureId(id(&capture).parse().unwrap()), range, "secret".into());
        tx.save_speech(id(&meeting).parse().unwrap(), &[speech]).await.unwrap();
        tx.commit().await.unwrap();
        owner.put(&format!("{meeting}/minutes"), minutes(1, "secret action")).await.expect(200);
        owner.post(&format!("{meeting}/speakers"), json!({ "name": "secret" })).await.expect(201);

        let share = owner.post(&format!("{meeting}/shares"), json!({})).await.expect(201);
        let bearer = format!("Bearer {}", share["token"].as_str().unwrap());
        let holder = server.anonymous().with("authorization", &bearer);
        let people = [server.anonymous(), holder, stranger, removed, member, admin, owner];
        Self { people, workspace, meeting, capture, note, share }
    }

    async fn send(&self, who: Who, method: &str, route: &str) -> Answer {
        self.send_as(&self.people[who as usize], method, route).await
    }

    /// With one body and one query that every route finds well formed.
    async fn send_as(&self, person: &Client, method: &str, route: &str) -> Answer {
        let mut body = json!({
            "title": "x", "name": "x", "text": "x", "device": "x", "language": "en", "url": null,
            "email": format!("{}@example.com", Uuid::new_v4()), "password": "long enough",
            "current_password": "long enough", "new_password": "long enough", "token": self.share["token"],
            "started_ms_ago": 0, "reason": "paused", "start": 320, "bytes": 2, "sha256": Checksum([0; 32]),
            "role": "member", "next": "/", "revision": 2, "done": true,
            "rows": ["speech-1"], "speaker": "speaker-1",
            "question": "secret", "find": "secret", "with": "x", "before": "Jon", "after": "John",
        });
        body.as_object_mut().unwrap().extend(minutes(2, "x").as_object().unwrap().clone());
        // Its length is even, so it is audio too.
        let body = format!("{:1000}", body.to_string());
        let user = self.people[WorkspaceOwner as usize].user.to_string();
        let names = [
            ("{workspace}", id(&self.workspace)),
            ("{meeting}", id(&self.meeting)),
            ("{capture}", id(&self.capture)),
            ("{note}", id(&self.note)),
            ("{id}", self.share["id"].as_str().unwrap()),
            ("{user}", &user),
            ("{row}", "speech-1"),
            ("{speaker}", "speaker-1"),
            ("{seq}", "1"),
            ("{index}", "0"),
        ];
        let path =
            names.iter().fold(route.to_owned(), |path, (name, value)| path.replace(name, value));
        let query =
            format!("q=secret&format=md&start=320&sha256={}", Checksum::of(body.as_bytes()));
        person.send(method, &format!("{path}?{query}"), body).await
    }

    async fn snapshot(&self) -> [Value; 5] {
        let (owner, meeting) = (&self.people[Owner as usize], &self.meeting);
        [
            owner.get(meeting).await.json,
            owner.get(&format!("{meeting}/export?format=json")).await.json,
            owner.get(&format!("{meeting}/shares")).await.json,
            owner.get(&self.workspace).await.json,
            owner.get(&format!("{}/members", self.workspace)).await.json,
        ]
    }
}

fn minutes(base_revision: i32, action: &str) -> Value {
    let actions = [json!({ "text": action, "rows": [] })];
    json!({ "base_revision": base_revision, "summary": [], "decisions": [], "actions": actions })
}
