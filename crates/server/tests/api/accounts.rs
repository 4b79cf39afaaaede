use ieum_server::{NewPassword, Options};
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
    ieum_server::add_user(&server.app, "a@example.com", PASSWORD.into()).await.unwrap();
    browser(server, &log_in(server, "a@example.com", PASSWORD).await)
}

#[tokio::test]
async fn the_setup_link_makes_one_account_and_survives_a_typing_error() {
    let server = Server::start().await;
    let (visitor, token) =
        (server.anonymous(), ieum_server::setup_token(&server.app).await.unwrap().unwrap());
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
    assert_eq!(ieum_server::setup_token(&server.app).await.unwrap(), None);
}

#[tokio::test]
async fn a_login_takes_the_password_and_the_address_as_a_phone_types_it() {
    let server = Server::start().await;
    ieum_server::add_user(&server.app, "a@example.com", PASSWORD.into()).await.unwrap();
    log_in(&server, "a@example.com", "another one").await.refused(401, "bad_credentials");
    log_in(&server, "b@example.com", PASSWORD).await.refused(401, "bad_credentials");
    let answer = log_in(&server, "A@example.com ", PASSWORD).await;
    assert!(
        cookie(&answer).contains("HttpOnly; SameSite=Lax") && !cookie(&answer).contains("Secure")
    );

    let browser = browser(&server, &answer);
    browser.get("/api/v1/me").await.expect(200);
    browser.delete("/api/v1/session").await.expect(204);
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
    let setup = format!("Bearer {}", ieum_server::setup_token(&server.app).await.unwrap().unwrap());
    let answer = server.anonymous().with("authorization", &setup).get("/api/v1/me").await;
    answer.refused(401, "unauthenticated");
}

#[tokio::test]
async fn a_new_password_ends_the_other_logins_and_a_reset_ends_all() {
    let server = Server::start().await;
    let here = logged_in(&server).await;
    let there = browser(&server, &log_in(&server, "a@example.com", PASSWORD).await);
    let change = async |current: &str| {
        here.put(
            "/api/v1/me/password",
            json!({ "current_password": current, "new_password": "a new one" }),
        )
        .await
    };
    change("a guess!").await.refused(403, "wrong_password");
    change(PASSWORD).await.expect(204);
    assert_eq!(
        [here.get("/api/v1/me").await.status, there.get("/api/v1/me").await.status],
        [200, 401]
    );
    log_in(&server, "a@example.com", PASSWORD).await.refused(401, "bad_credentials");

    let new = NewPassword { password: "the third one".into(), revoke_tokens: false };
    ieum_server::reset_password(&server.app, "a@example.com", new).await.unwrap();
    here.get("/api/v1/me").await.refused(401, "unauthenticated");
    log_in(&server, "a@example.com", "the third one").await.expect(200);
}

#[tokio::test]
async fn a_new_password_ends_the_api_tokens_when_asked_to() {
    let server = Server::start().await;
    let (person, other) = (logged_in(&server).await, server.person().await);
    let token = ieum_server::create_api_token(&server.app, "a@example.com").await.unwrap();
    let script = server.anonymous().with("authorization", &format!("Bearer {token}"));
    for (revoke, status) in [(false, 200), (true, 401)] {
        let body = json!({ "current_password": PASSWORD, "new_password": PASSWORD, "revoke_tokens": revoke });
        person.put("/api/v1/me/password", body).await.expect(204);
        script.get("/api/v1/me").await.expect(status);
    }
    other.get("/api/v1/me").await.expect(200);

    ieum_server::create_api_token(&server.app, "a@example.com").await.unwrap();
    for (revoke_tokens, left) in [(false, 1), (true, 0)] {
        let new = NewPassword { password: PASSWORD.into(), revoke_tokens };
        assert_eq!(
            ieum_server::reset_password(&server.app, "a@example.com", new).await.unwrap(),
            left
        );
    }
}

