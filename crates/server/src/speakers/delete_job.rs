//! Deleting a meeting's voiceprints, once their time is over.

use ieum_core::{Claim, Task};

use crate::{App, change::Change, error::Result};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let mut change = Change::finish_job(app, claim).await?;
    if change.meeting.is_due(Task::DeleteVoiceprints, change.clock, &app.durations) {
        change.tx.delete_voiceprints(claim.meeting).await?;
        change.meeting.voiceprints_deleted();
    }
    change.commit().await.map(drop)
}
