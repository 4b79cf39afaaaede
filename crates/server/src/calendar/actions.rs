//! Adding, refreshing and removing a person's feeds.

use ieum_core::{Checksum, FeedFailure, FeedId, Millis, UserId, Written};
use ieum_store::{Feed, Write};
use uuid::Uuid;

use super::{fetch::fetch, refresh};
use crate::{
    App,
    error::{Rejection, Result},
    validation::{MAX_TEXT_CHARS, check_count, check_text},
};

const MAX_FEEDS: usize = 10;
/// How many fetches a person may ask for in a period.
const MAX_FETCHES: i32 = 20;
const FETCH_PERIOD: Millis = Millis::seconds(10 * 60);

/// The feed is stored only if it can be read, so that a wrong address is told at once.
pub async fn add(app: &App, owner: UserId, pasted: &str) -> Result<(Written, Feed)> {
    check_text("url", pasted, MAX_TEXT_CHARS)?;
    let url = app.options.feeds.origins.resolve(pasted);
    let address = String::from(url.ok_or(Rejection::Feed(FeedFailure::NotAllowed))?);
    let tx = app.db.write().await?;
    if let Some(feed) = already_added(&tx, owner, &address).await? {
        return Ok((Written::Repeated, feed));
    }
    count_fetch(&tx, owner).await?;
    let clock = tx.clock().await?;
    tx.commit().await?;

    let calendar = fetch(app, &address, clock).await?.map_err(Rejection::Feed)?;
    let tx = app.db.write().await?;
    if let Some(feed) = already_added(&tx, owner, &address).await? {
        return Ok((Written::Repeated, feed));
    }
    let feed = Feed {
        id: FeedId(Uuid::new_v4()),
        owner,
        address,
        calendar,
        created_at: clock,
        read_at: clock,
        asked_at: clock,
        fetching: false,
        failure: None,
    };
    tx.add_feed(&feed).await?;
    tx.commit().await?;
    Ok((Written::Created, feed))
}

pub async fn refresh_now(app: &App, owner: UserId, id: FeedId) -> Result<Feed> {
    let tx = app.db.write().await?;
    let feed = refresh::lock_feed(&tx, owner, id).await?.ok_or(Rejection::NotFound)?;
    count_fetch(&tx, owner).await?;
    let begun = refresh::begin(&tx, &feed, tx.clock().await?).await?;
    tx.commit().await?;
    Ok(refresh::finish(app, begun).await?.ok_or(Rejection::NotFound)?)
}

pub async fn remove(app: &App, owner: UserId, id: FeedId) -> Result<()> {
    let tx = app.db.write().await?;
    tx.remove_feed(owner, id).await?;
    Ok(tx.commit().await?)
}

/// The person's feed with this address. If there is none, there has to be room for it.
async fn already_added(tx: &Write, owner: UserId, address: &str) -> Result<Option<Feed>> {
    let feeds = tx.lock_feeds(owner).await?;
    let count = feeds.len();
    let same = feeds.into_iter().find(|feed| feed.address == address);
    check_count("calendars", count + usize::from(same.is_none()), MAX_FEEDS)?;
    Ok(same)
}

async fn count_fetch(tx: &Write, owner: UserId) -> Result<()> {
    let key = Checksum::of(format!("calendars of {owner}").as_bytes());
    let (count, until) = tx.count_attempt(key, FETCH_PERIOD).await?;
    if count > MAX_FETCHES {
        return Err(Rejection::TooManyFetches(until - tx.clock().await?).into());
    }
    Ok(())
}
