//! Invitations. Their tokens travel in bodies, so that they reach no proxy's log.

use axum::{Json, extract::State, http::StatusCode};
use axum_extra::extract::CookieJar;
use ieum_core::{CredentialId, WorkspaceId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions;
use crate::{
    App,
    accounts::{
        keys::{IssuedKey, KeyList, Link, created, listed},
        login_handlers::{Me, NewAccount, log_in},
    },
    error::Result,
    http::{
        caller::Caller,
        extract::{Input, Path},
        paths::WorkspacePath,
        visitor::Visitor,
    },
    workspaces::{
        self,
        handlers::{Workspace, show},
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct InvitationPath {
    workspace: WorkspaceId,
    id: CredentialId,
}

#[derive(Deserialize, ToSchema)]
pub struct Invite {
    /// Whom it is for, as a reminder.
    #[serde(default)]
    #[schema(max_length = 200)]
    name: String,
    /// How long it is valid; 7 if not given.
    #[schema(minimum = 1, maximum = 30)]
    days: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct Invitation {
    workspace_name: String,
}

/// Make a link, `/join#TOKEN`, that lets one person join. For owners.
#[utoipa::path(post, path = "/api/v1/workspaces/{workspace}/invitations", params(WorkspacePath), request_body = Invite,
    responses((status = CREATED, body = IssuedKey)))]
pub async fn create_invitation(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
    Input(body): Input<Invite>,
) -> Result<(StatusCode, Json<IssuedKey>)> {
    actions::create(&app, caller, path.workspace, body.name, body.days.unwrap_or(7))
        .await
        .map(created)
}

/// The invitations that can still be used. For owners.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/invitations", params(WorkspacePath), responses((status = OK, body = KeyList)))]
pub async fn list_invitations(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<KeyList>> {
    actions::list(&app, caller, path.workspace).await.map(listed)
}

/// Revoke an invitation. For owners.
#[utoipa::path(delete, path = "/api/v1/workspaces/{workspace}/invitations/{id}", params(InvitationPath), responses((status = NO_CONTENT)))]
pub async fn revoke_invitation(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<InvitationPath>,
) -> Result<StatusCode> {
    actions::revoke(&app, caller, path.workspace, path.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// See where an invitation leads, without using it.
#[utoipa::path(post, path = "/api/v1/invitations/preview", security(()), request_body = Link, responses((status = OK, body = Invitation)))]
pub async fn preview_invitation(
    State(app): State<App>,
    Input(link): Input<Link>,
) -> Result<Json<Invitation>> {
    Ok(Json(Invitation { workspace_name: actions::workspace_name(&app, &link.token).await? }))
}

/// Join a workspace with the caller's account.
#[utoipa::path(post, path = "/api/v1/invitations/accept", request_body = Link, responses((status = OK, body = Workspace)))]
pub async fn accept_invitation(
    State(app): State<App>,
    Caller(caller): Caller,
    Input(link): Input<Link>,
) -> Result<Json<Workspace>> {
    let joined = actions::accept(&app, caller, &link.token).await?;
    Ok(Json(show(workspaces::actions::get(&app, caller, joined).await?)))
}

/// Join a workspace with a new account, and log in to it.
#[utoipa::path(post, path = "/api/v1/invitations/sign-up", security(()), request_body = NewAccount, responses((status = CREATED, body = Me)))]
pub async fn sign_up(
    State(app): State<App>,
    visitor: Visitor,
    Input(account): Input<NewAccount>,
) -> Result<(StatusCode, (CookieJar, Json<Me>))> {
    let NewAccount { token, email, password, name } = account;
    let user = actions::sign_up(&app, &token, &email, password, &name.unwrap_or_default()).await?;
    Ok((StatusCode::CREATED, log_in(app, user, &visitor).await?))
}
