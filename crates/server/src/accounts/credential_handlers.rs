//! A person's own password, logins and API tokens.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{CredentialId, Timestamp};
use ieum_store::Grant;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    credentials,
    keys::{IssuedKey, KeyList, created, listed},
    logins::{self, LOGIN_LIFETIME, NewPassword},
    scope::Scope,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::{Caller, Using},
        extract::{Input, Path},
        visitor::Visitor,
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CredentialPath {
    pub id: CredentialId,
}

#[derive(Deserialize, ToSchema)]
pub struct ChangePassword {
    current_password: String,
    #[schema(min_length = 8, max_length = 1024)]
    new_password: String,
    /// Also revokes all of the caller's API tokens, which otherwise go on working.
    revoke_tokens: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
pub struct NewToken {
    /// To tell it by later.
    #[serde(default)]
    #[schema(max_length = 200)]
    name: String,
    /// `full` if not given.
    scope: Option<Scope>,
}

#[derive(Serialize, ToSchema)]
pub struct LoginList {
    logins: Vec<OwnLogin>,
}

#[derive(Serialize, ToSchema)]
struct OwnLogin {
    id: CredentialId,
    /// Its `User-Agent`.
    browser: String,
    created_at: Timestamp,
    /// To the hour.
    used_at: Timestamp,
    /// It made this request.
    current: bool,
}

/// Change the caller's password, and end their other logins.
#[utoipa::path(put, path = "/api/v1/me/password", request_body = ChangePassword, responses((status = NO_CONTENT)))]
pub async fn change_password(
    State(app): State<App>,
    (Caller(caller), Using(login)): (Caller, Using),
    visitor: Visitor,
    Input(body): Input<ChangePassword>,
) -> Result<StatusCode> {
    let new = NewPassword {
        password: body.new_password,
        revoke_tokens: body.revoke_tokens.unwrap_or_default(),
    };
    logins::change_password(&app, (caller, login), visitor.address, body.current_password, new)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The caller's logins.
#[utoipa::path(get, path = "/api/v1/me/logins", responses((status = OK, body = LoginList)))]
pub async fn list_logins(
    State(app): State<App>,
    Caller(caller): Caller,
    Using(using): Using,
) -> Result<Json<LoginList>> {
    let logins =
        credentials::list(&app, Grant::Login(caller)).await?.into_iter().map(|login| OwnLogin {
            id: login.id,
            browser: login.name,
            created_at: login.created_at,
            used_at: login.expires_at.map_or(login.created_at, |at| at - LOGIN_LIFETIME),
            current: login.id == using,
        });
    Ok(Json(LoginList { logins: logins.collect() }))
}

/// End one of the caller's logins.
#[utoipa::path(delete, path = "/api/v1/me/logins/{id}", params(CredentialPath), responses((status = NO_CONTENT)))]
pub async fn end_login(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CredentialPath>,
) -> Result<StatusCode> {
    credentials::revoke(&app, Grant::Login(caller), path.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The caller's API tokens.
#[utoipa::path(get, path = "/api/v1/me/tokens", responses((status = OK, body = KeyList)))]
pub async fn list_tokens(State(app): State<App>, Caller(caller): Caller) -> Result<Json<KeyList>> {
    credentials::list(&app, Grant::ApiToken(caller)).await.map(listed)
}

/// Make an API token, which can do all that the caller can, or only read.
#[utoipa::path(post, path = "/api/v1/me/tokens", request_body = NewToken, responses((status = CREATED, body = IssuedKey)))]
pub async fn create_token(
    State(app): State<App>,
    Caller(caller): Caller,
    Input(body): Input<NewToken>,
) -> Result<(StatusCode, Json<IssuedKey>)> {
    let grant = body.scope.unwrap_or_default().grant(caller);
    credentials::create(&app, grant, body.name, None).await.map(created)
}

/// Revoke one of the caller's API tokens.
#[utoipa::path(delete, path = "/api/v1/me/tokens/{id}", params(CredentialPath), responses((status = NO_CONTENT)))]
pub async fn revoke_token(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<CredentialPath>,
) -> Result<StatusCode> {
    credentials::revoke(&app, Grant::ApiToken(caller), path.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
