//! Minutes, their revisions, and a language model's work in progress.

use std::collections::HashMap;

use ieum_core::{MeetingId, Minutes, MinutesSource, Person, Timestamp, UserId};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*, sea_query::ExprTrait};
use serde::{Serialize, de::DeserializeOwned};

use crate::db::{
    Notice, Read, Result, Write,
    encoding::{from_json, from_word, to_json, to_word},
    tables::{
        drafts,
        minutes::{Column, Entity, Model},
    },
};

/// One revision of a meeting's minutes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredMinutes {
    /// Counts from 1.
    pub revision: i32,
    pub source: MinutesSource,
    pub created_at: Timestamp,
    pub minutes: Minutes,
}

impl Read {
    /// The minutes with this revision number or, without one, the newest that were not held back.
    pub async fn minutes(
        &self,
        meeting: MeetingId,
        revision: Option<i32>,
    ) -> Result<Option<StoredMinutes>> {
        let which =
            revision.map_or(Column::HeldBack.eq(false), |number| Column::Revision.eq(number));
        let Some(row) = newest_first(meeting).filter(which).one(&self.tx).await? else {
            return Ok(None);
        };
        Ok(Some(StoredMinutes {
            revision: row.revision,
            source: from_word(row.source)?,
            created_at: Timestamp(row.created_at),
            minutes: from_json(&row.content)?,
        }))
    }

    /// The current minutes of those of these meetings that have any.
    pub async fn minutes_of(&self, meetings: &[MeetingId]) -> Result<HashMap<MeetingId, Minutes>> {
        let current = Entity::find()
            .select_only()
            .column(Column::MeetingId)
            .column_as(Expr::col(Column::Revision).max(), "newest")
            .filter(Column::MeetingId.is_in(meetings.iter().map(|id| id.0)))
            .filter(Column::HeldBack.eq(false))
            .group_by(Column::MeetingId);
        let key = Expr::tuple([Column::MeetingId, Column::Revision].map(Expr::col));
        let rows = Entity::find().filter(key.in_subquery(current.into_query())).all(&self.tx);
        let minutes = |row: Model| Ok((MeetingId(row.meeting_id), from_json(&row.content)?));
        rows.await?.into_iter().map(minutes).collect()
    }

    /// Who wrote these very minutes, if a revision has them.
    pub async fn source_of(
        &self,
        meeting: MeetingId,
        minutes: &Minutes,
    ) -> Result<Option<MinutesSource>> {
        let same = newest_first(meeting).filter(Column::Content.eq(to_json(minutes)));
        same.one(&self.tx).await?.map(|row| from_word(row.source)).transpose()
    }

    /// The number, source and time of each revision, newest first.
    pub async fn revisions(
        &self,
        meeting: MeetingId,
    ) -> Result<Vec<(i32, MinutesSource, Timestamp)>> {
        let columns = [Column::Revision, Column::Source, Column::CreatedAt];
        let rows = newest_first(meeting).select_only().columns(columns).into_tuple().all(&self.tx);
        let revision = |(number, source, at)| Ok((number, from_word(source)?, Timestamp(at)));
        rows.await?.into_iter().map(revision).collect()
    }

    /// Who made each of the revisions that a person made.
    pub async fn authors(&self, meeting: MeetingId) -> Result<HashMap<i32, Person>> {
        let query = newest_first(meeting).filter(Column::AuthorId.is_not_null());
        let query = query.select_only().columns([Column::Revision, Column::AuthorId]);
        let rows: Vec<(i32, Uuid)> = query.into_tuple().all(&self.tx).await?;
        let names = self.names(&Vec::from_iter(rows.iter().map(|row| UserId(row.1)))).await?;
        let author = |(revision, id): (i32, Uuid)| {
            Some((revision, Person { user_id: UserId(id), name: names.get(&UserId(id))?.clone() }))
        };
        Ok(rows.into_iter().filter_map(author).collect())
    }

    /// A language model's work in progress. One that this version cannot read counts as none, so
    /// the model starts over.
    pub async fn draft<T: DeserializeOwned>(&self, meeting: MeetingId) -> Result<Option<T>> {
        let row = drafts::Entity::find_by_id(meeting.0).one(&self.tx).await?;
        Ok(row.and_then(|row| from_json(&row.content).ok()))
    }
}

impl Write {
    /// Adds a revision, and returns its number. One that is `held_back` is listed, but does not
    /// become the current one.
    pub async fn add_minutes(
        &self,
        meeting: MeetingId,
        minutes: &Minutes,
        source: MinutesSource,
        held_back: bool,
    ) -> Result<i32> {
        let revision = self.revisions(meeting).await?.first().map_or(1, |last| last.0 + 1);
        let row = Model {
            meeting_id: meeting.0,
            revision,
            content: to_json(minutes),
            source: to_word(source),
            author_id: None,
            held_back,
            created_at: self.clock().await?.0,
        };
        self.insert(row.into_active_model()).await?;
        self.copy_actions(meeting).await?;
        self.publish(Notice::Minutes(meeting));
        Ok(revision)
    }

    /// Records that a person made this revision.
    pub async fn set_author(&self, meeting: MeetingId, revision: i32, user: UserId) -> Result<()> {
        let update = Entity::update_many()
            .col_expr(Column::AuthorId, user.0.into())
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Revision.eq(revision));
        update.exec(&self.tx).await?;
        Ok(())
    }

    /// Changes a revision in place, for a tick or a moved citation, which is not worth a new one.
    pub async fn amend_minutes(&self, meeting: MeetingId, stored: &StoredMinutes) -> Result<()> {
        let update = Entity::update_many()
            .col_expr(Column::Content, to_json(&stored.minutes).into())
            .filter(Column::MeetingId.eq(meeting.0))
            .filter(Column::Revision.eq(stored.revision));
        update.exec(&self.tx).await?;
        // Renaming a speaker amends every revision, and the current one need be copied only once.
        let later = newest_first(meeting).filter(Column::Revision.gt(stored.revision));
        let later = later.filter(Column::HeldBack.eq(false)).select_only().column(Column::Revision);
        if later.into_tuple::<i32>().one(&self.tx).await?.is_none() {
            self.copy_actions(meeting).await?;
        }
        self.publish(Notice::Minutes(meeting));
        Ok(())
    }

    /// Stores a language model's work in progress, in place of any earlier.
    pub async fn save_draft(&self, meeting: MeetingId, draft: &impl Serialize) -> Result<()> {
        self.remove_draft(meeting).await?;
        let row = drafts::Model { meeting_id: meeting.0, content: to_json(draft) };
        self.insert(row.into_active_model()).await
    }

    /// Removes a language model's work in progress.
    pub async fn remove_draft(&self, meeting: MeetingId) -> Result<()> {
        self.clear::<drafts::Entity>(drafts::Column::MeetingId, meeting).await
    }
}

fn newest_first(meeting: MeetingId) -> Select<Entity> {
    Entity::find().filter(Column::MeetingId.eq(meeting.0)).order_by_desc(Column::Revision)
}
