//! The first account, logging in and out, and the account of whoever is logged in.

use axum::{Json, extract::State, http::StatusCode};
use axum_extra::extract::cookie::{Cookie, CookieJar};
use ieum_core::UserId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    auth::{COOKIE, login_cookie},
    logins, users,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{FlatInput, Input},
        visitor::Visitor,
    },
    sign_in::identities,
    speakers::remembering,
    workspaces::handlers::{Workspace, show},
};

#[derive(Deserialize, ToSchema)]
pub struct NewAccount {
    /// From an invitation, or the link that `ieum serve` prints.
    pub token: String,
    pub email: String,
    #[schema(min_length = 8, max_length = 1024)]
    pub password: String,
    /// What colleagues see them as.
    #[schema(max_length = 100)]
    pub name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct FirstAccount {
    #[serde(flatten)]
    account: NewAccount,
    /// Without one, the workspace is named after the person.
    #[schema(max_length = 200)]
    workspace_name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub struct Login {
    email: String,
    password: String,
}

#[derive(Deserialize, ToSchema)]
pub struct ChangeMe {
    /// Empty, it takes the name away.
    #[schema(max_length = 100)]
    name: Option<String>,
    /// A name such as `Asia/Seoul`, or an offset such as `-05:00`.
    #[schema(max_length = 100)]
    time_zone: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Me {
    id: UserId,
    email: String,
    /// What colleagues see them as.
    #[schema(required)]
    name: Option<String>,
    /// Their new meetings are held in it, which tells what day "tomorrow" is.
    #[schema(required)]
    time_zone: Option<String>,
    /// Their voice is remembered, so that meetings name them.
    voice_remembered: bool,
    /// False for a person who only signs in through the identity provider.
    has_password: bool,
    /// They can sign in through the identity provider.
    provider_connected: bool,
    /// In the order in which they were joined.
    workspaces: Vec<Workspace>,
}

/// Create the first account, and log in to it.
#[utoipa::path(post, path = "/api/v1/setup", security(()), request_body = FirstAccount,
    responses((status = CREATED, body = Me)))]
pub async fn create_first_account(
    State(app): State<App>,
    visitor: Visitor,
    FlatInput(FirstAccount { account, workspace_name }, _): FlatInput<FirstAccount, NewAccount>,
) -> Result<(StatusCode, (CookieJar, Json<Me>))> {
    let NewAccount { token, email, password, name } = account;
    let (person, workspace) = (name.unwrap_or_default(), workspace_name.unwrap_or_default());
    let names = users::Names { person, workspace };
    let user = users::create_first(&app, &token, &email, password, &names).await?;
    Ok((StatusCode::CREATED, log_in(app, user, &visitor).await?))
}

/// Log in.
#[utoipa::path(post, path = "/api/v1/session", security(()), request_body = Login,
    responses((status = OK, body = Me)))]
pub async fn create_session(
    State(app): State<App>,
    visitor: Visitor,
    Input(login): Input<Login>,
) -> Result<(CookieJar, Json<Me>)> {
    let user = logins::check_password(&app, &login.email, login.password, visitor.address).await?;
    log_in(app, user, &visitor).await
}

/// Log out.
#[utoipa::path(delete, path = "/api/v1/session", security(()), responses((status = NO_CONTENT)))]
pub async fn delete_session(
    State(app): State<App>,
    cookies: CookieJar,
) -> Result<(StatusCode, CookieJar)> {
    if let Some(cookie) = cookies.get(COOKIE) {
        logins::log_out(&app, cookie.value()).await?;
    }
    Ok((StatusCode::NO_CONTENT, cookies.remove(Cookie::build(COOKIE).path("/"))))
}

/// The caller's account.
#[utoipa::path(get, path = "/api/v1/me", responses((status = OK, body = Me)))]
pub async fn get_me(State(app): State<App>, Caller(caller): Caller) -> Result<Json<Me>> {
    let (user, workspaces) = users::get(&app, caller).await?;
    let workspaces = workspaces.into_iter().map(show);
    Ok(Json(Me {
        id: user.id,
        has_password: !user.password_hash.is_empty(),
        provider_connected: identities::is_connected(&app, caller).await?,
        voice_remembered: remembering::is_remembered(&app, caller).await?,
        email: user.email,
        name: user.name,
        time_zone: user.time_zone,
        workspaces: workspaces.collect(),
    }))
}

/// Change what the caller is called, or their time zone.
#[utoipa::path(patch, path = "/api/v1/me", request_body = ChangeMe, responses((status = OK, body = Me)))]
pub async fn change_me(
    State(app): State<App>,
    Caller(caller): Caller,
    Input(body): Input<ChangeMe>,
) -> Result<Json<Me>> {
    users::edit(&app, caller, body.name.as_deref(), body.time_zone.as_deref()).await?;
    get_me(State(app), Caller(caller)).await
}

/// Starts a login, and answers with its cookie and the account.
pub async fn log_in(app: App, user: UserId, visitor: &Visitor) -> Result<(CookieJar, Json<Me>)> {
    let secret = logins::log_in(&app, user, &visitor.browser).await?;
    Ok((login_cookie(secret, visitor), get_me(State(app), Caller(user)).await?))
}
