//! Deleting a meeting's audio, once it has its text and minutes or the meeting is deleted.

use ieum_core::Claim;

use crate::{App, error::Result};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let mut change = app.lock(claim.meeting).await?;
    let (began, retired) = (change.clock, change.meeting.retire_generation(change.clock));
    change.commit().await?;

    if retired.is_some() {
        // Going by the store's listing also finds what a crash left between a write and its commit.
        let mut keys = app.objects.list(claim.meeting).await?;
        keys.retain(|key| key.generation().is_some_and(|generation| Some(generation) <= retired));
        app.objects.delete(keys).await?;
    }

    let mut change = app.finish(claim).await?;
    if let Some(retired) = retired {
        let left = change.tx.forget_objects(claim.meeting, retired).await?;
        change.meeting.audio_deleted(began, left);
    }
    change.commit().await.map(drop)
}
