//! The first account, logging in and logging out.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use axum_extra::extract::cookie::{Cookie, CookieJar};
use ieum_core::{UserId, WorkspaceId};
use ieum_store::CredentialKind;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    auth::{COOKIE, Caller, login_cookie},
    extract::Input,
};
use crate::{App, error::Result};

#[derive(Deserialize, ToSchema)]
pub struct FirstAccount {
    /// From the link that `ieum serve` prints.
    token: String,
    email: String,
    #[schema(min_length = 8, max_length = 1024)]
    password: String,
}

#[derive(Deserialize, ToSchema)]
pub struct Login {
    email: String,
    password: String,
}

#[derive(Serialize, ToSchema)]
pub struct Me {
    id: UserId,
    email: String,
    workspaces: Vec<Workspace>,
}

#[derive(Serialize, ToSchema)]
pub struct Workspace {
    id: WorkspaceId,
    name: String,
}

/// Create the first account, and log in to it.
#[utoipa::path(post, path = "/api/v1/setup", security(()), request_body = FirstAccount,
    responses((status = CREATED, body = Me)))]
pub async fn create_first_account(
    State(app): State<App>,
    headers: HeaderMap,
    Input(account): Input<FirstAccount>,
) -> Result<(StatusCode, (CookieJar, Json<Me>))> {
    let user = app.set_up(&account.token, &account.email, account.password).await?;
    Ok((StatusCode::CREATED, log_in(app, user, &headers).await?))
}

/// Log in.
#[utoipa::path(post, path = "/api/v1/session", security(()), request_body = Login,
    responses((status = OK, body = Me)))]
pub async fn create_session(
    State(app): State<App>,
    headers: HeaderMap,
    Input(login): Input<Login>,
) -> Result<(CookieJar, Json<Me>)> {
    let user = app.check_password(&login.email, login.password).await?;
    log_in(app, user, &headers).await
}

/// Log out.
#[utoipa::path(delete, path = "/api/v1/session", security(()), responses((status = NO_CONTENT)))]
pub async fn delete_session(
    State(app): State<App>,
    cookies: CookieJar,
) -> Result<(StatusCode, CookieJar)> {
    if let Some(cookie) = cookies.get(COOKIE) {
        app.revoke(cookie.value()).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookies.remove(Cookie::build(COOKIE).path("/"))))
}

/// The caller's account.
#[utoipa::path(get, path = "/api/v1/me", responses((status = OK, body = Me)))]
pub async fn get_me(State(app): State<App>, Caller(caller): Caller) -> Result<Json<Me>> {
    let (user, workspaces) = app.account(caller).await?;
    let workspaces = workspaces.into_iter().map(|it| Workspace { id: it.id, name: it.name });
    Ok(Json(Me { id: user.id, email: user.email, workspaces: workspaces.collect() }))
}

async fn log_in(app: App, user: UserId, request: &HeaderMap) -> Result<(CookieJar, Json<Me>)> {
    let secret = app.grant(CredentialKind::Login, user).await?;
    Ok((login_cookie(secret, request), get_me(State(app), Caller(user)).await?))
}
