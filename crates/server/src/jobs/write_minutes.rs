//! Writing an ended meeting's minutes from its transcript.

use ieum_core::{Claim, Layout, Task};
use tokio::task::spawn_blocking;

use crate::{
    App,
    error::{Error, Result},
};

pub async fn run(app: &App, claim: &Claim) -> Result<()> {
    let tx = app.db.read().await?;
    let read = tx.meeting(claim.meeting).await?.ok_or(Error::NotFound)?;
    let speech = tx.speech(read.id, 0).await?;
    drop(tx);

    let minutes = if claim.is_exhausted() {
        None
    } else {
        let timeline = Layout::of(&read, &app.durations).timeline(speech);
        Some(spawn_blocking(move || ieum_minutes::excerpts(&timeline.rows)).await?)
    };

    let mut change = app.finish(claim).await?;
    // Audio may have come in meanwhile. Then these minutes are dropped, and the job is queued anew.
    let current = change.meeting.speech_count == read.speech_count
        && change.meeting.is_due(Task::WriteMinutes, change.clock, &app.durations);
    match minutes {
        _ if !current => {}
        Some(minutes) => {
            change.tx.add_minutes(read.id, &minutes).await?;
            change.meeting.minutes_written();
        }
        None => change.meeting.minutes_failed(),
    }
    change.commit().await.map(drop)
}
