//! What every stand-in for an OpenID Connect provider has.

use axum::{
    Router,
    http::{HeaderMap, header},
    routing::get,
};
use serde_json::{Value, json};

/// The discovery document, and no keys: ID tokens are signed with the client's secret. A test adds
/// `/token`, and `/person` for the user's profile.
pub fn identity_provider() -> Router {
    let answer = |body: Value| ([(header::CONTENT_TYPE, "application/json")], body.to_string());
    let discovery = async move |headers: HeaderMap| {
        let issuer = format!("http://{}", headers["host"].to_str().unwrap());
        answer(json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "userinfo_endpoint": format!("{issuer}/person"),
            "jwks_uri": format!("{issuer}/keys"),
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["HS256"],
        }))
    };
    Router::new()
        .route("/.well-known/openid-configuration", get(discovery))
        .route("/keys", get(async move || answer(json!({"keys": []}))))
}
