//! One task for each meeting that has viewers on this node, which turns notices into their events.
//!
//! Before each event it reads the meeting and everybody's access again, once for all viewers. So
//! nobody hears of a change that was made after they lost access, whichever node took it away.

use std::{collections::HashSet, time::Duration};

use ieum_core::{Cursor, Layout, MeetingId, Right};
use ieum_store::{Notice, Read, Subscription};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::streams::{MeetingEvent, MeetingPart, Viewer};
use crate::{
    App,
    change::Snapshot,
    error::{Rejection, Result},
    meetings::view,
};

/// Changes that follow each other more closely share an event, so that pages fetch no more often.
const BETWEEN_EVENTS: Duration = Duration::from_millis(400);
/// Bounds the reads for a meeting whose changes are of no interest to viewers.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// Every viewer answers an event with a request. All at once, those would queue ahead of chunks.
const BETWEEN_VIEWERS: Duration = Duration::from_millis(2);

/// What viewers can see of a meeting, to tell by whether it has changed.
struct Shown {
    meeting: view::Meeting,
    /// The cursor of a reader who has every row.
    rows: String,
}

/// Announces whatever changes after `snapshot`, until the last viewer has left.
pub fn start(app: &App, id: MeetingId, snapshot: &Snapshot) {
    let (app, notices, shown) = (app.clone(), app.db.subscribe(id), Shown::of(app, snapshot));
    tokio::spawn(async move {
        if let Err(error) = run(&app, id, notices, shown).await {
            // Access cannot be checked now. Viewers poll until they can open a new stream.
            tracing::warn!(%error, meeting = %id, "closing a meeting's event streams");
            app.streams.forget(id);
        }
    });
}

async fn run(app: &App, id: MeetingId, notices: Subscription, mut shown: Shown) -> Result<()> {
    loop {
        // Some changes come with no notice: a lease that lapses, a login that ends, or a commit of a
        // process that cannot reach this one. They are found as soon as a page's poll would.
        let notices =
            timeout(app.durations.poll_ms.duration(), notices.next()).await.unwrap_or_default();
        let tx = app.db.read().await?;
        let meeting = tx.meeting(id).await?.ok_or(Rejection::NotFound)?;
        let snapshot = Snapshot::of(&tx, meeting).await?;
        // Taken after the snapshot, so that whoever joins later fetches all that it holds.
        let Some(viewers) = app.streams.viewers_or_forget(id) else { return Ok(()) };
        let (allowed, denied) = split_by_access(&tx, &snapshot, viewers).await?;
        drop(tx);
        denied.into_iter().for_each(|viewer| app.streams.close(id, &viewer));

        let now = Shown::of(app, &snapshot);
        let changed = changed_parts(id, &shown, &now, &notices);
        shown = now;
        if changed.is_empty() {
            sleep(BETWEEN_LOOKS).await;
        } else {
            tokio::join!(tell(app, id, &allowed, MeetingEvent { changed }), sleep(BETWEEN_EVENTS));
        }
    }
}

/// Those who may still view the meeting, and those who may not.
async fn split_by_access(
    tx: &Read,
    Snapshot { meeting, .. }: &Snapshot,
    viewers: Vec<Viewer>,
) -> Result<(Vec<Viewer>, Vec<Viewer>)> {
    let users = Vec::from_iter(viewers.iter().map(|viewer| viewer.user));
    let credentials = Vec::from_iter(viewers.iter().map(|viewer| viewer.credential));
    let roles = tx.roles(&users, meeting.workspace()).await?;
    let live = tx.live_credentials(&users, &credentials).await?;
    Ok(viewers.into_iter().partition(|Viewer { user, credential, .. }| {
        live.contains(credential)
            && meeting.allows(*user, roles.get(user).copied(), Right::View).is_ok()
    }))
}

fn changed_parts(
    id: MeetingId,
    before: &Shown,
    now: &Shown,
    notices: &HashSet<Notice>,
) -> Vec<MeetingPart> {
    let has_changed = |part: &MeetingPart| match part {
        MeetingPart::Rows => before.rows != now.rows,
        MeetingPart::Meeting => before.meeting != now.meeting,
        MeetingPart::Minutes => notices.contains(&Notice::Minutes(id)),
        MeetingPart::Notes => notices.contains(&Notice::Notes(id)),
    };
    MeetingPart::ALL.into_iter().filter(has_changed).collect()
}

async fn tell(app: &App, id: MeetingId, viewers: &[Viewer], event: MeetingEvent) {
    let mut due = Instant::now();
    for viewer in viewers {
        sleep_until(due).await;
        due += BETWEEN_VIEWERS;
        if !viewer.send(event.clone()) {
            app.streams.close(id, viewer);
        }
    }
}

impl Shown {
    fn of(app: &App, snapshot: &Snapshot) -> Self {
        let layout = Layout::of(&snapshot.meeting, &app.durations);
        let rows = layout.changes(&Cursor::default(), &[], Vec::new()).cursor;
        Self { meeting: view::show(app, snapshot).0, rows }
    }
}
