//! Work that has failed or is late, and a disk that is filling up.

use ieum_core::{Meeting, MeetingId, Millis, Right, Role, UserId, WorkspaceId};
use ieum_store::LateJob;

use super::{meetings::Seen, workspaces::require};
use crate::{App, error::Result};

const LATE_AFTER: Millis = Millis::seconds(120);
const MOST_LISTED: u64 = 100;
/// About four meetings of the longest kind.
const LOW_DISK_BYTES: u64 = 2_000_000_000;

pub struct Trouble {
    pub failed: Vec<Seen>,
    pub late: Vec<(LateJob, Meeting)>,
}

impl App {
    pub(crate) async fn trouble(&self, caller: UserId, id: WorkspaceId) -> Result<Trouble> {
        let tx = self.db.read().await?;
        require(&tx, caller, id, Role::Member).await?;
        let clock = tx.clock().await?;
        let failed = tx.failed_meetings(caller, id, MOST_LISTED).await?;
        let mut late = Vec::new();
        for job in tx.late_jobs(caller, id, clock - LATE_AFTER, MOST_LISTED).await? {
            late.extend(tx.meeting(job.meeting).await?.map(|meeting| (job, meeting)));
        }
        Ok(Trouble {
            failed: failed.into_iter().map(|meeting| Seen { meeting, clock }).collect(),
            late,
        })
    }

    pub(crate) async fn retry(&self, caller: UserId, id: MeetingId) -> Result<Seen> {
        let mut change = self.change_as(caller, id, Right::Manage).await?;
        let rows = change.tx.speech(id, change.meeting.speech_discarded).await?;
        for row in change.meeting.clear_for_retry(rows) {
            change.save_row(&row).await?;
        }
        change.meeting.retry();
        change.tx.hurry_jobs(id).await?;
        change.seen().await
    }

    /// The room that is left for audio, once that is little.
    pub fn low_disk(&self) -> Option<u64> {
        self.objects.free_bytes().filter(|&free| free < LOW_DISK_BYTES)
    }
}
