//! Workspaces, their preferences and their members.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{Preferences, Role, Template, UserId, WorkspaceId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    actions::{self, Settings},
    members,
};
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::{FlatInput, Input, LanguageChoice, Path},
        paths::WorkspacePath,
        responses::status_of,
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct MemberPath {
    pub workspace: WorkspaceId,
    pub user: UserId,
}

#[derive(Deserialize, ToSchema)]
pub struct CreateWorkspace {
    #[schema(min_length = 1, max_length = 200)]
    name: String,
}

#[derive(Deserialize, ToSchema)]
pub struct ChangeWorkspace {
    #[serde(flatten)]
    wanted: WorkspaceFields,
    /// The same fields as they were read. What somebody else changed since then is kept.
    base: Option<WorkspaceFields>,
}

#[derive(Deserialize, ToSchema)]
pub struct WorkspaceFields {
    #[schema(min_length = 1, max_length = 200)]
    name: Option<String>,
    #[schema(maximum = 3650)]
    keep_audio_days: Option<u32>,
    /// Audio that is kept already stays as it is.
    lossless_audio: Option<bool>,
    template: Option<Template>,
    language: Option<LanguageChoice>,
    #[schema(max_items = 100)]
    vocabulary: Option<Vec<String>>,
    /// Turning it off also deletes the voiceprints of the workspace's meetings.
    label_speakers: Option<bool>,
    remember_voices: Option<bool>,
    members_edit: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Workspace {
    id: WorkspaceId,
    name: String,
    /// The caller's.
    role: Role,
    #[serde(flatten)]
    preferences: Preferences,
}

#[derive(Deserialize, ToSchema)]
pub struct ChangeMember {
    role: Role,
}

#[derive(Serialize, ToSchema)]
pub struct MemberList {
    members: Vec<Member>,
}

#[derive(Serialize, ToSchema)]
struct Member {
    id: UserId,
    email: String,
    #[schema(required)]
    name: Option<String>,
    role: Role,
}

/// Create a workspace, with the caller as its owner.
#[utoipa::path(put, path = "/api/v1/workspaces/{workspace}", params(WorkspacePath), request_body = CreateWorkspace,
    responses((status = CREATED, body = Workspace), (status = OK, body = Workspace, description = "It exists already.")))]
pub async fn create_workspace(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
    Input(body): Input<CreateWorkspace>,
) -> Result<(StatusCode, Json<Workspace>)> {
    let (written, workspace, role) =
        actions::create(&app, caller, path.workspace, body.name).await?;
    Ok((status_of(written), Json(show((workspace, role)))))
}

/// A workspace and its preferences.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}", params(WorkspacePath), responses((status = OK, body = Workspace)))]
pub async fn get_workspace(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<Workspace>> {
    Ok(Json(show(actions::get(&app, caller, path.workspace).await?)))
}

/// Change a workspace's name or preferences. For its owners.
#[utoipa::path(patch, path = "/api/v1/workspaces/{workspace}", params(WorkspacePath), request_body = ChangeWorkspace,
    responses((status = OK, body = Workspace)))]
pub async fn change_workspace(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
    FlatInput(body, _): FlatInput<ChangeWorkspace, WorkspaceFields>,
) -> Result<Json<Workspace>> {
    let base = body.base.map(Settings::from).unwrap_or_default();
    let changed = actions::edit(&app, caller, path.workspace, base, body.wanted.into()).await?;
    Ok(Json(show((changed, Role::Owner))))
}

/// Delete a workspace that has no meetings; 409 `workspace_not_empty` while it has. For its owners.
#[utoipa::path(delete, path = "/api/v1/workspaces/{workspace}", params(WorkspacePath), responses((status = NO_CONTENT)))]
pub async fn delete_workspace(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<StatusCode> {
    actions::delete(&app, caller, path.workspace).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A workspace's members.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/members", params(WorkspacePath), responses((status = OK, body = MemberList)))]
pub async fn list_members(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<MemberList>> {
    let members = members::list(&app, caller, path.workspace).await?.into_iter();
    let members =
        members.map(|it| Member { id: it.user, email: it.email, name: it.name, role: it.role });
    Ok(Json(MemberList { members: members.collect() }))
}

/// Change a member's role. For owners; the last one cannot step down.
#[utoipa::path(patch, path = "/api/v1/workspaces/{workspace}/members/{user}", params(MemberPath), request_body = ChangeMember,
    responses((status = NO_CONTENT)))]
pub async fn change_member(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MemberPath>,
    Input(body): Input<ChangeMember>,
) -> Result<StatusCode> {
    members::set_role(&app, caller, path.workspace, path.user, body.role).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub fn show((workspace, role): (ieum_store::Workspace, Role)) -> Workspace {
    Workspace { id: workspace.id, name: workspace.name, role, preferences: workspace.preferences }
}

impl From<WorkspaceFields> for Settings {
    fn from(fields: WorkspaceFields) -> Self {
        Self {
            name: fields.name,
            keep_audio_days: fields.keep_audio_days,
            lossless_audio: fields.lossless_audio,
            template: fields.template,
            language: fields.language.map(|choice| choice.0),
            vocabulary: fields.vocabulary,
            label_speakers: fields.label_speakers,
            remember_voices: fields.remember_voices,
            members_edit: fields.members_edit,
        }
    }
}
