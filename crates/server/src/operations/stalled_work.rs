//! Work that has failed or is late, and trying it again.

use ieum_core::{Meeting, MeetingId, Millis, Right, Role, UserId, WorkspaceId};
use ieum_store::LateJob;

use crate::{
    App,
    change::{Change, Snapshot},
    error::Result,
    transcript::rows,
    workspaces::roles::require_role,
};

const LATE_AFTER: Millis = Millis::seconds(120);
const MOST_LISTED: u64 = 100;

pub struct StalledWork {
    pub failed: Vec<Snapshot>,
    pub late: Vec<(LateJob, Meeting)>,
}

pub async fn list(app: &App, caller: UserId, id: WorkspaceId) -> Result<StalledWork> {
    let tx = app.db.read().await?;
    require_role(&tx, caller, id, Role::Member).await?;
    let clock = tx.clock().await?;
    let failed = tx.failed_meetings(caller, id, MOST_LISTED).await?;
    let mut late = Vec::new();
    for job in tx.late_jobs(caller, id, clock - LATE_AFTER, MOST_LISTED).await? {
        late.extend(tx.meeting(job.meeting).await?.map(|meeting| (job, meeting)));
    }
    Ok(StalledWork { failed: Snapshot::of_all(&tx, failed).await?, late })
}

pub async fn retry(app: &App, caller: UserId, id: MeetingId) -> Result<Snapshot> {
    let mut change = Change::begin_as(app, caller, id, Right::Manage).await?;
    let rows = change.tx.speech(id, change.meeting.speech_discarded()).await?;
    for row in change.meeting.clear_for_retry(rows) {
        rows::save_row(&change.tx, &change.meeting, &row).await?;
    }
    change.meeting.retry();
    change.meeting.restart_final_wait(change.clock);
    change.tx.hurry_jobs(id).await?;
    change.commit_snapshot().await
}
