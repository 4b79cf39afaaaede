//! The sweep for captures, meetings and uploads that nobody came back to.

use std::time::Duration;

use super::reservations;
use crate::{App, change::Change, error::Result, operations::status};

/// Never returns. It waits before the first sweep too: after an outage of the server, the
/// windows that kept recording need a moment to be heard from.
pub async fn sweep_every(app: &App, period: Duration) {
    loop {
        tokio::time::sleep(period).await;
        if let Some(free_bytes) = status::low_disk(app) {
            tracing::warn!(
                free_bytes,
                "the disk is nearly full; once it is, audio waits in browsers"
            );
        }
        if let Err(error) = sweep(app).await {
            tracing::warn!(%error, "the sweep failed and will run again");
        }
    }
}

/// Safe to run from several processes at once.
pub async fn sweep(app: &App) -> Result<()> {
    let tx = app.db.write().await?;
    let clock = tx.clock().await?;
    let silent_since = clock - app.durations.interrupt_after_ms;
    let idle = tx.idle_meetings(silent_since, clock - app.durations.paused_retention_ms).await?;
    tx.remove_expired_credentials(clock).await?;
    tx.remove_expired_attempts(clock).await?;
    tx.commit().await?;

    for id in idle {
        // The rule looks again under the lock, so a Resume that got in first wins.
        let mut change = Change::lock(app, id).await?;
        change.meeting.sweep(change.clock, &app.durations);
        change.commit().await?;
    }
    reservations::cancel_abandoned_reservations(app).await
}
