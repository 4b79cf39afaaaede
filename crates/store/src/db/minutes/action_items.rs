//! A copy of the actions in each meeting's current minutes, to be listed across meetings.
//!
//! It holds nothing about who may see them. That is asked of the meeting, at each read.

use ieum_core::{MeetingId, MinutesItem, Timestamp, UserId, WorkspaceId};
use sea_orm::{
    Condition, JoinType, QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*,
    sea_query::ExprTrait,
};

use crate::db::{
    Read, Result, Write,
    encoding::{from_json, to_json},
    meeting::visible_to,
    tables::{
        action_items::{Column, Entity, Model},
        meetings,
    },
};

/// A day is stored as the number YYYYMMDD, and this comes after every one.
const UNDATED: i32 = 99_999_999;

/// What is not given does not narrow the list.
#[derive(Clone, Copy, Default)]
pub struct ActionFilter {
    pub workspace: Option<WorkspaceId>,
    pub done: Option<bool>,
    /// Leaves out those whose `owner_id` is somebody else's. The caller checks those that have none.
    pub owner: Option<UserId>,
}

/// Where an action stands in the list: by due date, then newest meeting first, then as in the minutes.
#[derive(Clone, Copy)]
pub struct ActionKey {
    pub due_day: i32,
    pub held_at: Timestamp,
    pub meeting: MeetingId,
    /// Counts from 0.
    pub place: i32,
}

/// An action, and the meeting that it is from.
pub struct ListedAction {
    pub key: ActionKey,
    /// Of the minutes.
    pub revision: i32,
    pub item: MinutesItem,
    pub workspace: WorkspaceId,
    pub title: String,
    pub held_on: Option<String>,
}

impl Read {
    /// The actions that a person may see, from just past `after`.
    pub async fn actions_for(
        &self,
        user: UserId,
        filter: ActionFilter,
        after: Option<ActionKey>,
        limit: u64,
    ) -> Result<Vec<ListedAction>> {
        use meetings::Column::{HeldAt, HeldOn, Id, Title, WorkspaceId as Workspace};
        let to_meeting = Entity::belongs_to(meetings::Entity).from(Column::MeetingId).to(Id);
        let query = Entity::find()
            .select_only()
            .columns([Column::DueDay, Column::Place, Column::Revision, Column::Content])
            .columns([Id, HeldAt, HeldOn, Title, Workspace])
            .join(JoinType::InnerJoin, to_meeting.into())
            .filter(visible_to(user))
            .apply_if(filter.workspace, |query, id| query.filter(Workspace.eq(id.0)))
            .apply_if(filter.done, |query, done| query.filter(Column::Done.eq(done)))
            .apply_if(filter.owner, |query, id| {
                query.filter(Column::OwnerId.eq(id.0).or(Column::OwnerId.is_null()))
            })
            .apply_if(after, |query, key| query.filter(past(key)))
            .order_by_asc(Column::DueDay)
            .order_by_desc(HeldAt)
            .order_by_asc(Column::MeetingId)
            .order_by_asc(Column::Place);
        type Found = (i32, i32, i32, String, Uuid, i64, Option<String>, String, Uuid);
        let listed = |row: Found| {
            let (due_day, place, revision, content, id, held_at, held_on, title, workspace) = row;
            let key =
                ActionKey { due_day, held_at: Timestamp(held_at), meeting: MeetingId(id), place };
            let (item, workspace) = (from_json(&content)?, WorkspaceId(workspace));
            Ok(ListedAction { key, revision, item, workspace, title, held_on })
        };
        query.limit(limit).into_tuple().all(&self.tx).await?.into_iter().map(listed).collect()
    }
}

impl Write {
    /// For every write to a meeting's minutes.
    pub(super) async fn copy_actions(&self, meeting: MeetingId) -> Result<()> {
        self.clear::<Entity>(Column::MeetingId, meeting).await?;
        let current = self.minutes(meeting, None).await?;
        let Some(current) = current.filter(|it| !it.minutes.actions.is_empty()) else {
            return Ok(());
        };
        let row = |(place, action): (i32, &MinutesItem)| {
            let due_day = action.due_date.as_ref().and_then(|it| it.replace('-', "").parse().ok());
            let row = Model {
                meeting_id: meeting.0,
                place,
                revision: current.revision,
                done: action.done,
                due_day: due_day.unwrap_or(UNDATED),
                owner_id: action.owner_id.map(|id| id.0),
                content: to_json(action),
            };
            row.into_active_model()
        };
        let rows = Vec::from_iter((0..).zip(&current.minutes.actions).map(row));
        Entity::insert_many(rows).exec_without_returning(&self.tx).await?;
        Ok(())
    }
}

fn past(ActionKey { due_day, held_at, meeting, place }: ActionKey) -> Condition {
    let held = meetings::Column::HeldAt;
    let or_tied = |beyond: Expr, tied: Expr, rest: Expr| beyond.or(tied.and(rest));
    let by_meeting = or_tied(
        Column::MeetingId.gt(meeting.0),
        Column::MeetingId.eq(meeting.0),
        Column::Place.gt(place),
    );
    let by_date = or_tied(held.lt(held_at.0), held.eq(held_at.0), by_meeting);
    Condition::all().add(or_tied(Column::DueDay.gt(due_day), Column::DueDay.eq(due_day), by_date))
}
