//! Calendar feeds, each with what was last read from it.

use ieum_core::{Calendar, FeedFailure, FeedId, Timestamp, UserId};
use sea_orm::{QueryOrder, entity::*, prelude::*};

use crate::db::{
    Read, Result, Write,
    encoding::{from_json, from_word, to_json, to_word},
    tables::calendar_feeds::{Column, Entity, Model},
};

/// One of a person's calendars. It has no `Debug`, so that its address cannot reach a log.
#[derive(Clone)]
pub struct Feed {
    pub id: FeedId,
    pub owner: UserId,
    /// Kept as it is, since every fetch needs it.
    pub address: String,
    /// As of `read_at`.
    pub calendar: Calendar,
    pub created_at: Timestamp,
    /// When the last fetch that succeeded began.
    pub read_at: Timestamp,
    /// When the last fetch began.
    pub asked_at: Timestamp,
    /// That fetch has no result yet. Its process may have died.
    pub fetching: bool,
    /// Why the last fetch with a result failed, if it did.
    pub failure: Option<FeedFailure>,
}

impl Read {
    /// A person's feeds, in the order in which they were added.
    pub async fn feeds(&self, owner: UserId) -> Result<Vec<Feed>> {
        let query = Entity::find().filter(Column::UserId.eq(owner.0));
        let query = query.order_by_asc(Column::CreatedAt).order_by_asc(Column::Id);
        query.all(&self.tx).await?.into_iter().map(feed).collect()
    }
}

impl Write {
    /// Locks a person, and reads their feeds. Every change to those starts here.
    pub async fn lock_feeds(&self, owner: UserId) -> Result<Vec<Feed>> {
        self.lock_user(owner).await?;
        self.feeds(owner).await
    }

    pub async fn add_feed(&self, feed: &Feed) -> Result<()> {
        self.insert(row(feed).into_active_model()).await
    }

    /// Saves a feed. `before` is the feed as [`Write::lock_feeds`] returned it.
    pub async fn save_feed(&self, before: &Feed, after: &Feed) -> Result<()> {
        if before.calendar != after.calendar {
            self.removes_text();
        }
        self.update(row(after).into_active_model()).await
    }

    /// Deletes a person's feed with its events, if they have it.
    pub async fn remove_feed(&self, owner: UserId, id: FeedId) -> Result<()> {
        self.lock_user(owner).await?;
        self.removes_text();
        let theirs = Entity::delete_many().filter(Column::UserId.eq(owner.0));
        theirs.filter(Column::Id.eq(id.0)).exec(&self.tx).await?;
        Ok(())
    }
}

fn row(feed: &Feed) -> Model {
    Model {
        id: feed.id.0,
        user_id: feed.owner.0,
        address: feed.address.clone(),
        calendar: to_json(&feed.calendar),
        created_at: feed.created_at.0,
        read_at: feed.read_at.0,
        asked_at: feed.asked_at.0,
        fetching: feed.fetching,
        failure: feed.failure.map(to_word),
    }
}

fn feed(row: Model) -> Result<Feed> {
    Ok(Feed {
        id: FeedId(row.id),
        owner: UserId(row.user_id),
        address: row.address,
        calendar: from_json(&row.calendar)?,
        created_at: Timestamp(row.created_at),
        read_at: Timestamp(row.read_at),
        asked_at: Timestamp(row.asked_at),
        fetching: row.fetching,
        failure: row.failure.map(from_word).transpose()?,
    })
}
