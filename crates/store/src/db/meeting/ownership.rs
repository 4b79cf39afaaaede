//! Whose meetings are whose.

use std::collections::HashMap;

use ieum_core::{Credits, MeetingId, UserId, WorkspaceId};
use sea_orm::{QueryOrder, QuerySelect, QueryTrait, entity::*, prelude::*};

use crate::db::{
    Read, Result,
    tables::{
        meetings::{Column, Entity},
        members,
    },
};

/// One of a person's meetings.
#[derive(Clone, Copy, Debug)]
pub struct Owned {
    pub id: MeetingId,
    pub private: bool,
    pub ended: bool,
}

impl Read {
    /// What the owner and the recorder of each of these meetings are called. They are a few
    /// hundred at most.
    pub async fn credits(&self, meetings: &[MeetingId]) -> Result<HashMap<MeetingId, Credits>> {
        let query = Entity::find()
            .select_only()
            .columns([Column::Id, Column::OwnerId, Column::FirstOwnerId])
            .filter(Column::Id.is_in(meetings.iter().map(|id| id.0)));
        let rows: Vec<(Uuid, Uuid, Option<Uuid>)> = query.into_tuple().all(&self.tx).await?;
        let people = rows.iter().flat_map(|row| [Some(row.1), row.2]).flatten().map(UserId);
        let names = self.names(&Vec::from_iter(people)).await?;
        let name = |id| names.get(&UserId(id)).cloned().unwrap_or_default();
        let credit = |(id, owner, first): (Uuid, Uuid, Option<Uuid>)| {
            (MeetingId(id), Credits { owner: name(owner), recorder: name(first.unwrap_or(owner)) })
        };
        Ok(rows.into_iter().map(credit).collect())
    }

    /// A person's meetings in a workspace, whether or not they are still in it.
    pub async fn owned_by(&self, owner: UserId, workspace: WorkspaceId) -> Result<Vec<Owned>> {
        let query = in_workspace(workspace)
            .select_only()
            .columns([Column::Id, Column::Private, Column::EndedAt])
            .filter(Column::OwnerId.eq(owner.0))
            .order_by_asc(Column::Id);
        let rows: Vec<(Uuid, bool, Option<i64>)> = query.into_tuple().all(&self.tx).await?;
        let owned = |(id, private, ended_at): (Uuid, bool, Option<i64>)| Owned {
            id: MeetingId(id),
            private,
            ended: ended_at.is_some(),
        };
        Ok(rows.into_iter().map(owned).collect())
    }

    /// The people who have left a workspace and still own meetings in it, with how many.
    pub async fn left_behind(&self, workspace: WorkspaceId) -> Result<Vec<(UserId, i64)>> {
        let members = members::Entity::find()
            .select_only()
            .column(members::Column::UserId)
            .filter(members::Column::WorkspaceId.eq(workspace.0));
        let query = in_workspace(workspace)
            .select_only()
            .column(Column::OwnerId)
            .column_as(Column::Id.count(), "count")
            .filter(Column::OwnerId.not_in_subquery(members.into_query()))
            .group_by(Column::OwnerId);
        let rows: Vec<(Uuid, i64)> = query.into_tuple().all(&self.tx).await?;
        Ok(rows.into_iter().map(|(owner, count)| (UserId(owner), count)).collect())
    }

    /// Whether a workspace has a meeting, whoever may see it.
    pub async fn has_meetings(&self, workspace: WorkspaceId) -> Result<bool> {
        Ok(in_workspace(workspace).one(&self.tx).await?.is_some())
    }
}

fn in_workspace(workspace: WorkspaceId) -> Select<Entity> {
    Entity::find().filter(Column::WorkspaceId.eq(workspace.0)).filter(Column::Deleted.eq(false))
}
