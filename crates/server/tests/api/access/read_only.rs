//! A read-only token on every route, held by somebody who may do everything.

use super::*;

/// They take a body, and change nothing.
const ASKING: [&str; 2] = ["ask", "suggest_replacement"];
/// They are asked with GET, and hand out a secret or have the person's own calendars fetched.
const WITHHELD: [&str; 3] = ["get_webhook", "list_calendars", "get_today"];

#[tokio::test]
async fn a_read_only_token_reads_and_is_refused_every_change_and_secret() {
    let server = Server::start().await;
    let api = server.anonymous().get("/api/v1/openapi.json").await.expect(200);
    let scene = Scene::new(&server).await;
    let reader = server.reader(&scene.people[Owner as usize]).await;
    let before = scene.snapshot().await;
    for (route, methods) in api["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (method, name) =
                (method.to_uppercase(), operation["operationId"].as_str().unwrap());
            let (open, allowed) = rule(name).unwrap_or_else(|| panic!("`{name}` has no rule"));
            let reads = (method == "GET" && !WITHHELD.contains(&name)) || ASKING.contains(&name);
            let answer = scene.send_as(&reader, &method, route).await;
            if reads || matches!(open, Public) {
                assert_eq!(answer.status, allowed, "list {method} {route} in accounts/scope.rs");
            } else {
                assert_eq!(answer.json["code"], "read_only", "{method} {route}");
                assert_eq!(answer.status, 403);
            }
        }
    }
    assert_eq!(scene.snapshot().await, before);
}

#[tokio::test]
async fn a_token_is_full_unless_asked_for_and_those_of_both_scopes_are_revoked_alike() {
    let server = Server::start().await;
    let person = server.person().await;
    let (path, reader) = ("/api/v1/me/tokens", server.reader(&person).await);
    person.post(path, json!({ "scope": "write" })).await.refused(422, "invalid_request");
    server.wait(1);
    assert_eq!(person.post(path, json!({ "name": "x" })).await.expect(201)["scope"], "full");

    let listed = reader.get(path).await.expect(200);
    let read = listed["keys"].as_array().unwrap().iter().filter(|key| key["scope"] == "read");
    let [read] = Vec::from_iter(read)[..] else { panic!("{listed}") };
    person.delete(&format!("{path}/{}", read["id"].as_str().unwrap())).await.expect(204);
    reader.get(path).await.refused(401, "unauthenticated");

    let reader = server.reader(&person).await;
    let email = person.get("/api/v1/me").await.expect(200)["email"].take();
    let new = ieum_server::NewPassword { password: "long enough".into(), revoke_tokens: true };
    ieum_server::reset_password(&server.app, email.as_str().unwrap(), new).await.unwrap();
    reader.get(path).await.refused(401, "unauthenticated");
}
