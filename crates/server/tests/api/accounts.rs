use serde_json::json;

use crate::harness::*;

const DAY: i64 = 24 * 3600;
const PASSWORD: &str = "긴 비밀번호 하나";

async fn log_in(server: &Server, email: &str, password: &str) -> Answer {
    server
        .anonymous()
        .post("/api/v1/session", json!({ "email": email, "password": password }))
        .await
}

fn cookie(answer: &Answer) -> &str {
    answer.headers["set-cookie"].to_str().unwrap()
}

fn browser(server: &Server, answer: &Answer) -> Client {
    server.anonymous().with("cookie", cookie(answer).split(';').next().unwrap())
}

async fn logged_in(server: &Server) -> Client {
    server.app.add_user("a@example.com", PASSWORD.into()).await.unwrap();
    browser(server, &log_in(server, "a@example.com", PASSWORD).await)
}

#[tokio::test]
async fn the_setup_link_makes_one_account_and_survives_a_typing_error() {
    let server = Server::start().await;
    let (visitor, token) = (server.anonymous(), server.app.setup_token().await.unwrap().unwrap());
    let set_up = async |token: &str, email: &str, password: &str| {
        visitor
            .post("/api/v1/setup", json!({ "token": token, "email": email, "password": password }))
            .await
    };
    assert_eq!(visitor.get("/api/v1/config").await.json["setup_needed"], true);
    set_up("guess", "a@example.com", PASSWORD).await.refused(403, "bad_setup_token");
    set_up(&token, "a@example.com", "short").await.refused(422, "invalid_request");
    set_up(&token, "example.com", PASSWORD).await.refused(422, "invalid_request");

    let created = set_up(&token, "a@example.com", PASSWORD).await;
    let me = browser(&server, &created).get("/api/v1/me").await.expect(200);
    assert_eq!(me, created.expect(201));
    set_up(&token, "b@example.com", PASSWORD).await.refused(403, "bad_setup_token");
    assert_eq!(visitor.get("/api/v1/config").await.json["setup_needed"], false);
    assert_eq!(server.app.setup_token().await.unwrap(), None);
}

#[tokio::test]
async fn a_login_takes_the_password_and_the_address_as_a_phone_types_it() {
    let server = Server::start().await;
    server.app.add_user("a@example.com", PASSWORD.into()).await.unwrap();
    log_in(&server, "a@example.com", "another one").await.refused(401, "bad_credentials");
    log_in(&server, "b@example.com", PASSWORD).await.refused(401, "bad_credentials");
    let answer = log_in(&server, "A@example.com ", PASSWORD).await;
    assert!(
        cookie(&answer).contains("HttpOnly; SameSite=Lax") && !cookie(&answer).contains("Secure")
    );

    let browser = browser(&server, &answer);
    browser.get("/api/v1/me").await.expect(200);
    browser.send("DELETE", "/api/v1/session", "").await.expect(204);
    browser.get("/api/v1/me").await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn a_login_in_use_renews_itself_and_an_idle_one_runs_out() {
    let server = Server::start().await;
    let browser = logged_in(&server).await.with("referer", "https://ieum.example.com/");
    for _ in 0..3 {
        server.wait(29 * DAY);
        let answer = browser.get("/api/v1/me").await;
        assert!(cookie(&answer).contains("Max-Age=2592000") && cookie(&answer).contains("Secure"));
        answer.expect(200);
    }
    server.wait(30 * DAY);
    browser.get("/api/v1/me").await.refused(401, "unauthenticated");
}

#[tokio::test]
async fn another_site_cannot_write_with_the_cookie() {
    let server = Server::start().await;
    let browser = logged_in(&server).await.with("host", "ieum.example.com");
    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://other.example.com"),
    ] {
        browser.with(header, value).put(&new_meeting(), json!({})).await.refused(403, "cross_site");
    }
    browser.with("sec-fetch-site", "same-origin").put(&new_meeting(), json!({})).await.expect(201);
}

#[tokio::test]
async fn an_outbox_is_not_sent_under_somebody_elses_login() {
    let server = Server::start().await;
    let (owner, other) = (server.person().await, server.person().await);
    let (named, meeting) = (owner.user.to_string(), new_meeting());
    other.with("ieum-user", &named).put(&meeting, json!({})).await.refused(401, "wrong_user");
    owner.with("ieum-user", &named).put(&meeting, json!({})).await.expect(201);
}

#[tokio::test]
async fn a_secret_works_only_as_what_it_was_issued_for() {
    let server = Server::start().await;
    let setup = format!("Bearer {}", server.app.setup_token().await.unwrap().unwrap());
    let answer = server.anonymous().with("authorization", &setup).get("/api/v1/me").await;
    answer.refused(401, "unauthenticated");
}
