//! No write silently undoes another.

use ieum_core::{Role, WorkspaceId};
use ieum_server::Options;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::harness::*;

/// The owner of a workspace, and a colleague in it.
async fn team(server: &Server, role: Role) -> [Client; 2] {
    let [owner, colleague] = server.people().await;
    let tx = server.db.write().await.unwrap();
    tx.set_member(WorkspaceId(owner.user.0), colleague.user, role).await.unwrap();
    tx.commit().await.unwrap();
    [owner, colleague]
}

fn based_on(revision: i32, minutes: &Value) -> Value {
    let mut edit = minutes.clone();
    edit["base_revision"] = revision.into();
    edit
}

fn boxes(minutes: &Value) -> Vec<(&str, bool)> {
    let actions = minutes["actions"].as_array().unwrap().iter();
    actions.map(|action| (action["text"].as_str().unwrap(), action["done"] == true)).collect()
}

#[tokio::test]
async fn a_members_tick_outlasts_the_owners_edit_a_restored_revision_and_regenerating() {
    let server = Server::start().await;
    let [owner, member] = team(&server, Role::Member).await;
    let path = format!("{}/minutes", server.finished(&owner).await.meeting);
    let first = owner.get(&path).await.expect(200);
    let heard = first["actions"][0]["text"].as_str().unwrap();
    let mut edit = based_on(1, &first);
    edit["actions"] = json!([{ "text": "Ask legal", "rows": [] }, first["actions"][0]]);

    let tick = json!({ "revision": 1, "done": true });
    member.put(&format!("{path}/actions/0"), tick).await.expect(200);
    let second = owner.put(&path, edit.clone()).await.expect(200);
    assert_eq!(boxes(&second), [("Ask legal", false), (heard, true)]);
    assert_eq!(owner.put(&path, edit).await.expect(200), second, "a retry");

    owner.post(&format!("{path}/regenerate"), json!({})).await.expect(200);
    let mut meanwhile = based_on(2, &second);
    meanwhile["title"] = "The job would replace this".into();
    owner.put(&path, meanwhile).await.refused(409, "not_finished");
    server.settle().await;
    let third = owner.get(&path).await.expect(200);
    assert_eq!(third["revision"], 3);
    assert_eq!(boxes(&third), [(heard, true), ("Ask legal", false)]);

    let tick = json!({ "revision": 3, "done": true });
    member.put(&format!("{path}/actions/1"), tick).await.expect(200);
    let restored = owner.put(&path, based_on(3, &second)).await.expect(200);
    assert_eq!(boxes(&restored), [("Ask legal", true), (heard, true)]);
}

#[tokio::test]
async fn two_owners_settings_are_merged_and_a_clash_changes_nothing() {
    let server = Server::start().await;
    let [first, second] = team(&server, Role::Owner).await;
    let path = first.workspace();
    let base = json!({ "language": "auto", "vocabulary": [], "keep_audio_days": 0 });
    let change =
        json!({ "language": "ko", "vocabulary": ["이음"], "keep_audio_days": 30, "base": base });
    first.patch(&path, change).await.expect(200);

    let change = json!({ "language": "auto", "vocabulary": ["Acme"], "base": base });
    let merged = second.patch(&path, change).await.expect(200);
    assert_eq!(
        [&merged["language"], &merged["vocabulary"]],
        [&json!("ko"), &json!(["Acme", "이음"])]
    );

    let change = json!({ "name": "Sales", "keep_audio_days": 7, "base": base });
    second.patch(&path, change).await.refused(409, "changed_meanwhile");
    assert_eq!(second.get(&path).await.json, merged);
}

#[tokio::test]
async fn a_title_a_note_and_a_webhook_are_not_saved_over_a_change_that_the_writer_missed() {
    // Nothing is sent to it: no minutes are written here.
    let origin = listen(axum::Router::new()).await;
    let options = Options { webhook_origins: vec![origin.parse().unwrap()], ..Options::default() };
    let server = Server::start_as(Setup { options, ..Setup::default() }).await;
    let person = server.person().await;
    let meeting = new_meeting();
    let note = format!("{meeting}/notes/{}", Uuid::new_v4());
    person.put(&meeting, json!({})).await.expect(201);
    person.put(&note, json!({ "text": "" })).await.expect(201);

    let webhook = format!("{}/webhook", person.workspace());
    let [theirs, mine] = ["theirs", "mine"].map(|name| format!("{origin}/{name}"));
    for (method, path, field, read, at) in [
        ("PATCH", &meeting, "title", &meeting, "/title"),
        ("PATCH", &note, "text", &format!("{meeting}/notes"), "/notes/0/text"),
        ("PUT", &webhook, "url", &webhook, "/webhook/url"),
    ] {
        let save = async |base: &str, wanted: &str| {
            let body = json!({ (field): wanted, (format!("base_{field}")): base });
            person.send(method, path, body.to_string()).await
        };
        let stored = async || person.get(read).await.json.pointer(at).unwrap().clone();
        for _retry in 0..2 {
            assert!(save("", &theirs).await.status < 300, "{field}");
        }
        save("", &mine).await.refused(409, "changed_meanwhile");
        assert_eq!(stored().await, theirs);
        save(&theirs, &mine).await;
        assert_eq!(stored().await, mine);
    }
}