#[tokio::test]
async fn only_somebody_who_knows_their_password_can_disconnect_the_identity_provider() {
    const ISSUER: &str = "https://id.example.com";
    let server = Server::start().await;
    let (person, without_password) = (logged_in(&server).await, server.person().await);
    let id = person.get("/api/v1/me").await.json["id"].as_str().unwrap().parse().unwrap();
    let tx = server.db.write().await.unwrap();
    tx.add_identity(ISSUER, "one", id).await.unwrap();
    tx.add_identity(ISSUER, "two", without_password.user).await.unwrap();
    tx.commit().await.unwrap();
    let connected =
        async |user| server.db.read().await.unwrap().has_identity(ISSUER, user).await.unwrap();

    let path = "/api/v1/me/provider/disconnect";
    without_password.post(path, json!({ "password": "" })).await.refused(409, "no_password");
    person.post(path, json!({ "password": "a guess!" })).await.refused(403, "wrong_password");
    assert!(connected(id).await);
    person.post(path, json!({ "password": PASSWORD })).await.expect(204);
    assert_eq!([connected(id).await, connected(without_password.user).await], [false, true]);
}

#[tokio::test]
async fn a_person_sees_and_ends_their_own_logins_and_tokens_and_nobody_elses() {
    let server = Server::start().await;
    let (person, other) = (logged_in(&server).await, server.person().await);
    let made = person.post("/api/v1/me/tokens", json!({ "name": "script" })).await.expect(201);
    let bearer = format!("Bearer {}", made["token"].as_str().unwrap());
    let script = server.anonymous().with("authorization", &bearer);
    let listed = person.get("/api/v1/me/tokens").await.expect(200);
    assert_eq!(
        (&listed["keys"][0]["name"], &listed["keys"][0]["token"]),
        (&json!("script"), &json!(null))
    );
    let login = &person.get("/api/v1/me/logins").await.expect(200)["logins"][0];
    assert_eq!(login["current"], true);

    for (holder, kind, id) in [(&script, "tokens", &made["id"]), (&person, "logins", &login["id"])]
    {
        for (caller, status) in [(&other, 200), (&person, 401)] {
            caller.delete(&format!("/api/v1/me/{kind}/{}", id.as_str().unwrap())).await.expect(204);
            assert_eq!(holder.get("/api/v1/me").await.status, status);
        }
    }
}

#[tokio::test]
async fn guesses_are_limited_by_address_and_only_a_named_proxy_may_say_what_that_is() {
    let options =
        Options { trusted_proxies: vec!["127.0.0.2/32".parse().unwrap()], ..Options::default() };
    let server = Server::start_as(Setup { options, ..Setup::default() }).await;
    ieum_server::add_user(&server.app, "a@example.com", PASSWORD.into()).await.unwrap();
    let attempt = async |peer: &str, forwarded: &str, password: &str| {
        let visitor = server
            .anonymous()
            .from(peer)
            .with("x-forwarded-for", forwarded)
            .with("x-forwarded-proto", "https");
        visitor
            .post("/api/v1/session", json!({ "email": "a@example.com", "password": password }))
            .await
    };
    for guess in 0..10 {
        attempt("127.0.0.3", &format!("127.0.1.{guess}"), "a guess")
            .await
            .refused(401, "bad_credentials");
    }
    let stopped = attempt("127.0.0.3", "127.0.1.99", PASSWORD).await;
    assert_eq!(stopped.headers["retry-after"], "901");
    stopped.refused(429, "too_many_attempts");
    attempt("127.0.0.2", "127.0.0.4, 127.0.0.3", PASSWORD).await.refused(429, "too_many_attempts");
    assert!(cookie(&attempt("127.0.0.2", "127.0.0.4", PASSWORD).await).contains("Secure"));
    server.wait(900);
    assert!(!cookie(&attempt("127.0.0.3", "", PASSWORD).await).contains("Secure"));
}
