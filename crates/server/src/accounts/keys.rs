//! API tokens, invitations and share links as the API shows them.

use axum::{Json, http::StatusCode};
use ieum_core::{CredentialId, Timestamp};
use ieum_store::Credential;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{credentials::Issued, scope::Scope};

/// An API token, invitation or share link, without its secret.
#[derive(Serialize, ToSchema)]
pub struct Key {
    id: CredentialId,
    name: String,
    created_at: Timestamp,
    #[schema(required)]
    expires_at: Option<Timestamp>,
    /// Of an API token.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    scope: Option<Scope>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedKey {
    #[serde(flatten)]
    key: Key,
    /// The secret. It is not stored, and cannot be shown again.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct KeyList {
    /// Newest first.
    keys: Vec<Key>,
}

/// The part of a link after its `#`.
#[derive(Deserialize, ToSchema)]
pub struct Link {
    pub token: String,
}

pub fn listed(credentials: Vec<Credential>) -> Json<KeyList> {
    Json(KeyList { keys: credentials.into_iter().map(key).collect() })
}

pub fn created(Issued { credential, secret }: Issued) -> (StatusCode, Json<IssuedKey>) {
    (StatusCode::CREATED, Json(IssuedKey { key: key(credential), token: secret }))
}

pub fn key(Credential { id, grant, name, created_at, expires_at, .. }: Credential) -> Key {
    Key { id, name, created_at, expires_at, scope: Scope::of(grant) }
}
