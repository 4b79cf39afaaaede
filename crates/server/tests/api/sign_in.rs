//! Signing in through a stand-in that gives the claims of particular identity providers.

use std::collections::HashMap;

use axum::{
    Form, Json, Router,
    http::{HeaderMap, StatusCode},
    routing::{get, post},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use ieum_server::{Options, Provider};
use ieum_testkit::services::identity_provider;
use reqwest::Url;
use serde_json::{Value, json};
use sha2::Sha256;

use crate::harness::{Answer, Client, Server, Setup, listen};

const SECRET: &str = "a secret for the tests";

struct Scene {
    server: Server,
    issuer: String,
}

/// A browser that is away at the provider.
struct Away {
    browser: Client,
    query: HashMap<String, String>,
}

/// The stand-in keeps nothing: a code spells out the answer to it, and an access token the person.
fn spell(value: &Value) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(value.to_string())
}

fn read(spelt: &str) -> Json<Value> {
    Json(serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(spelt).unwrap()).unwrap())
}

fn stand_in() -> Router {
    let token = async |Form(form): Form<HashMap<String, String>>| {
        let answer = read(&form["code"]);
        (if answer["error"].is_null() { StatusCode::OK } else { StatusCode::BAD_REQUEST }, answer)
    };
    let person = async |headers: HeaderMap| {
        read(&headers["authorization"].to_str().unwrap()["Bearer ".len()..])
    };
    identity_provider().route("/token", post(token)).route("/person", get(person))
}

impl Scene {
    async fn start(sign_up: bool) -> Self {
        let issuer = listen(stand_in()).await;
        let provider = Some(Provider {
            name: "SSO".into(),
            issuer: issuer.clone(),
            client_id: "ieum".into(),
            client_secret: Some(SECRET.into()),
            public_url: "http://127.0.0.1".parse().unwrap(),
            sign_up,
        });
        let options = Options { provider, ..Options::default() };
        Self { server: Server::start_as(Setup { options, ..Setup::default() }).await, issuer }
    }

    async fn begin(&self, invitation: Option<&str>) -> Away {
        let body = json!({"next": "/", "invitation": invitation});
        let answer = self.server.anonymous().post("/api/v1/oidc/begin", body).await;
        self.away(&answer, answer.json["url"].as_str().unwrap())
    }

    fn away(&self, answer: &Answer, url: &str) -> Away {
        let query = Url::parse(url).unwrap().query_pairs().into_owned().collect();
        Away { browser: self.with_cookies_of(answer), query }
    }

    fn with_cookies_of(&self, answer: &Answer) -> Client {
        let set = answer.headers.get_all("set-cookie").iter();
        let cookies = set.map(|cookie| cookie.to_str().unwrap().split(';').next().unwrap());
        self.server.anonymous().with("cookie", &Vec::from_iter(cookies).join("; "))
    }

    /// Comes back with an ID token that has these `claims`. `asked` is told only on request.
    async fn finish(&self, away: Away, claims: Value, mut asked: Value) -> Result<String, String> {
        let mut all =
            json!({"iss": self.issuer, "aud": "ieum", "iat": 0, "exp": 4_000_000_000_u64});
        all["nonce"] = json!(away.query["nonce"]);
        all.as_object_mut().unwrap().extend(claims.as_object().unwrap().clone());
        if !away.query["scope"].contains("profile") {
            all.as_object_mut().unwrap().remove("preferred_username");
        }
        let signed = format!("{}.{}", spell(&json!({"alg": "HS256"})), spell(&all));
        let mac = Hmac::<Sha256>::new_from_slice(SECRET.as_bytes()).unwrap().chain_update(&signed);
        let token =
            format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(mac.finalize().into_bytes()));
        asked["sub"] = claims["sub"].clone();
        let tokens =
            json!({"token_type": "Bearer", "access_token": spell(&asked), "id_token": token});
        self.outcome(away.come_back(&format!("code={}", spell(&tokens))).await).await
    }

    async fn sign_in(&self, invitation: Option<&str>, claims: Value) -> Result<String, String> {
        self.finish(self.begin(invitation).await, claims, json!({})).await
    }

    /// The address of whoever is now logged in, or the code of the refusal.
    async fn outcome(&self, answer: Answer) -> Result<String, String> {
        let me = self.with_cookies_of(&answer).get("/api/v1/me").await;
        match answer.headers["location"].to_str().unwrap().split_once("?sign_in_error=") {
            None => Ok(me.expect(200)["email"].as_str().unwrap().into()),
            Some((_, code)) => {
                me.refused(401, "unauthenticated");
                Err(code.into())
            }
        }
    }
}

