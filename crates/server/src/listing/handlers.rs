//! The list of meetings over HTTP.

use axum::{Json, extract::State};
use ieum_core::{Minutes, WorkspaceId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::actions::{self, Wanted};
use crate::{
    App,
    change::Snapshot,
    error::Result,
    http::{
        caller::Caller,
        extract::{Limit, Path, Query},
        paths::WorkspacePath,
    },
    meetings::view::{Meeting, show},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// The `next` of the page before.
    after: Option<String>,
    /// 30 if not given.
    limit: Option<Limit>,
    /// All of the caller's, if not given.
    workspace_id: Option<WorkspaceId>,
    /// In any case of letters.
    #[param(max_length = 200)]
    tag: Option<String>,
    /// The whole name, or the account's id, of the recorder or of a speaker.
    #[param(max_length = 200)]
    person: Option<String>,
    /// The first day, as `YYYY-MM-DD`.
    from: Option<String>,
    /// The last day.
    to: Option<String>,
    /// Of those days. The caller's, if not given, or else UTC.
    #[param(max_length = 100)]
    time_zone: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct MeetingList {
    meetings: Vec<ListedMeeting>,
    #[schema(required)]
    next: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct ListedMeeting {
    #[serde(flatten)]
    meeting: Meeting,
    preview: Preview,
}

/// What a row of the list tells of a meeting's contents.
#[derive(Serialize, ToSchema)]
struct Preview {
    /// The speakers who have a name.
    attendees: Vec<String>,
    open_actions: usize,
    /// The first item of the minutes that stands and is not doubted.
    #[schema(required)]
    first_line: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Filters {
    /// The most used first.
    tags: Vec<String>,
    /// The names of recorders and speakers.
    people: Vec<String>,
}

/// The meetings of the caller's workspaces, newest first by `held_at`.
#[utoipa::path(get, path = "/api/v1/meetings", params(Page), responses((status = OK, body = MeetingList)))]
pub async fn list_meetings(
    State(app): State<App>,
    Caller(caller): Caller,
    Query(page): Query<Page>,
) -> Result<Json<MeetingList>> {
    let Page { after, limit, workspace_id, tag, person, from, to, time_zone } = page;
    let Limit(limit) = limit.unwrap_or(Limit(30));
    let wanted = Wanted { workspace: workspace_id, tag, person, from, to, time_zone };

    let found = actions::list(&app, caller, wanted, after.as_deref(), limit as u64 + 1).await?;
    let last = found.get(limit).map(|_| &found[limit - 1].0.meeting);
    let row = |(snapshot, minutes): &(Snapshot, Option<Minutes>)| ListedMeeting {
        meeting: show(&app, snapshot).0,
        preview: Preview {
            attendees: snapshot.meeting.speakers().filter_map(|it| it.name.clone()).collect(),
            open_actions: minutes.as_ref().map_or(0, Minutes::open_action_count),
            first_line: minutes.as_ref().and_then(Minutes::first_line).map(str::to_owned),
        },
    };
    Ok(Json(MeetingList {
        meetings: found.iter().take(limit).map(row).collect(),
        next: last.map(actions::cursor),
    }))
}

/// The tags and people of those of a workspace's meetings that the caller sees.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/filters", params(WorkspacePath), responses((status = OK, body = Filters)))]
pub async fn list_filters(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<Filters>> {
    let (tags, people) = actions::filters(&app, caller, path.workspace).await?;
    Ok(Json(Filters { tags, people }))
}
