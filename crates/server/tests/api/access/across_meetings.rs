//! What reads many meetings at once: the list of actions, and every MCP tool.

use super::*;
use crate::mcp::{call, rpc};

/// For the list and then for each tool: whether the scene's meeting shows. Where it does not, the
/// answer must be that of a person who has no meetings, so no count or error can tell of it either.
async fn sees(scene: &Scene, person: &Client, newcomer: &Client) -> Vec<bool> {
    let answers = async |person: &Client| {
        let mut answers = vec![person.get("/api/v1/actions").await.expect(200)];
        for tool in rpc(person, "tools/list", json!({})).await["tools"].as_array().unwrap() {
            let name = tool["name"].as_str().unwrap();
            let arguments = match name {
                "list_meetings" | "list_actions" => json!({}),
                "search" => json!({ "query": "secret" }),
                "read_minutes" | "read_transcript" => json!({ "meeting_id": id(&scene.meeting) }),
                _ => panic!("`{name}` is not in this walk"),
            };
            answers.push(call(person, name, arguments).await);
        }
        answers
    };
    let shows = |(answer, blank): (Value, Value)| {
        let shows = answer.to_string().contains("secret");
        assert!(shows || answer == blank, "{answer}");
        shows
    };
    answers(person).await.into_iter().zip(answers(newcomer).await).map(shows).collect()
}

#[tokio::test]
async fn a_private_deleted_or_other_workspaces_meeting_reaches_no_list_and_no_tool() {
    let server = Server::start().await;
    let (scene, newcomer) = (Scene::new(&server).await, server.person().await);
    let owner = &scene.people[Owner as usize];
    let seen_from = async |least: Option<Who>| {
        for who in [Stranger, Removed, Member, WorkspaceOwner, Owner] {
            let seen = sees(&scene, &scene.people[who as usize], &newcomer).await;
            assert_eq!(seen, [least.is_some_and(|least| who >= least); 6], "{who:?}");
        }
    };
    seen_from(Some(Member)).await;
    let elsewhere = Uuid::new_v4();
    owner.put(&format!("/api/v1/workspaces/{elsewhere}"), json!({ "name": "x" })).await.expect(201);
    for (to, least) in [(json!(elsewhere), Owner), (json!(id(&scene.workspace)), Member)] {
        owner.patch(&scene.meeting, json!({ "workspace_id": to })).await.expect(200);
        seen_from(Some(least)).await;
    }
    owner.patch(&scene.meeting, json!({ "private": true })).await.expect(200);
    seen_from(Some(Owner)).await;
    owner.delete(&scene.meeting).await.expect(204);
    seen_from(None).await;
    assert_eq!(ieum_testkit::count(&server.scratch.url, "action_items").await, 0);
}
