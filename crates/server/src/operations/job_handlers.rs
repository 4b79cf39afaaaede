//! Failed and late work.

use axum::{Json, extract::State};
use ieum_core::{MeetingId, Queue, Timestamp, UserId};
use serde::Serialize;
use utoipa::ToSchema;

use super::stalled_work;
use crate::{
    App,
    error::Result,
    http::{
        caller::Caller,
        extract::Path,
        paths::{MeetingPath, WorkspacePath},
    },
    meetings::view::{Meeting, show},
};

/// At most 100 of each.
#[derive(Serialize, ToSchema)]
#[schema(as = Trouble)]
pub struct JobList {
    failed: Vec<Meeting>,
    /// Jobs that came due over two minutes ago, oldest first.
    late: Vec<LateJob>,
}

#[derive(Serialize, ToSchema)]
struct LateJob {
    meeting_id: MeetingId,
    title: String,
    owner_id: UserId,
    queue: Queue,
    due_since: Timestamp,
    attempts: i32,
}

/// A workspace's failed meetings and late jobs, as far as the caller may see them.
#[utoipa::path(get, path = "/api/v1/workspaces/{workspace}/jobs", params(WorkspacePath), responses((status = OK, body = JobList)))]
pub async fn list_jobs(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<WorkspacePath>,
) -> Result<Json<JobList>> {
    let stalled = stalled_work::list(&app, caller, path.workspace).await?;
    let late = stalled.late.into_iter().map(|(job, meeting)| LateJob {
        meeting_id: meeting.id(),
        title: meeting.title().to_owned(),
        owner_id: meeting.owner(),
        queue: job.queue,
        due_since: job.due_since,
        attempts: job.attempts,
    });
    let failed = stalled.failed.iter().map(|snapshot| show(&app, snapshot).0);
    Ok(Json(JobList { failed: failed.collect(), late: late.collect() }))
}

/// Try again now whatever has failed or is waiting to be retried.
#[utoipa::path(post, path = "/api/v1/meetings/{meeting}/retry", params(MeetingPath),
    responses((status = OK, body = Meeting)))]
pub async fn retry_meeting(
    State(app): State<App>,
    Caller(caller): Caller,
    Path(path): Path<MeetingPath>,
) -> Result<Json<Meeting>> {
    Ok(show(&app, &stalled_work::retry(&app, caller, path.meeting).await?))
}
