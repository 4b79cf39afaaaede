//! The list of actions over HTTP.

use axum::{Json, extract::State};
use ieum_core::{MeetingId, MinutesItem, Timestamp, WorkspaceId};
use ieum_store::{ActionFilter, ListedAction};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions;
use crate::{
    App,
    error::{Rejection, Result},
    http::{
        caller::Caller,
        extract::{Limit, Query},
    },
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichActions {
    /// `me`, or a member's id. Everybody's, if not given.
    owner: Option<String>,
    /// Both open and done ones, if not given.
    done: Option<bool>,
    /// All of the caller's, if not given.
    workspace_id: Option<WorkspaceId>,
    /// For `overdue`: a name such as `Asia/Seoul`, or an offset. The caller's, if not given.
    #[param(max_length = 100)]
    time_zone: Option<String>,
    /// The `next` of the page before.
    after: Option<String>,
    /// 50 if not given.
    limit: Option<Limit>,
}

#[derive(Serialize, ToSchema)]
pub struct ActionList {
    actions: Vec<ActionItem>,
    #[schema(required)]
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ActionItem {
    #[serde(flatten)]
    item: MinutesItem,
    /// It is open, and its `due_date` is before today.
    overdue: bool,
    meeting_id: MeetingId,
    /// Of the meeting's current minutes. A tick names it.
    revision: i32,
    /// Its place among their actions, from 0.
    index: i32,
    /// The meeting's.
    title: String,
    workspace_id: WorkspaceId,
    held_at: Timestamp,
    #[schema(required)]
    held_on: Option<String>,
}

/// The actions of the meetings that the caller may see, by due date. Undated ones come last.
#[utoipa::path(get, path = "/api/v1/actions", params(WhichActions), responses((status = OK, body = ActionList)))]
pub async fn list_actions(
    State(app): State<App>,
    Caller(caller): Caller,
    Query(which): Query<WhichActions>,
) -> Result<Json<ActionList>> {
    let Limit(limit) = which.limit.unwrap_or(Limit(50));
    let owner = which.owner.map(|owner| if owner == "me" { Ok(caller) } else { owner.parse() });
    let unknown = |_| Rejection::field("owner", "`owner` is `me`, or a member's id.");
    let owner = owner.transpose().map_err(unknown)?;
    let filter = ActionFilter { workspace: which.workspace_id, done: which.done, owner };
    let (zone, after) = (which.time_zone.as_deref(), which.after.as_deref());

    let found = actions::list(&app, caller, filter, zone, after, limit).await?;
    let show = |action: &ListedAction| ActionItem {
        item: action.item.clone(),
        overdue: found.is_overdue(action),
        meeting_id: action.key.meeting,
        revision: action.revision,
        index: action.key.place,
        title: action.title.clone(),
        workspace_id: action.workspace,
        held_at: action.key.held_at,
        held_on: action.held_on.clone(),
    };
    Ok(Json(ActionList {
        actions: found.actions.iter().map(show).collect(),
        next: found.actions.last().filter(|_| found.more).map(actions::cursor),
    }))
}
