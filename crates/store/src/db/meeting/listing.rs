//! The list of meetings, with its filters.

use ieum_core::{Meeting, MeetingId, Timestamp, UserId, WorkspaceId, text::folded};
use sea_orm::{
    Condition, QueryOrder, QuerySelect, QueryTrait,
    entity::*,
    prelude::*,
    sea_query::{ExprTrait, Func, SelectStatement},
};

use super::{
    facets::{MEMBER, SPEAKER, TAG, having},
    visible_to,
};
use crate::db::{
    Read, Result, User,
    access::{self, memberships},
    tables::{
        meetings::{Column, Entity},
        members, users,
    },
};

/// A meeting has to meet all that is given.
#[derive(Clone, Debug, Default)]
pub struct MeetingFilter {
    pub workspace: Option<WorkspaceId>,
    pub tag: Option<String>,
    /// The name, or the account's id, of its recorder or one of its speakers.
    pub person: Option<String>,
    pub days: Days,
}

/// When a meeting was held.
#[derive(Clone, Debug, Default)]
pub struct Days {
    /// It was held on this day or later.
    pub from: Option<DayBound>,
    /// It was held before this day.
    pub before: Option<DayBound>,
}

/// A day, and when it starts for the reader. A meeting that has only a day has it in every zone.
#[derive(Clone, Debug)]
pub struct DayBound {
    /// `YYYY-MM-DD`.
    pub day: String,
    pub start: Timestamp,
}

impl Read {
    /// The meetings that a person may see, newest first, from just past `after`.
    pub async fn meetings_for(
        &self,
        user: UserId,
        filter: &MeetingFilter,
        after: Option<(Timestamp, MeetingId)>,
        limit: u64,
    ) -> Result<Vec<Meeting>> {
        let with_person = match &filter.person {
            Some(person) => Some(self.with_person(user, filter.workspace, person).await?),
            None => None,
        };
        let query = listed_for(user, filter.workspace)
            .apply_if(filter.tag.as_ref(), |query, tag| query.filter(having(TAG, [folded(tag)])))
            .apply_if(with_person, |query, condition| query.filter(condition))
            .filter(held_on(&filter.days))
            .apply_if(after, |query, (held_at, id)| {
                let tied = Condition::all().add(Column::HeldAt.eq(held_at.0));
                let older = Condition::any().add(Column::HeldAt.lt(held_at.0));
                query.filter(older.add(tied.add(Column::Id.lt(id.0))))
            })
            .order_by_desc(Column::HeldAt)
            .order_by_desc(Column::Id);
        self.meetings(query.limit(limit)).await
    }

    /// Those who recorded the meetings that a person may see. Some may have left since.
    pub async fn recorders(
        &self,
        user: UserId,
        workspace: Option<WorkspaceId>,
    ) -> Result<Vec<User>> {
        let ids = listed_for(user, workspace).select_only().expr(recorder());
        self.users_among(ids.into_query()).await
    }

    /// Names are compared here, since SQLite knows the case of English letters only.
    async fn with_person(
        &self,
        user: UserId,
        workspace: Option<WorkspaceId>,
        person: &str,
    ) -> Result<Condition> {
        let colleagues = members::Entity::find()
            .select_only()
            .column(members::Column::UserId)
            .filter(members::Column::WorkspaceId.in_subquery(memberships(user).into_query()));
        let mut accounts = self.users_among(colleagues.into_query()).await?;
        accounts.extend(self.recorders(user, workspace).await?);
        let wanted = folded(person);
        accounts.retain(|it| folded(&it.person().name) == wanted || it.id.to_string() == wanted);
        Ok(Condition::any()
            .add(recorder().is_in(accounts.iter().map(|it| it.id.0)))
            .add(having(MEMBER, accounts.iter().map(|it| it.id.to_string())))
            .add(having(SPEAKER, [wanted])))
    }

    async fn users_among(&self, ids: SelectStatement) -> Result<Vec<User>> {
        let query = users::Entity::find().filter(users::Column::Id.in_subquery(ids));
        Ok(query.all(&self.tx).await?.into_iter().map(access::user).collect())
    }
}

pub(super) fn listed_for(user: UserId, workspace: Option<WorkspaceId>) -> Select<Entity> {
    let seen = Entity::find().filter(visible_to(user));
    seen.apply_if(workspace, |query, id| query.filter(Column::WorkspaceId.eq(id.0)))
}

fn recorder() -> Expr {
    Func::coalesce([Column::FirstOwnerId, Column::OwnerId].map(Expr::col)).into()
}

pub(in crate::db) fn held_on(Days { from, before }: &Days) -> Condition {
    let before = before.as_ref().map(|day| held_from(day).not());
    Condition::all().add_option(from.as_ref().map(held_from)).add_option(before)
}

/// Never null, so that it can be negated.
fn held_from(DayBound { day, start }: &DayBound) -> Condition {
    let by_time = Condition::all().add(Column::HeldOn.is_null()).add(Column::HeldAt.gte(start.0));
    let by_day = Condition::all().add(Column::HeldOn.is_not_null()).add(Column::HeldOn.gte(day));
    Condition::any().add(by_time).add(by_day)
}
