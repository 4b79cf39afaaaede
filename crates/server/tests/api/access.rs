use ieum_core::{Checksum, WorkspaceId};
use serde_json::json;

use crate::harness::*;

/// Walks the API's own description, so a route that is added is checked as well.
#[tokio::test]
async fn members_read_a_meeting_only_its_owner_changes_it_and_strangers_see_nothing() {
    let server = Server::start().await;
    let (owner, member, stranger) =
        (server.person().await, server.person().await, server.person().await);
    let tx = server.db.write().await.unwrap();
    tx.add_member(WorkspaceId(owner.user.0), member.user).await.unwrap();
    tx.commit().await.unwrap();
    let Recording { meeting, capture } = owner.record().await;
    owner.chunk(&capture, 0, 0, &[0; 160]).await.expect(200);
    owner.end(&meeting).await;
    server.settle().await;
    owner.chunk(&capture, 1, 160, &[0; 160]).await.expect(200);
    let before = owner.get(&meeting).await.expect(200);

    // One body that every route finds well formed; its length is even, so it is audio too.
    let body = json!({ "title": "x", "device": "x", "started_ms_ago": 0, "reason": "paused", "start": 320, "bytes": 2, "sha256": Checksum([0; 32]) });
    let body = format!("{:400}", body.to_string());
    let query = format!("?start=320&sha256={}", Checksum::of(body.as_bytes()));
    let api = owner.get("/api/v1/openapi.json").await.expect(200);
    let routes =
        api["paths"].as_object().unwrap().iter().filter(|(path, _)| path.contains("{meeting}"));
    let mut walked = 0;
    for (route, methods) in routes {
        let path = route.replace("{meeting}", id(&meeting)).replace("{capture}", id(&capture));
        let path = path.replace("{seq}", "2") + &query;
        for method in methods.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            let status =
                async |client: &Client| client.send(&method, &path, body.clone()).await.status;
            let statuses =
                [status(&server.anonymous()).await, status(&stranger).await, status(&member).await];
            assert_eq!(
                statuses,
                [401, 404, if method == "GET" { 200 } else { 403 }],
                "{method} {route}"
            );
            walked += 1;
        }
    }
    assert!(walked >= 15);
    assert_eq!(owner.get(&meeting).await.json, before);
    assert_eq!(member.get("/api/v1/meetings").await.json["meetings"], json!([before]));
    assert_eq!(stranger.get("/api/v1/meetings").await.json["meetings"], json!([]));

    let elsewhere = json!({ "workspace_id": owner.user });
    stranger.put(&new_meeting(), elsewhere).await.refused(404, "not_found");
}
