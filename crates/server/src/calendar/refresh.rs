//! Reads feeds again. Only those that somebody looks at are fetched, and the look does not wait.

use ieum_core::{FeedId, Millis, Timestamp, UserId};
use ieum_store::{Feed, Write};

use super::fetch::fetch;
use crate::{App, error::Result};

const REFRESH_AFTER: Millis = Millis::seconds(10 * 60);
/// Longer than a fetch and the wait for its turn. A process that died leaves its fetch under way.
const FETCH_ABANDONED_AFTER: Millis = Millis::seconds(4 * 60);

/// A person's feeds as they are stored, and the time. Old ones begin to be fetched again.
pub async fn current_feeds(app: &App, owner: UserId) -> Result<(Vec<Feed>, Timestamp)> {
    let tx = app.db.read().await?;
    let (feeds, clock) = (tx.feeds(owner).await?, tx.clock().await?);
    drop(tx);
    if !feeds.iter().any(|feed| is_due(feed, clock)) {
        return Ok((feeds, clock));
    }

    // Another page may have got there first, on this server or another.
    let tx = app.db.write().await?;
    let (mut feeds, mut begun) = (tx.lock_feeds(owner).await?, Vec::new());
    for feed in feeds.iter_mut().filter(|feed| is_due(feed, clock)) {
        *feed = begin(&tx, feed, clock).await?;
        begun.push(feed.clone());
    }
    tx.commit().await?;
    for feed in begun {
        let app = app.clone();
        tokio::spawn(async move {
            if let Err(error) = finish(&app, feed).await {
                tracing::warn!(%error, "a calendar was not refreshed");
            }
        });
    }
    Ok((feeds, clock))
}

/// Marks the feed as being fetched. [`finish`] follows, after the commit.
pub async fn begin(tx: &Write, feed: &Feed, clock: Timestamp) -> Result<Feed> {
    let begun = Feed { asked_at: clock, fetching: true, ..feed.clone() };
    tx.save_feed(feed, &begun).await?;
    Ok(begun)
}

/// Fetches the feed and stores the result. None if it was removed meanwhile.
pub async fn finish(app: &App, begun: Feed) -> Result<Option<Feed>> {
    let result = fetch(app, &begun.address, begun.asked_at).await?;
    let tx = app.db.write().await?;
    let Some(before) = lock_feed(&tx, begun.owner, begun.id).await? else { return Ok(None) };
    if before.read_at > begun.asked_at {
        return Ok(Some(before));
    }
    let mut feed = Feed { failure: result.as_ref().err().copied(), ..before.clone() };
    feed.fetching &= before.asked_at > begun.asked_at;
    if let Ok(calendar) = result {
        (feed.calendar, feed.read_at) = (calendar, begun.asked_at);
    }
    tx.save_feed(&before, &feed).await?;
    tx.commit().await?;
    Ok(Some(feed))
}

pub async fn lock_feed(tx: &Write, owner: UserId, id: FeedId) -> Result<Option<Feed>> {
    Ok(tx.lock_feeds(owner).await?.into_iter().find(|feed| feed.id == id))
}

fn is_due(feed: &Feed, clock: Timestamp) -> bool {
    clock - feed.asked_at >= if feed.fetching { FETCH_ABANDONED_AFTER } else { REFRESH_AFTER }
}
