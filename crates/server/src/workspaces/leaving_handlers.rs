//! Leaving a workspace, and the private meetings that people have left in it.

use axum::{Json, extract::State, http::StatusCode};
use ieum_core::{Person, UserId, WorkspaceId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    handlers::MemberPath,
    leaving::{self, Parting},
};
use crate::{
    App,
    error::{Rejection, Result},
    http::{
        caller::Caller,
        extract::{Path, Query},
        paths::WorkspacePath,
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Leave {
    /// Only for somebody who leaves by themselves. `keep`, if not given.
    #[param(inline)]
    private_meetings: Option<PrivateMeetings>,
    /// With `move`: another of their workspaces.
    move_to: Option<WorkspaceId>,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PrivateMeetings {
    #[default]
    Keep,
    Delete,
    Share,
    Move,
}

#[derive(Serialize, ToSchema)]
pub struct Removal {
    /// The owner who gets their shared meetings. Null for the last owner, who cannot leave.
    #[schema(required)]
    heir: Option<Person>,
    shared_meetings: usize,
    private_meetings: usize,
    /// Those of both kinds that are still being recorded or imported, which cannot go on.
    unfinished_meetings: usize,
    /// The links to their meetings, which are revoked.
    share_links: u64,
    /// The unused invitations, which are revoked when an owner goes.
    invitations: usize,
}

#[derive(Serialize, ToSchema)]
pub struct FormerMemberList {
    former_members: Vec<FormerMember>,
}

#[derive(Serialize, ToSchema)]
struct FormerMember {
    id: UserId,
    email: String,
    #[schema(required)]
    name: Option<String>,
    private_meetings: i64,
}

/// What removing a member, or leaving, would do. It changes nothing.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/members/{user}/removal", params(MemberPath),
    responses((status = OK, body = Removal)))]
pub async fn preview_removal(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MemberPath>,
) -> Result<Json<Removal>> {
    let leaving::Removal { heir, meetings, share_links, invitations } =
        leaving::preview(&app, caller, path.workspace, path.user).await?;
    let private_meetings = meetings.iter().filter(|it| it.private).count();
    Ok(Json(Removal {
        heir,
        shared_meetings: meetings.len() - private_meetings,
        private_meetings,
        unfinished_meetings: meetings.iter().filter(|it| !it.ended).count(),
        share_links,
        invitations,
    }))
}

/// Remove a member, or leave. It takes effect at once, and their shared meetings pass to an owner.
#[utoipa::path(delete, path = "/api/v1/workspaces/{workspace}/members/{user}", params(MemberPath, Leave),
    responses((status = NO_CONTENT)))]
pub async fn remove_member(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MemberPath>,
    Query(leave): Query<Leave>,
) -> Result<StatusCode> {
    let parting = match (leave.private_meetings.unwrap_or_default(), leave.move_to) {
        (PrivateMeetings::Keep, None) => None,
        (PrivateMeetings::Delete, None) => Some(Parting::Delete),
        (PrivateMeetings::Share, None) => Some(Parting::Share),
        (PrivateMeetings::Move, Some(workspace)) => Some(Parting::Move(workspace)),
        _ => {
            let reason = "Give `move_to` with `private_meetings=move`, and only then.";
            return Err(Rejection::field("move_to", reason).into());
        }
    };
    leaving::remove(&app, caller, path.workspace, path.user, parting).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The people who have left private meetings behind, which nobody can read. For owners.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/former-members", params(WorkspacePath),
    responses((status = OK, body = FormerMemberList)))]
pub async fn list_former_members(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<FormerMemberList>> {
    let people = leaving::former_members(&app, caller, path.workspace).await?.into_iter();
    let people = people.map(|(user, private_meetings)| FormerMember {
        id: user.id,
        email: user.email,
        name: user.name,
        private_meetings,
    });
    Ok(Json(FormerMemberList { former_members: people.collect() }))
}

/// Delete the private meetings that a former member has left behind. For owners.
#[utoipa::path(delete, path = "/api/v1/workspaces/{workspace}/former-members/{user}/meetings", params(MemberPath),
    responses((status = NO_CONTENT)))]
pub async fn delete_left_meetings(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MemberPath>,
) -> Result<StatusCode> {
    leaving::delete_left_meetings(&app, caller, path.workspace, path.user).await?;
    Ok(StatusCode::NO_CONTENT)
}