impl Away {
    async fn come_back(&self, query: &str) -> Answer {
        let path = format!("/api/v1/oidc/callback?state={}&{query}", self.query["state"]);
        self.browser.get(&path).await
    }
}

#[tokio::test]
async fn the_people_of_authentik_zitadel_and_entra_sign_in() {
    let scene = Scene::start(true).await;
    let authentik = json!({"sub": "a", "email": "a@example.com", "email_verified": false});
    let zitadel = json!({"sub": "z", "aud": ["project", "ieum"], "azp": "ieum", "preferred_username": "z@id.test"});
    let entra = json!({"sub": "e", "preferred_username": "E@example.com"});
    for (claims, asked, email) in [
        (authentik, json!({}), "a@example.com"),
        (zitadel, json!({"email": "z@example.com"}), "z@example.com"),
        (entra, json!({}), "e@example.com"),
        // One who has an account needs no address.
        (json!({"sub": "a"}), json!({}), "a@example.com"),
    ] {
        assert_eq!(scene.finish(scene.begin(None).await, claims, asked).await, Ok(email.into()));
    }
}

#[tokio::test]
async fn an_address_opens_no_account_and_no_invitation() {
    let scene = Scene::start(false).await;
    let owner = scene.server.person().await;
    let taken = owner.get("/api/v1/me").await.expect(200)["email"].take();
    let invitations = format!("{}/invitations", owner.workspace());
    let invitation = owner.post(&invitations, json!({"name": "new@example.com", "days": 1})).await;
    let invitation = invitation.expect(201);
    let token = Some(invitation["token"].as_str().unwrap());

    for claims in [
        json!({"sub": "x", "email": taken, "email_verified": false}),
        json!({"sub": "x", "email": taken, "email_verified": true}),
        json!({"sub": "x", "preferred_username": taken}),
    ] {
        assert_eq!(scene.sign_in(token, claims).await, Err("email_taken".into()));
    }
    let claiming = |sub| json!({"sub": sub, "email": "new@example.com", "email_verified": false});
    assert_eq!(scene.sign_in(None, claiming("x")).await, Err("not_invited".into()));
    assert_eq!(scene.sign_in(token, claiming("invited")).await, Ok("new@example.com".into()));
    // Without an invitation that holds, a taken address is answered as a free one is.
    assert_eq!(scene.sign_in(None, claiming("x")).await, Err("not_invited".into()));
    assert_eq!(scene.sign_in(token, claiming("x")).await, Err("bad_invitation".into()));
    let other = json!({"sub": "x", "email": "x@example.com"});
    assert_eq!(scene.sign_in(token, other).await, Err("bad_invitation".into()));
}

#[tokio::test]
async fn a_refusal_names_its_cause() {
    let scene = Scene::start(true).await;
    let for_others =
        |aud, azp| json!({"sub": "x", "email": "x@example.com", "aud": aud, "azp": azp});
    for (claims, code) in [
        (json!({"sub": "x", "email": "", "preferred_username": "x"}), "no_email"),
        (for_others(["other", "project"], "ieum"), "provider_mismatch"),
        (for_others(["other", "ieum"], "other"), "provider_mismatch"),
    ] {
        assert_eq!(scene.sign_in(None, claims).await, Err(code.into()));
    }
    let refused_code = |error| format!("code={}", spell(&json!({"error": error})));
    for (query, code) in [
        ("error=access_denied".into(), "sign_in_denied"),
        ("error=unauthorized_client".into(), "provider_mismatch"),
        ("error=temporarily_unavailable".into(), "unavailable"),
        (refused_code("invalid_client"), "provider_mismatch"),
        (refused_code("invalid_grant"), "sign_in_failed"),
    ] {
        let answer = scene.begin(None).await.come_back(&query).await;
        assert_eq!(scene.outcome(answer).await, Err(code.into()), "{query}");
    }
}

#[tokio::test]
async fn a_provider_that_refuses_the_profile_is_asked_once_more_without_it() {
    let scene = Scene::start(true).await;
    let answer = scene.begin(None).await.come_back("error=invalid_scope").await;
    let away = scene.away(&answer, answer.headers["location"].to_str().unwrap());
    assert_eq!(away.query["scope"], "openid email");

    let again = away.come_back("error=invalid_scope").await;
    assert_eq!(scene.outcome(again).await, Err("provider_mismatch".into()));
    let claims = json!({"sub": "a", "email": "a@example.com"});
    assert_eq!(scene.finish(away, claims, json!({})).await, Ok("a@example.com".into()));
}
